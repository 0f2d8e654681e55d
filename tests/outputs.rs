//! The files that options name: none is lost, and none hangs the program.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use tempfile::tempdir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_frameburn");
const LAB: &str = "lab --mode fixed --seconds 1";
const SERVE: &str = "serve --bind 127.0.0.1:0 --seconds 0.1 --data-dir data";

/// With no display, and a home of its own.
fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("HOME", folder).env_remove("XDG_DATA_HOME");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").stdin(Stdio::null());
    command
}

fn run(arguments: &str, folder: &Path) -> Output {
    command(PROGRAM, folder).args(arguments.split(' ')).output().unwrap()
}

#[track_caller]
fn failure(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names.into_iter().map(|name| name.into_string().unwrap()).collect()
}

/// In PresentMon's columns.
fn write_capture(folder: &Path, name: &str) -> String {
    let rows = (0..200).map(|frame| format!("game.exe,7,{:.4},16.667\n", f64::from(frame) / 60.0));
    let text = "Application,ProcessID,TimeInSeconds,MsBetweenPresents\n".to_owned() + &rows.collect::<String>();
    fs::write(folder.join(name), &text).unwrap();
    text
}

/// Commands that need no window or server, each ending in an option that names an output.
fn writers() -> [String; 5] {
    let diagnose = "diagnose in.csv";
    [(LAB, "svg"), (diagnose, "svg"), (LAB, "log"), (diagnose, "log"), (SERVE, "summary")]
        .map(|(command, option)| format!("{command} --{option}"))
}

#[test]
fn a_pattern_that_puts_a_capture_in_the_place_of_an_output_destroys_nothing() {
    let folder = tempdir().unwrap();
    let [first, _] = ["a.csv", "b.csv"].map(|name| write_capture(folder.path(), name));
    let mut commands = vec!["diagnose --svg a.csv b.csv", "diagnose --log a.csv b.csv", "lab --log a.csv"];
    commands.push("bots --connect 127.0.0.1:0 --seconds 0.1 --summary a.csv");
    if cfg!(feature = "desktop") {
        commands.extend(["--log a.csv", "--summary a.csv", "--record a.csv"]);
    }
    for arguments in commands {
        let output = run(arguments, folder.path());
        assert!(output.stdout.is_empty(), "{arguments} ran");
        let said = failure(output);
        assert!(said.contains("\"a.csv\", which is not") && said.contains("--force"), "{said}");
        assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), first);
    }
}

#[test]
fn an_output_replaces_an_empty_file_or_its_own_kind_and_any_other_only_by_force() {
    let folder = tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("x"));
    write_capture(folder, "in.csv");
    let write = |writer: &str, old: &[u8], force: &str| {
        fs::write(&file, old).unwrap();
        (run(&format!("{writer} x{force}"), folder).status.success(), fs::read(&file).unwrap())
    };
    let kinds = ["chart", "chart", "log", "diagnosed log", "summary"];
    let mut olds: Vec<_> = kinds.into_iter().zip(writers().map(|writer| write(&writer, b"", "").1)).collect();
    let foreign = [r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>"#, "{\n  \"mode\": 1\n}", "\n"];
    olds.extend(foreign.map(|text| ("foreign", text.into())));
    for (kind, writer) in kinds.into_iter().zip(writers()) {
        for (old_kind, old) in &olds {
            let old = [old, &b"stale"[..]].concat();
            let (succeeded, new) = write(&writer, &old, "");
            assert_eq!([succeeded, new != old], [kind == *old_kind; 2], "{writer} over a {old_kind}");
        }
        let (succeeded, new) = write(&writer, b"precious", " --force");
        assert!(succeeded && new.len() > 100, "{writer}");
    }
}

#[test]
fn a_table_that_somebody_has_added_a_column_to_is_not_replaced() {
    let folder = tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("x"));
    write_capture(folder, "in.csv");
    fs::write(folder.join("a.lua"), "while true do step(DT) draw() sleep(DT) end").unwrap();
    for writer in ["mark a.lua --csv x", "diagnose in.csv --log x", &format!("{LAB} --log x")] {
        assert!([" --force", ""].iter().all(|force| run(&format!("{writer}{force}"), folder).status.success()));
        let extended = fs::read_to_string(&file).unwrap().replacen('\n', ",points\n", 1);
        fs::write(&file, &extended).unwrap();
        assert!(failure(run(writer, folder)).contains("--force"), "{writer}");
        assert_eq!(fs::read_to_string(&file).unwrap(), extended);
    }
    fs::write(&file, include_bytes!("released/data-0.2.0/graphs/graph-1.csv")).unwrap();
    assert!(run(&format!("{LAB} --log x"), folder).status.success());
}

