//! The data folder under misuse.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier};

use tempfile::tempdir;

use super::*;
use crate::settings::{Achievement, Board, Choice, Medal, Placement, Settings};
use crate::time::Rate;
use crate::world::replay::Replay;

mod older;

const CHOSEN: Placement = Placement { size: Some(glam::uvec2(800, 600)), maximized: false, fullscreen: true };

fn load(folder: &Path) -> Stored {
    super::load(folder, 1)
}

/// Flights on one seed differ by their tick rates.
fn flight(seed: u64, hertz: u32) -> Arc<Replay> {
    Arc::new(Replay::autopilot_flight(seed, Rate::hertz(hertz).period()))
}

/// The better first.
fn two_flights(seed: u64) -> [Arc<Replay>; 2] {
    let [one, other] = [60, 30].map(|hertz| flight(seed, hertz));
    if crate::engine::play::outflies(&one, &other) { [one, other] } else { [other, one] }
}

fn lap_of(millis: u32) -> Save {
    let run = format!(r#"{{"splits_ms": {:?}, "poses": [[0,0,0,1], [0,0,0,1]]}}"#, [millis; 11]);
    Save::Lap(Arc::new(serde_json::from_str(&run).unwrap()))
}

fn medal(mission: &str, achievement: Achievement) -> Save {
    let mut medals = Medals::default();
    medals.add(mission, &achievement);
    Save::Medals(medals)
}

fn achievement(medal: Medal, score: u32) -> Achievement {
    Achievement { medal: Some(medal), score, repaired: false, written: false, ghost: vec![[score as i32; 4]] }
}

fn run_of(millis: u32) -> Save {
    let mut scores = Scores::default();
    scores.add(Board::Sphere, millis.into());
    Save::Scores(scores)
}

fn set(choice: Choice) -> Save {
    Save::Setting(Edit::Preference(choice))
}

fn make_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn a_first_run_writes_settings_to_edit_and_a_restart_finds_what_was_saved() {
    let home = tempdir().unwrap();
    let folder = home.path().join("new/folder");
    assert_eq!(load(&folder).problems, [""; 0]);
    assert_eq!(fs::read_to_string(folder.join(SETTINGS)).unwrap(), template());
    let flight = flight(1, 60);
    for change in [set(Choice::Volume(30)), Save::Placement(CHOSEN), run_of(9000), Save::Ghost(Arc::clone(&flight))] {
        save(&folder, change).unwrap();
    }
    let stored = load(&folder);
    assert_eq!(
        (stored.preferences.volume, stored.scores.values(Board::Sphere), stored.placement),
        (30, vec![9000], CHOSEN)
    );
    assert_eq!(stored.ghost.unwrap().to_bytes(), flight.to_bytes());
    assert_eq!(stored.problems, [""; 0]);
}

#[test]
fn unusable_scores_are_named_and_left_alone_and_new_ones_are_kept_beside_them() {
    let oversized = " ".repeat(TEXT_BYTES_MAX as usize + 1);
    let cases = [
        ("", "is empty"),
        ("{\"version\": 1, \"tab", "is cut short"),
        ("{\"version\": 3, \"boards\": {}}", "is from a newer"),
        ("high score: me", "is damaged"),
        ("{\"version\": 1, \"tables\": []}", "is read-only"),
        (&oversized, "is larger than"),
    ];
    for (content, problem) in cases {
        let folder = tempdir().unwrap();
        let path = folder.path().join(SCORES);
        fs::write(&path, content).unwrap();
        if problem == "is read-only" {
            make_read_only(&path);
        }
        assert!(load(folder.path()).problems[0].starts_with(&format!("scores.json {problem}")), "{problem}");
        save(folder.path(), run_of(9000)).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
        assert_eq!(load(folder.path()).scores.values(Board::Sphere), [9000]);
    }
}

#[test]
fn unusable_settings_are_named_and_left_alone() {
    for (content, problem) in [
        ("volume = 10\nrule-set = \"cla", "line 2"),
        ("version = 7\nvolume = 10", "newer"),
        ("volume = 10", "read-only"),
    ] {
        let folder = tempdir().unwrap();
        let path = folder.path().join(SETTINGS);
        fs::write(&path, content).unwrap();
        if problem == "read-only" {
            make_read_only(&path);
        }
        let stored = load(folder.path());
        assert!(
            stored.problems[0].starts_with(SETTINGS) && stored.problems[0].contains(problem),
            "{:?}",
            stored.problems
        );
        assert_eq!(stored.preferences.volume, 10);
        let error = save(folder.path(), set(Choice::Volume(90))).unwrap_err();
        assert!(format!("{error:#}").contains(problem), "{error:#}");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn what_a_problem_quotes_cannot_steer_a_terminal() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(SETTINGS), "difficulty = \"\\u001b[2J\"").unwrap();
    assert!(load(folder.path()).problems[0].ends_with("not \"\\u{1b}[2J\""));
}

#[test]
fn any_other_record_that_cannot_be_read_is_named_and_left_alone_and_a_new_one_is_kept_beside_it() {
    let impossible_run = format!(r#"{{"version": 1, "run": {{"splits_ms": {:?}, "poses": []}}}}"#, [0; 11]);
    for (name, content, problem) in [
        (flights::USUAL, "rubbish", "cannot be played"),
        (LAP, &impossible_run, "is damaged"),
        (MEDALS, r#"{"version":2}"#, "is from a newer"),
        (MEDALS, r#"{"version":1,"#, "is cut short"),
        (PLACEMENT, "", "is empty"),
        (PLACEMENT, r#"{"version":1,"window":{"size":[-5,1e99]}}"#, "is damaged"),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), content).unwrap();
        let silver = medal("dust", achievement(Medal::Silver, 700));
        for change in [Save::Ghost(flight(1, 60)), lap_of(35_000), silver, Save::Placement(CHOSEN)] {
            save(folder.path(), change).unwrap();
        }
        let Stored { ghost, lap, medals, placement, problems, .. } = load(folder.path());
        assert!(ghost.is_some() && lap.is_some() && medals.get("dust").score == 700 && placement == CHOSEN, "{name}");
        assert!(problems.len() == 1 && problems[0].starts_with(&format!("{name} {problem}")), "{problems:?}");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), content);
    }
}

/// A file in the folder's way stops even the administrator, whom permissions do not.
#[test]
fn an_unwritable_folder_is_named_at_the_start_and_a_failed_save_states_the_score() {
    let home = tempdir().unwrap();
    let folder = home.path().join("data");
    fs::write(&folder, "").unwrap();
    let stored = load(&folder);
    let [problem] = &stored.problems[..] else { panic!("{:?}", stored.problems) };
    assert!(problem.contains("cannot be written to") && problem.contains("--data-dir"), "{problem}");
    assert_eq!(stored.preferences, Settings::default());
    assert!(save(&folder, run_of(9000)).unwrap_err().to_string().contains("9.00 s"));
}

#[test]
fn copies_that_save_at_the_same_moment_lose_nothing_of_each_other() {
    let changes = [Choice::Volume(10), Choice::Players(2), Choice::Mute(true), Choice::TextSize(80)];
    for _ in 0..5 {
        let (folder, together) = (tempdir().unwrap(), Barrier::new(changes.len()));
        std::thread::scope(|scope| {
            for (copy, choice) in (1..).zip(changes) {
                let (folder, together) = (folder.path(), &together);
                scope.spawn(move || {
                    together.wait();
                    save(folder, run_of(copy)).unwrap();
                    save(folder, set(choice)).unwrap();
                });
            }
        });
        let stored = load(folder.path());
        assert_eq!(stored.scores.values(Board::Sphere), [1, 2, 3, 4]);
        assert_eq!(changes.map(|choice| stored.preferences.get(choice.setting())), changes);
    }
}

/// What a reader finds at any instant is what a kill at that instant would leave.
#[test]
fn a_file_is_whole_at_every_instant_of_a_save() {
    let (folder, done) = (tempdir().unwrap(), AtomicBool::new(false));
    let (path, versions) = (folder.path().join("file"), [vec![1; 200_000], vec![2; 100_000]]);
    write_atomically(&path, &versions[0]).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let outcome = versions.iter().cycle().take(20).try_for_each(|bytes| write_atomically(&path, bytes));
            done.store(true, Ordering::Relaxed);
            outcome.unwrap();
        });
        while !done.load(Ordering::Relaxed) {
            assert!(versions.contains(&fs::read(&path).unwrap()));
        }
    });
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_linked_settings_file_stays_linked() {
    let folder = tempdir().unwrap();
    let original = folder.path().join("dotfile");
    fs::write(&original, "volume = 10\n").unwrap();
    std::os::unix::fs::symlink(&original, folder.path().join(SETTINGS)).unwrap();
    save(folder.path(), set(Choice::Volume(20))).unwrap();
    assert_eq!(fs::read_to_string(original).unwrap(), "volume = 20\n");
}

