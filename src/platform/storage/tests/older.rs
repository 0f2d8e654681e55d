//! Folders that earlier versions wrote.

use std::collections::BTreeMap;

use tempfile::TempDir;

use super::*;
use crate::engine::input::Key;

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

/// Every file but the lock, by its path within the folder.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = entries(folder).flat_map(|path| entries(&path).chain([path]));
    let files = paths.filter(|path| path.is_file() && !path.ends_with(LOCK_FILE));
    files.map(|path| (path.strip_prefix(folder).unwrap().to_owned(), fs::read(path).unwrap())).collect()
}

fn copy_of(original: &Path) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, bytes) in contents(original) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Kills the migration after each number of steps, in the midst of writing the next. `check` gets the folder as the
/// kill left it, and again after the next start. Returns the folder as it ends up.
fn migrate_with_kills(original: &Path, steps: usize, check: impl Fn(&Path)) -> TempDir {
    let folders = (0..=steps).map(|taken| {
        let folder = copy_of(original);
        (0..taken).for_each(|_| migration::next_step(folder.path()).unwrap().take(folder.path()).unwrap());
        assert_eq!(migration::next_step(folder.path()).is_none(), taken == steps);
        fs::write(folder.path().join(".frameburn-a1B2c3.draft"), "{\"vers").unwrap();
        check(folder.path());
        assert_eq!(load(folder.path()).problems, [""; 0]);
        check(folder.path());
        folder
    });
    let mut folders: Vec<TempDir> = folders.collect();
    let end = contents(folders[0].path());
    assert!(folders.iter().all(|folder| contents(folder.path()).keys().eq(end.keys())));
    for (name, bytes) in contents(original) {
        let name = name.to_str().unwrap();
        if name.ends_with(".replay") {
            assert!(end.values().any(|kept| *kept == bytes), "{name} is lost");
        } else if !name.starts_with("score") && !name.starts_with(CAMPAIGNS) {
            assert!(end[Path::new(name)] == bytes, "{name} has changed");
        }
    }
    assert!(["best.replay", "score-dates.json"].iter().all(|name| !end.contains_key(Path::new(name))));
    folders.remove(0)
}

fn tables(folder: &Path) -> Vec<String> {
    let scores = load_scores(folder).0;
    // An unfinished campaign takes the date of its file.
    let dated = |board: Board| !board.to_string().ends_with("hard");
    let table = |board: Board| {
        let dates = scores.on(board).iter().map(|score| score.date.filter(|_| dated(board)));
        let places = scores.values(board).into_iter().zip(dates);
        let places = places.map(|(value, date)| date.map_or(value.to_string(), |date| format!("{value} on {date}")));
        (!scores.on(board).is_empty()).then(|| format!("{board}: {}", places.collect::<Vec<_>>().join(", ")))
    };
    Board::ALL.into_iter().filter_map(table).collect()
}

fn ghost(folder: &Path, seed: u64) -> Option<Vec<u8>> {
    flights::load(folder, seed, &mut Vec::new()).map(|flight| flight.to_bytes())
}

#[test]
fn a_folder_of_the_first_version_opens_whole_after_a_kill_at_any_step() {
    let folder = migrate_with_kills(&released("data"), 2, |folder| {
        assert_eq!(tables(folder), ["Lander, easy: 20", "Asteroids, classic: 200"]);
        assert!(ghost(folder, 1) == fs::read(released("data/best.replay")).ok());
    });
    let Stored { preferences, bindings, .. } = load(folder.path());
    assert_eq!((preferences.volume, bindings.named("quit").unwrap().keys[0]), (40, Key::F10));
    save(folder.path(), set(Choice::Volume(90))).unwrap();
    let settings = |folder: &Path| fs::read_to_string(folder.join(SETTINGS)).unwrap();
    assert_eq!(settings(folder.path()), settings(&released("data")).replace("volume = 40", "volume = 90"));
}

#[test]
fn a_folder_of_the_second_version_opens_whole_after_a_kill_at_any_step() {
    let original = released("data-0.2.0");
    let folder = migrate_with_kills(&original, 4, |folder| {
        let expected = [
            "Lander, easy: 20",
            "Lander, normal: 100 on 2026-12-30",
            "Lander, hard: 250",
            "Sphere run: 35226 on 2026-12-31",
            "Asteroids, classic: 200",
            "Asteroids, arcade: 4100 on 2026-12-31, 2760 on 2026-12-31, 1540 on 2026-12-30, 880 on 2026-12-31, \
             320 on 2026-12-30",
        ];
        assert_eq!(tables(folder), expected);
        for (seed, name) in [(1, "best.replay"), (2, "best-flight.replay")] {
            assert!(ghost(folder, seed) == fs::read(original.join(name)).ok(), "{name}");
        }
    });
    let Stored { preferences, bindings, medals, lap, placement, .. } = load(folder.path());
    assert_eq!((preferences.volume, preferences.text_size), (25, 110));
    assert_eq!(["missions", "retry"].map(|name| bindings.named(name).unwrap().keys[0]), [Key::F5, Key::F2]);
    assert_eq!(bindings.pad_changes().collect::<Vec<_>>(), [("b", "retry")]);
    let turbo = medals.get("turbo");
    assert_eq!((turbo.medal, turbo.score, turbo.repaired, turbo.ghost.len()), (Some(Medal::Gold), 912, true, 2));
    assert_eq!((medals.best_streak_points, lap.unwrap().time_ms()), (450, 35_226));
    assert_eq!(placement, Placement { size: Some(glam::uvec2(960, 540)), maximized: true, fullscreen: false });
}

#[test]
fn a_folder_of_the_third_version_opens_whole() {
    let original = released("data-0.3.0");
    let folder = copy_of(&original);
    let Stored { medals, loops, is_first_run, problems, .. } = load(folder.path());
    assert!(problems.is_empty() && is_first_run && medals.get("dust").written, "{problems:?}");
    assert_eq!(loops[0].lock().text, fs::read_to_string(original.join("loops/mission-dust.lua")).unwrap());
    assert_eq!(tables(folder.path()), tables(&released("data-0.2.0")));
    assert!([1, 2].into_iter().all(|seed| ghost(folder.path(), seed).is_some()));
}

#[test]
fn of_two_old_flights_on_one_seed_the_better_is_the_ghost_and_the_other_is_kept() {
    let [better, worse] = two_flights(1).map(|flight| flight.to_bytes());
    for (first, second, steps) in [(&better, &worse, 2), (&worse, &better, 1)] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("best.replay"), first).unwrap();
        fs::write(folder.path().join("best-flight.replay"), second).unwrap();
        migrate_with_kills(folder.path(), steps, |folder| assert!(ghost(folder, 1).as_ref() == Some(&better)));
    }
}

#[test]
fn the_dates_stay_for_as_long_as_scores_that_need_them_cannot_be_rewritten() {
    let expected = tables(&released("data-0.2.0"));
    for is_damaged in [true, false] {
        let folder = copy_of(&released("data-0.2.0"));
        let (folder, path) = (folder.path(), folder.path().join(SCORES));
        let whole = fs::read(&path).unwrap();
        if is_damaged {
            fs::write(&path, &whole[..99]).unwrap()
        } else {
            make_read_only(&path)
        }
        assert_eq!(load(folder).problems.len(), 1);
        assert!(is_damaged || tables(folder) == expected);
        fs::rename(&path, folder.join("aside")).unwrap();
        fs::write(&path, whole).unwrap();
        assert_eq!(load(folder).problems, [""; 0]);
        assert_eq!((&tables(folder), folder.join("score-dates.json").exists()), (&expected, false));
    }
}