#[test]
#[cfg(feature = "desktop")]
fn a_window_that_cannot_open_leaves_its_outputs_as_they_were() {
    let folder = tempdir().unwrap();
    assert!(run(&format!("{LAB} --log log"), folder.path()).status.success());
    fs::write(folder.path().join("replay"), include_bytes!("replays/golden.replay")).unwrap();
    let contents = || ["log", "replay", "new"].map(|name| fs::read(folder.path().join(name)).ok());
    let before = contents();
    for arguments in ["--log log --record replay --summary new", "--log new"] {
        assert!(failure(run(arguments, folder.path())).contains("no display"));
        assert!(contents() == before);
    }
}

#[test]
fn two_outputs_in_one_file_are_refused_however_it_is_spelt() {
    let mut pairs = vec![("lab --log", "--svg")];
    if cfg!(feature = "desktop") {
        pairs.extend([("--record", "--summary"), ("--log", "--summary"), ("--log", "--record")]);
    }
    for exists in [false, true] {
        let folder = tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join("x"));
        fs::create_dir(folder.join("below")).unwrap();
        let mut spellings = vec!["x", "./x", "below/../x", file.to_str().unwrap()];
        if exists {
            fs::write(&file, "old").unwrap();
            fs::hard_link(&file, folder.join("twin")).unwrap();
            spellings.push("twin");
        }
        #[cfg(unix)]
        for (target, link, spelling) in [("../x", "below/link", "below/link"), (".", "here", "here/x")] {
            std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
            spellings.push(spelling);
        }
        for ((first, second), spelling) in pairs.iter().flat_map(|pair| spellings.iter().map(move |name| (pair, name)))
        {
            for [one, other] in [["x", spelling], [spelling, "x"]] {
                let mut command = command(PROGRAM, folder);
                let said = failure(command.args(first.split(' ')).args([one, second, other]).output().unwrap());
                assert!(said.contains("both name") && said.contains(second), "{said}");
                assert_eq!(fs::read_to_string(&file).ok().as_deref(), exists.then_some("old"));
            }
        }
    }
}

#[test]
fn an_output_may_not_be_the_input() {
    let (folder, replay) = (tempdir().unwrap(), include_bytes!("replays/golden.replay"));
    fs::write(folder.path().join("x"), replay).unwrap();
    for option in ["--log", "--svg"] {
        let said = failure(run(&format!("{LAB} --replay x {option} ./x --force"), folder.path()));
        assert!(said.contains("which this run reads"), "{said}");
        assert_eq!(fs::read(folder.path().join("x")).unwrap(), replay);
    }
    write_capture(folder.path(), "in.csv");
    let mut piped = command(PROGRAM, folder.path());
    piped
        .args("diagnose - --svg in.csv --force".split(' '))
        .stdin(fs::File::open(folder.path().join("in.csv")).unwrap());
    assert!(failure(piped.output().unwrap()).contains("which this run reads"));
}

#[test]
fn an_output_may_not_be_a_file_of_the_data_folder_but_may_lie_beside_them() {
    let folder = tempdir().unwrap();
    let data = folder.path().join("data");
    fs::create_dir_all(data.join("known-servers")).unwrap();
    fs::create_dir(data.join("graphs")).unwrap();
    fs::write(data.join("graphs/graph-1.csv"), "old").unwrap();
    fs::write(data.join("scores.json"), "old").unwrap();
    let mut options = vec![format!("{SERVE} --summary")];
    options.push("bots --connect 127.0.0.1:0 --seconds 0.1 --data-dir data --summary".into());
    if cfg!(feature = "desktop") {
        options.extend(["--log", "--summary", "--record"].map(|option| format!("--data-dir data {option}")));
    }
    for option in options {
        for name in [
            "scores.json",
            "settings.toml",
            "best-2.replay",
            "server-identity",
            "known-servers/new",
            "graphs/graph-1.csv",
        ] {
            let said = failure(run(&format!("{option} data/../data/{name} --force"), folder.path()));
            assert!(said.contains("which the game keeps"), "{option} {name}: {said}");
        }
    }
    assert_eq!(fs::read_to_string(data.join("scores.json")).unwrap(), "old");
    assert!(!data.join("best-2.replay").exists() && names(&data.join("known-servers")).is_empty());
    assert!(run(&format!("{SERVE} --summary data/mine.json"), folder.path()).status.success());
}