#[test]
fn the_best_of_each_record_is_kept_whichever_copy_saves_last() {
    let [better, worse] = two_flights(1);
    let gold = achievement(Medal::Gold, 900);
    let repair = Achievement { repaired: true, ..achievement(Medal::Bronze, 400) };
    let one = [Save::Ghost(better.clone()), lap_of(35_000), medal("turbo", gold.clone())];
    let other = [Save::Ghost(worse), lap_of(38_000), medal("turbo", repair), medal("a-later-one", gold.clone())];
    for order in [[&one[..], &other], [&other, &one]] {
        let folder = tempdir().unwrap();
        order.concat().into_iter().for_each(|change| save(folder.path(), change).unwrap());
        let Stored { ghost, lap, medals, .. } = load(folder.path());
        assert_eq!((ghost, lap.unwrap().time_ms()), (Some(better.clone()), 35_000));
        assert_eq!(*medals.get("turbo"), Achievement { repaired: true, ..gold.clone() });
        assert_eq!(*medals.get("a-later-one"), gold);
    }
}

#[test]
fn each_seed_keeps_its_flight() {
    let folder = tempdir().unwrap();
    let (folder, seeds) = (folder.path(), [1, 2, 3]);
    seeds.into_iter().for_each(|seed| save(folder, Save::Ghost(flight(seed, 60))).unwrap());
    assert!(seeds.into_iter().all(|seed| super::load(folder, seed).ghost == Some(flight(seed, 60))));
}

