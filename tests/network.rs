//! `reckon`, `serve` and `bots`, run as a user would run them. Servers listen on loopback ports that the system picks.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::Value;

fn frameburn(arguments: &str, folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_frameburn"));
    command.args(arguments.split(' ')).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Its time limit only keeps a failed test from leaving it behind.
struct Server {
    child: Child,
    said: Lines<BufReader<ChildStderr>>,
    address: String,
}

impl Server {
    fn start(options: &str, input: Stdio, folder: &Path) -> Server {
        let arguments = format!("serve --bind 127.0.0.1:0 --seconds 60 --data-dir . {options}");
        let mut child = frameburn(&arguments, folder).stdin(input).spawn().unwrap();
        let said = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut server = Server { child, said, address: String::new() };
        server.address = server.wait_for("Listening on").split(' ').nth(2).unwrap().to_owned();
        server
    }

    fn wait_for(&mut self, words: &str) -> String {
        self.said.by_ref().map(Result::unwrap).find(|line| line.contains(words)).expect(words)
    }

    fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    fn bots(&self, count: u32, folder: &Path) -> Child {
        let arguments = format!("bots --connect {} --count {count} --summary bots.json --data-dir .", self.address);
        frameburn(&format!("{arguments} --seconds 60"), folder).spawn().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn reckon_prints_a_row_for_each_predictor() {
    let output = frameburn("reckon --path circle --seconds 60 --json", Path::new(".")).output().unwrap();
    let rows: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let rates: Vec<_> = rows.iter().map(|row| row["updates_per_minute"].as_f64().unwrap()).collect();
    assert_eq!(rates, [3600.0, 514.0, 240.0, 144.0, 189.0, 12.0, 12.0]);
    assert_eq!((&rows[6]["predictor"], &rows[6]["bytes_per_second"]), (&"held-keys".into(), &5.0.into()));
    assert!(rows.iter().all(|row| row["error_m_p99"].as_f64().unwrap() < 0.101));
}

#[test]
fn absurd_arguments_are_bad_usage_and_name_what_is_allowed() {
    for (arguments, remedy) in [
        ("reckon --threshold 0", "from 0.001 to 50"),
        ("reckon --loss NaN", "from 0 to 100"),
        ("reckon --delay -1", "from 0 to 1000"),
        ("reckon --path zigzag", "slalom"),
        ("serve --max-players 0", "from 1 to 1024"),
        ("serve --bind 127.0.0.1", "HOST:PORT"),
    ] {
        let output = frameburn(arguments, Path::new(".")).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(remedy), "{arguments}");
    }
}

#[test]
fn a_server_obeys_its_operator_and_both_ends_write_their_summaries() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::start("--summary server.json", Stdio::piped(), folder.path());
    let bots = server.bots(3, folder.path());
    for _ in 0..3 {
        server.wait_for("joined");
    }
    server.type_line(&"x".repeat(5000));
    server.type_line("kick bot 1");
    server.wait_for("bot 1 was sent away");
    server.type_line("status");
    server.wait_for("2 of 256 players");
    server.type_line("quit");
    assert!(server.child.wait().unwrap().success());
    assert_eq!(json(&folder.path().join("server.json"))["players_peak"], 3);
    bots.wait_with_output().unwrap();
    assert_eq!(json(&folder.path().join("bots.json"))["disconnected"], 3);
}

#[test]
fn a_server_runs_on_without_standard_input_and_says_when_it_is_full() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::start("--max-players 1", Stdio::null(), folder.path());
    let mut seated = server.bots(1, folder.path());
    server.wait_for("joined");
    let refused = server.bots(1, folder.path()).wait_with_output().unwrap();
    seated.kill().unwrap();
    seated.wait().unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("The server is full"));
}