#[test]
fn a_refused_run_leaves_every_output_as_it_was() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("log"), "old").unwrap();
    assert!(failure(run(&format!("{LAB} --log log --svg no/chart"), folder.path())).contains("no/chart"));
    assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), "old");
    assert_eq!(names(folder.path()), ["log"]);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Child;

    use super::*;

    fn shell(script: &str, folder: &Path) -> Output {
        command("sh", folder).args(["-c", script, PROGRAM]).output().unwrap()
    }

    fn start(arguments: &str, folder: &Path) -> Child {
        let mut command = command(PROGRAM, folder);
        command.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    }

    #[test]
    fn the_usual_data_folder_is_guarded_even_from_a_command_that_does_not_use_it() {
        let home = tempdir().unwrap();
        fs::create_dir_all(home.path().join(".local/share/frameburn")).unwrap();
        let said = failure(run(&format!("{LAB} --log .local/share/frameburn/scores.json"), home.path()));
        assert!(said.contains("which the game keeps"), "{said}");
    }

    /// A limit on the size of files stands in for a full disk.
    #[test]
    fn a_write_that_fails_keeps_the_old_file_and_hides_no_other_failure() {
        let folder = tempdir().unwrap();
        assert!(run(SERVE, folder.path()).status.success());
        write_capture(folder.path(), "in.csv");
        fs::write(folder.path().join("old"), "precious").unwrap();
        for arguments in writers() {
            let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments} old --force >/dev/full");
            let said = failure(shell(&script, folder.path()));
            assert!(["\"old\"", "too large", "No space left"].iter().all(|words| said.contains(words)), "{said}");
            assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "precious");
            assert_eq!(names(folder.path()), ["data", "in.csv", "old"]);
        }
    }

    #[test]
    fn an_interrupted_lab_keeps_the_old_files_and_a_killed_one_leaves_a_draft_only_until_the_next_run() {
        let folder = tempdir().unwrap();
        let (folder, outputs) = (folder.path(), "--log log --svg svg");
        assert!(run(&format!("{LAB} {outputs}"), folder).status.success());
        let contents = || ["log", "svg"].map(|name| fs::read(folder.join(name)).unwrap());
        let before = contents();
        for (signal, files) in [("INT", 2), ("KILL", 3)] {
            let child = start(&format!("lab --seconds 3600 {outputs}"), folder);
            let is_begun = |name: &String| folder.join(name).metadata().is_ok_and(|found| found.len() > 0);
            while names(folder).into_iter().filter(is_begun).count() < 3 {
                std::thread::yield_now();
            }
            assert!(shell(&format!("kill -{signal} {}", child.id()), folder).status.success());
            let output = child.wait_with_output().unwrap();
            assert!(signal == "KILL" || failure(output).contains("\"log\" was not written"));
            assert!(contents() == before && names(folder).len() == files, "{:?}", names(folder));
        }
        assert!(run(&format!("{LAB} --log log"), folder).status.success());
        assert_eq!(names(folder), ["log", "svg"]);
    }

    #[test]
    fn a_file_that_appears_during_the_run_is_not_replaced() {
        let folder = tempdir().unwrap();
        let mut serve = command(PROGRAM, folder.path());
        serve.args("serve --bind 127.0.0.1:0 --data-dir data --summary x".split(' '));
        let mut child = serve.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        child.stderr.as_mut().unwrap().read_exact(&mut [0; 9]).unwrap();
        fs::write(folder.path().join("x"), "precious").unwrap();
        assert!(shell(&format!("kill {}", child.id()), folder.path()).status.success());
        assert!(failure(child.wait_with_output().unwrap()).contains("--force"));
        assert_eq!(fs::read_to_string(folder.path().join("x")).unwrap(), "precious");
    }

    #[test]
    fn a_path_in_a_message_cannot_steer_the_terminal() {
        let (folder, name) = (tempdir().unwrap(), "नमस्ते\u{1b}[2J");
        fs::write(folder.path().join(name), "").unwrap();
        let mut commands = vec!["serve --bind 127.0.0.1:0 --seconds 0.1 --data-dir", "diagnose a.csv", "lab --seed"];
        commands.extend(cfg!(feature = "desktop").then_some("--data-dir"));
        for arguments in commands {
            let said = String::from_utf8(run(&format!("{arguments} {name}"), folder.path()).stderr).unwrap();
            assert!(said.contains("नमस्ते\\u{1b}[2J") && !said.contains('\u{1b}'), "{said}");
        }
    }

    #[test]
    fn a_closed_pipe_hides_no_failure() {
        let (folder, (reader, writer)) = (tempdir().unwrap(), std::io::pipe().unwrap());
        drop(reader);
        let mut lab = command(PROGRAM, folder.path());
        lab.args(LAB.split(' ')).args(["--svg", "/dev/full"]).stdout(writer);
        assert!(failure(lab.output().unwrap()).contains("No space left"));
    }

    #[test]
    fn a_replaced_file_keeps_its_links_and_permissions_and_a_new_one_follows_the_umask() {
        let folder = tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("old"), "").unwrap();
        fs::set_permissions(path("old"), fs::Permissions::from_mode(0o600)).unwrap();
        for (target, mode) in [("old", 0o600), ("new", 0o664)] {
            let link = format!("to-{target}");
            symlink(target, path(&link)).unwrap();
            assert!(shell(&format!("umask 002; \"$0\" {LAB} --svg {link}"), folder.path()).status.success());
            assert!(path(&link).is_symlink() && fs::read(path(target)).unwrap().starts_with(b"<svg"));
            assert_eq!(path(target).metadata().unwrap().permissions().mode() & 0o777, mode);
        }
    }

    #[test]
    fn standard_output_gets_everything_in_order_whether_it_is_a_pipe_or_a_file() {
        let folder = tempdir().unwrap();
        let lab = format!("\"$0\" {LAB} --log /dev/stdout --svg /dev/stdout");
        let piped = String::from_utf8(shell(&format!("echo before; {lab}"), folder.path()).stdout).unwrap();
        assert!(piped.starts_with("before\nCPUStartTime,") && piped.contains("\n<svg"), "{piped}");
        assert!(shell(&format!("echo before >file; {lab} >>file"), folder.path()).status.success());
        assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), piped);
    }

    #[test]
    fn a_named_pipe_is_written_if_it_is_read_and_ends_the_run_with_a_message_if_not() {
        let folder = tempdir().unwrap();
        assert!(shell("mkfifo read unread", folder.path()).status.success());
        let runs = [format!("{LAB} --svg"), format!("{LAB} --log"), format!("{SERVE} --summary")];
        let unread = runs.each_ref().map(|arguments| start(&format!("{arguments} unread"), folder.path()));
        for (arguments, opening) in runs.iter().zip(["<svg", "CPUStartTime", "{"]) {
            let child = start(&format!("{arguments} read"), folder.path());
            assert!(fs::read_to_string(folder.path().join("read")).unwrap().starts_with(opening));
            assert!(child.wait_with_output().unwrap().status.success());
        }
        for child in unread {
            let said = failure(child.wait_with_output().unwrap());
            assert!(said.contains("\"unread\"") && said.contains("nothing is reading"), "{said}");
        }
    }

    #[test]
    fn a_reader_that_has_stopped_reading_does_not_make_the_program_deaf_to_a_signal() {
        let folder = tempdir().unwrap();
        assert!(shell("mkfifo pipe", folder.path()).status.success());
        let child = start("lab --seconds 600 --log pipe", folder.path());
        let mut reader = fs::File::open(folder.path().join("pipe")).unwrap();
        reader.read_exact(&mut [0; 4096]).unwrap();
        // The lab sleeps only when the pipe is full.
        while !fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap().contains(") S ") {
            std::thread::yield_now();
        }
        assert!(shell(&format!("kill {}", child.id()), folder.path()).status.success());
        assert!(failure(child.wait_with_output().unwrap()).contains("nothing is reading"));
    }
}