#[test]
fn what_a_kill_in_mid_save_leaves_is_cleared_at_the_next_start_and_nothing_else_is() {
    let folder = tempdir().unwrap();
    let files = [
        (".frameburn-a1B2c3.draft", "half", false),
        ("graphs/.frameburn-a1B2c3.draft", "", false),
        (".tmpa1B2c3", "{\n  \"vers", false),
        ("known-servers/.tmpa1B2c3", "frameburn known server 1", false),
        (".tmp_notes", "{", true),
        (".tmpmynote", "{\"version\":3}", true),
        (".tmpd4E5f6", "another program's", true),
        (".tmp-notes.txt", "", true),
    ];
    [GRAPHS, KNOWN_SERVERS].into_iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    files.iter().for_each(|(name, content, _)| fs::write(folder.path().join(name), content).unwrap());
    assert_eq!(load(folder.path()).problems, [""; 0]);
    files.iter().for_each(|(name, _, stays)| assert_eq!(folder.path().join(name).exists(), *stays, "{name}"));
}

#[test]
fn a_settings_file_that_was_not_utf8_is_copied_first_and_no_copy_is_ever_replaced() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let utf16: Vec<u8> = "\u{feff}volume = 10\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let originals = [&utf16[..], &utf16[2..], b"volume = 10 # caf\xe9\n"];
    for original in originals {
        fs::write(path(SETTINGS), original).unwrap();
        for volume in [20, 30] {
            save(folder.path(), set(Choice::Volume(volume))).unwrap();
        }
        assert!(fs::read_to_string(path(SETTINGS)).unwrap().starts_with("volume = 30"));
    }
    fs::write(path(SETTINGS), b"# \xff").unwrap();
    assert!(format!("{:#}", save(folder.path(), set(Choice::Volume(5))).unwrap_err()).contains("in the way"));
    assert_eq!(fs::read(path(SETTINGS)).unwrap(), b"# \xff");
    assert_eq!(with_spares(folder.path(), ORIGINAL).map(|copy| fs::read(copy).unwrap()), originals);
}

#[test]
fn a_new_folder_is_a_first_run_until_the_opening_is_seen_and_an_earlier_releases_never_is() {
    let folder = tempfile::tempdir().unwrap();
    assert!(load(folder.path()).is_first_run && load(folder.path()).is_first_run);
    save(folder.path(), Save::OpeningSeen).unwrap();
    assert!(!load(folder.path()).is_first_run);
    assert_eq!(fs::read_to_string(folder.path().join("opening.json")).unwrap(), r#"{"version":1,"seen":true}"#);
    for (name, text) in [("settings.toml", ""), ("scores.json", r#"{"version":1,"tables":[]}"#)] {
        let older = tempfile::tempdir().unwrap();
        fs::write(older.path().join(name), text).unwrap();
        assert!(!load(older.path()).is_first_run && !load(older.path()).is_first_run, "{name}");
    }
}
