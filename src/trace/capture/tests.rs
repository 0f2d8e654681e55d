use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn read(text: impl AsRef<[u8]>) -> Capture {
    Capture::read(text.as_ref(), None).unwrap()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    Capture::read(text.as_ref(), None).unwrap_err().to_string()
}

fn round(span: Span) -> f64 {
    (span.millis() * 1e3).round() / 1e3
}

fn times(capture: &Capture) -> Vec<f64> {
    capture.frames.iter().map(|frame| round(frame.time)).collect()
}

fn errors(capture: &Capture) -> Vec<f64> {
    capture.flips().map(|flip| round(capture.animation_error(&flip).unwrap())).collect()
}

// One trace in three schemas. Frames start at 0, 10, 22, 30 and 41 ms, and present 1 ms before the next starts.
// All but the third are shown, at 20, 30, 50 and 60 ms.
const V1: &str = "\
Application,ProcessID,SwapChainAddress,SyncInterval,Dropped,TimeInSeconds,msInPresentAPI,msBetweenPresents,\
msUntilDisplayed,msBetweenDisplayChange
game.exe,7,0xA,1,0,0.009,1.0,10.0,11.0,10.0
game.exe,7,0xA,1,0,0.021,1.0,12.0,9.0,10.0
game.exe,7,0xA,1,1,0.029,1.0,8.0,0.0,0.0
game.exe,7,0xA,1,0,0.040,1.0,11.0,10.0,20.0
game.exe,7,0xA,1,0,0.0495,1.0,9.5,10.5,10.0
";
const V2: &str = "\
Application,ProcessID,SwapChainAddress,CPUStartTime,FrameTime,CPUBusy,CPUWait,GPUBusy,DisplayLatency,DisplayedTime
game.exe,7,0xA,0,10,9,1,4,20,10
game.exe,7,0xA,10,12,11,1,4,20,20
game.exe,7,0xA,22,8,7,1,4,NA,NA
game.exe,7,0xA,30,11,10,1,4,20,10
game.exe,7,0xA,41,9.5,8.5,1,4,19,10
";
const V3: &str = "\u{feff}\
Application,ProcessID,SwapChainAddress,TimeInQPC,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,\
MsUntilDisplayed,MsCPUBusy,MsGPUBusy,AnimationTime
game.exe,7,0xA,90000,10,10,1,11,9,4,500
game.exe,7,0xA,210000,12,10,1,9,11,4,510
game.exe,7,0xA,290000,8,NA,1,NA,7,4,NA
game.exe,7,0xA,400000,11,20,1,10,10,4,530
game.exe,7,0xA,495000,9.5,10,1,10.5,8.5,4,541
";
const JSON: &str = r#"{"Info":{"ProcessName":"game"},"Runs":[{"SensorData2":{},"CaptureData":{
"MsBetweenPresents":[10,12,8,11,9.5],"MsInPresentAPI":[1,1,1,1,1],"Dropped":[false,false,true,false,false],
"MsUntilDisplayed":[11,9,"NaN",10,10.5],"GpuActive":null,"CpuActive":[0,0,0,0,0]}}]}"#;
const MANGOHUD: &str =
    "os,cpu,gpu,ram,kernel,driver\nLinux,Ryzen,GPU (LLVM, 256 bits),1,6.1,\nfps,frametime,gpu_load,elapsed\n";
const TIMES: [f64; 5] = [10.0, 12.0, 8.0, 11.0, 9.5];

#[test]
fn every_schema_gives_the_same_frames_costs_and_errors() {
    for text in [V1, V2, V3, JSON] {
        let capture = read(text);
        assert_eq!(times(&capture), TIMES, "{text}");
        assert_eq!(errors(&capture), [0.0, 0.0, 1.0], "{text}");
        assert_eq!(
            capture.frames.iter().map(|frame| round(frame.cpu().unwrap())).collect::<Vec<_>>(),
            [9.0, 11.0, 7.0, 10.0, 8.5]
        );
        assert_eq!(capture.frames[2].displayed(), None);
        assert_eq!(capture.facts.game_clock, GameTimeSource::Assumed);
    }
}

#[test]
fn capframex_gives_the_same_whichever_schema_filled_its_arrays_and_a_column_of_zeros_is_absent() {
    let session = |until: &str, between: &str| {
        read(format!(
            r#"{{"Runs":[{{"CaptureData":{{"TimeInSeconds":[0,0.01,0.022,0.03,0.041],"MsBetweenPresents":[10,12,8,11,9.5],
            "MsUntilRenderComplete":[0,0,0,0,0],"MsUntilDisplayed":[{until}],"MsBetweenDisplayChange":[{between}]}}}}]}}"#
        ))
    };
    for capture in [session("11,9,11,20,20.5", "10,10,10,20,10"), session("20,20,18,30,29", "10,10,20,10,10")] {
        let intervals: Vec<f64> = capture.flips().map(|flip| round(flip.interval)).collect();
        assert_eq!((times(&capture), intervals), (TIMES.to_vec(), vec![10.0, 10.0, 20.0, 10.0]));
        assert!(capture.frames.iter().all(|frame| frame.rendered().is_none()));
    }
}

/// Forty frames of 16 or 17 ms, of which every tenth takes 1200.
fn hitching(header: &str, row: impl Fn(u32, u32) -> String) -> String {
    let millis = |frame: u32| if frame % 10 == 5 { 1200 } else { 16 + frame % 2 };
    (0..40).fold(header.to_owned(), |text, frame| text + &row(frame, millis(frame)) + "\n")
}

#[test]
fn a_table_with_a_quirk_gives_the_clean_ones_frames() {
    let clean = hitching("FrameTimeMs\n", |_, millis| millis.to_string());
    let mut sorted: Vec<String> =
        hitching("", |frame, millis| format!("{millis:04}.0,{frame}")).lines().map(String::from).collect();
    sorted.sort();
    for text in [
        hitching("Frame,FrameTimeMs\n", |frame, millis| {
            format!("{frame},{millis}{}", if millis > 99 { ",saving" } else { "" })
        }),
        hitching("EVENTS,FrameTime\n", |frame, millis| format!(",{millis}.0{}", ",7.5".repeat(frame as usize / 20)))
            + "EVENTS,FrameTime,GPUTime\n[HasHeaderRowAtEnd],1,[platform],Windows\n",
        hitching("", |frame, millis| format!("{:.4}{}", f64::from(millis) / 1e3, if frame == 3 { "\nNA" } else { "" })),
        hitching("Frame,FrameTime\n", |frame, millis| format!("{frame},{millis} ms")),
        hitching("Application,FrameTimeMs\n", |frame, millis| {
            format!("a,{millis}{}", if frame > 9 { "\nb,7" } else { "" })
        }),
        hitching("FrameTimeMs;Build\n", |_, millis| format!("{millis},000;1.2")),
        format!("{clean}{}\n", times(&read(&clean)).iter().sum::<f64>()),
        format!("FrameTimeMs,Frame\n{}", sorted.join("\n")),
    ] {
        assert_eq!(times(&read(&text)), times(&read(&clean)), "{text}");
    }
    let impossible = read(V2.replace("22,8,7", "22,9000,7"));
    assert_eq!((times(&impossible), impossible.left_out), (vec![10.0, 12.0, 11.0, 9.5], 1));
}

#[test]
fn a_table_with_two_readings_is_refused_with_the_option_that_settles_it() {
    let clean = times(&read(hitching("FrameTimeMs\n", |_, millis| millis.to_string())));
    let column = |name: &str| ReadOptions { column: Some(name.to_owned()), ..ReadOptions::default() };
    for (text, option, options) in [
        (hitching("dt,frame_time_raw\n", |_, millis| format!("0.0166,{millis}")), "--column", column("frame_time_raw")),
        (hitching("a,b\n", |frame, millis| format!("{frame},{millis}")), "--column", column("2")),
        (
            hitching("FrameTimeMs\n", |_, millis| format!("{:.5}", f64::from(millis) / 1e3)),
            "--unit",
            ReadOptions { unit: Some(Unit::Seconds), ..ReadOptions::default() },
        ),
        (
            hitching("FrameTimeMs\n", |_, millis| millis.to_string()).replace("1200", "\"1,200\""),
            "--decimal",
            ReadOptions { decimal: Some('.'), ..ReadOptions::default() },
        ),
    ] {
        assert!(refusal(&text).contains(option), "{text}");
        assert_eq!(times(&Capture::read_with(text.as_bytes(), &options).unwrap()), clean, "{text}");
    }
    assert!(refusal("59.9\n60.2\n60.0\n").contains("--unit"));
}

#[test]
fn an_animation_time_of_the_games_own_is_used() {
    let capture = read(V3.replace(",510\n", ",512\n").replace(",541\n", ",540\n"));
    assert_eq!((capture.facts.game_clock, errors(&capture)), (GameTimeSource::Recorded, vec![2.0, -2.0, 0.0]));
    // Beside a latency marker it is only the wall clock.
    let marked = read(V3.replace(",510\n", ",512\n").replacen('\n', ",MsPCLatency\n", 1));
    assert_eq!(marked.facts.game_clock, GameTimeSource::Assumed);
}

#[test]
fn leaving_out_dropped_rows_changes_no_display_time() {
    for text in [V1, V3] {
        let kept: Vec<&str> = text.lines().enumerate().filter(|(line, _)| *line != 3).map(|(_, text)| text).collect();
        let intervals: Vec<f64> = read(kept.join("\n")).flips().map(|flip| round(flip.interval)).collect();
        assert_eq!(intervals, [10.0, 20.0, 10.0]);
    }
}

#[test]
fn the_tools_that_borrow_presentmons_columns_are_named() {
    let with = |columns: &str| V1.replacen('\n', &format!(",{columns}\n"), 1);
    for (text, format) in [
        (with("Motherboard,OS"), "ocat"),
        (with("Render Queue Depth").replace(",1.0,", ", 1.0,"), "frameview"),
        (format!("//GameName=Game\n//Comment=\"a, b\n{V1}"), "capframex"),
    ] {
        let capture = read(text);
        assert_eq!((capture.format, times(&capture)), (format, TIMES.to_vec()));
    }
}

#[test]
fn the_longest_chain_that_is_no_compositor_is_taken() {
    let compositor = "dwm.exe,1,0xB,1,0,0,1,16,5,16\n".repeat(9);
    let text = format!("{V1}{compositor}Tool.exe,8,0xC,1,0,0,1,30,5,30\n");
    let capture = read(&text);
    assert_eq!(capture.name.process, "game.exe");
    assert_eq!(
        capture.others.iter().map(|(name, frames)| (&*name.process, *frames)).collect::<Vec<_>>(),
        [("dwm.exe", 9), ("Tool.exe", 1)]
    );
    for (wanted, frames) in [("dwm.exe", 9), ("tool", 1), ("7", 5), ("0xb", 9)] {
        assert_eq!(Capture::read(text.as_bytes(), Some(wanted)).unwrap().frames.len(), frames);
    }
    let error = Capture::read(text.as_bytes(), Some("doom")).unwrap_err().to_string();
    assert!(error.contains("choose from dwm.exe (1, 0xB), game.exe"), "{error}");
    assert_eq!(read(format!("{}\n{compositor}", V1.lines().next().unwrap())).name.process, "dwm.exe");
}

#[test]
fn mangohud_is_read_in_either_unit_without_its_first_rubbish() {
    let new = read(format!("{MANGOHUD}100,10,97,10000000\n80,12.5,99,22500000\n50,20,98,42500000\n"));
    let old = read(format!(
        "{MANGOHUD}0.05,20000000,0,1000\n100,10000,0,10001000\n80,12500,0,22501000\n50,20000,0,42501000\n"
    ));
    assert_eq!((times(&new), new.frames[2].gpu_load), (vec![10.0, 12.5, 20.0], 98));
    assert_eq!((times(&old), old.left_out), (times(&new), 1));
    assert!(!new.facts.display_times);
}

#[test]
fn fraps_totals_become_frame_times() {
    let capture = read(
        "Frame, Time (ms)\n    1,     0.000\n    2,    16.500\n    3,    34.000\n    5,    70.000\n    6,    86.000\n",
    );
    assert_eq!((capture.format, times(&capture)), ("fraps", vec![16.5, 17.5, 16.0]));
}

#[test]
fn a_plain_table_is_read_in_the_unit_that_it_names_or_says_what_it_assumed() {
    for (text, remarks) in [
        ("TimeInSeconds,FrameTimeMs\n0,16.5\n0.0165,17.25\n", 0),
        ("Frame times\n\nframe;Frame time (µs)\n1;16500\n2;17250\nMean;16875\n", 0),
        ("frame_time_seconds\n0.0165\n0.01725\n", 0),
        ("frametime\n16,5\n17,25\n", 1),
        ("n\tdt\n1\t0.0165\n2\t0.01725\n", 1),
    ] {
        let capture = read(text);
        assert_eq!((times(&capture), capture.facts.remarks.len()), (vec![16.5, 17.25], remarks), "{text}");
    }
}

#[test]
fn the_first_version_of_our_log_gives_work_from_its_stages_and_no_display_times() {
    let capture = read(
        "CPUStartTime,MsBetweenPresents,MsCPUBusy,MsInPresentAPI,AnimationTime,MsAnimationError,Mode,Vsync,Scene,Steps,\
         MsSleep,MsCount,MsInput,MsConsole,MsReceive,MsStep,MsSend,MsLoad,MsDraw,MsPresent,MsSound,MsAcquire\n\
         5,NA,3,1,0,NA,paced,on,lander,1,5,0,0,0,0,1,0,0,2,1,0,1\n\
         15,10,3,1,10,0,paced,on,lander,1,5,0,0,0,0,1,0,0,2,1,0,1\n\
         25,19,12,1,20,-10,paced,on,lander,1,5,0,0,0,0,1,0,9,2,1,0,2\n\
         0,NA,3,1,0,NA,sleep,off,lander,1,5,0,0,0,0,1,0,0,2,1,0,1\n",
    );
    assert_eq!((times(&capture), capture.facts.display_times), (vec![10.0, 10.0, 20.0], false));
    assert_eq!(capture.frames[2].cpu(), Some(Span::from_millis(12)));
    assert_eq!((&*capture.name.swap_chain, &*capture.others[0].0.swap_chain), ("paced", "sleep"));
}

#[test]
fn our_log_keeps_its_runs_and_machines_apart_and_its_estimates_out() {
    let log = |until: &str, second_from: u32, second_on: &str| {
        let row = |between: &str, game: u32, machine: &str| {
            format!("{between},{game},0,fixed,on,5,0,0,0,0,1,0,0,2,1,0,1,{until},{machine}\n")
        };
        let run = |from: u32, on: &str| row("NA", from, on) + &row("10", from + 20, on) + &row("10", from + 20, on);
        read(format!(
            "MsBetweenPresents,AnimationTime,MsAnimationError,Mode,Vsync,MsSleep,MsCount,MsInput,MsConsole,MsReceive,\
             MsStep,MsSend,MsLoad,MsDraw,MsPresent,MsSound,MsAcquire,MsUntilDisplayed,Machine\n{}{}",
            run(0, "real"),
            run(second_from, second_on)
        ))
    };
    for (capture, name) in [(log("4", 0, "real"), "run 2"), (log("4", 900, "office"), "office")] {
        assert_eq!((errors(&capture), &*capture.others[0].0.process_id), (vec![10.0, -10.0], name));
    }
    assert_eq!(log("4", 900, "office").name.process_id, "real");
    assert_eq!(log("NA", 0, "real").flips().count(), 0);
}

#[test]
fn frames_timed_by_windows_coarse_clock_are_refused_and_those_by_a_millisecond_clock_are_not() {
    let timed = |tick: f64| {
        let clock = |frame: u32| ((f64::from(frame) * 16.667 / tick).floor() * tick).floor();
        (0..300).fold("FrameTimeMs\n".to_owned(), |text, frame| format!("{text}{}\n", clock(frame + 1) - clock(frame)))
    };
    assert!(refusal(timed(15.625)).contains("GetTickCount"));
    assert_eq!(read(timed(1.0)).frames.len(), 300);
    assert_eq!(read("FrameTimeMs\n".to_owned() + &"16\n16\n32\n".repeat(20)).frames.len(), 60);
}

#[test]
fn a_table_as_people_keep_it_is_read_rightly_or_refused() {
    let rows = |row: &dyn Fn(u32) -> String| (1..=40).map(row).collect::<String>();
    assert_eq!(times(&read("Frame time, ms\n16,667\n16,912\n")), [16.667, 16.912]);
    assert_eq!(times(&read("FrameTime,CPUBusy,CPUWait\n16.6,5,NA\n16.6,5,NA\n")), [16.6, 16.6]);
    for (labels, total) in [(["menu", "menu"], "Total,664\n"), (["1", "2"], "Summe,664\n"), (["1", "boss"], "")] {
        let frames = rows(&|row| format!("{},16.6\n", labels[row as usize / 21]));
        assert_eq!(times(&read(format!("Level,FrameTimeMs\n{frames}{total}"))), [16.6; 40], "{labels:?}");
    }
    let clocked =
        |step: f64| "Time,FrameTimeMs\n".to_owned() + &rows(&|row| format!("{},16.6\n", step * f64::from(row)));
    assert!([1.0, 500.0].iter().all(|step| refusal(clocked(*step)).contains("samples")));
    assert!([0.0166, 16.6, 16_600.0, 166_000.0].iter().all(|step| read(clocked(*step)).frames.len() == 40));
    assert!(refusal("FrameTimeUs\n".to_owned() + &rows(&|_| "\"16,667\"\n".to_owned())).contains("decimal mark"));
}

#[test]
fn rubbish_is_left_out_and_counted_and_makes_no_hitch() {
    for rubbish in ["NA", "-3", "0", "1e300", "#REF!", ""] {
        let capture = read(V1.replace("1.0,12.0", &format!("1.0,{rubbish}")));
        assert_eq!((times(&capture), capture.left_out), (vec![10.0, 8.0, 11.0, 9.5], 1), "{rubbish}");
        assert_eq!(capture.flips().count(), 1);
    }
    let cut = read(&V1[..V1.len() - 13]);
    assert_eq!((cut.frames.len(), cut.left_out), (4, 1));
}

#[test]
fn what_cannot_be_diagnosed_is_refused_with_its_cause() {
    let rows = |row: &dyn Fn(u32) -> String| (1..=40).map(row).collect::<String>();
    for (text, cause) in [
        (String::new(), "empty"),
        ("FrameTimeMs\n".to_owned(), "no frames"),
        ("Latency\n16.6\n16.7\n".to_owned(), "frame-time column"),
        ("Flags,IntendedVsync,Vsync,FrameCompleted\n0,1,1,9\n".to_owned(), "Android"),
        ("frame,dt\n".to_owned() + &rows(&|row| format!("{row},0.016667\n")), "fixed step"),
        (JSON.replace("[10,12", "[{\"a\":[]},12"), "expected a number"),
        ("PK\x03\x04".to_owned(), "save it as CSV"),
        ("{\"a\": 1}".to_owned(), "not a CapFrameX capture"),
        (MANGOHUD.to_owned() + &rows(&|row| format!("60,16.6,0,{row}00000000\n")), "one every 100 ms"),
        ("Time (s),Frame time (ms)\n".to_owned() + &rows(&|row| format!("{row},16.6\n")), "one every 1000 ms"),
        ("os,cpu,gpu,ram,kernel,driver\nLinux,a,b,1,5,\n60,10,20,100\n".to_owned(), "log_interval=0"),
        (
            "00, 01-02-2020 10:00:00, Hardware monitoring log v1.5\n02, 01-02-2020 10:00:00, Framerate ,Frametime\n"
                .to_owned(),
            "Afterburner",
        ),
        ("frame,FrameTimeMs\n".to_owned() + &rows(&|row| format!("{row},16,6\n")), "decimal commas"),
        ("frame;FrameTimeMs\n".to_owned() + &rows(&|row| format!("{row};16. Jun\n")), "line 2, with \"16. Jun\""),
        (
            "FrameTimeMs;Wait;Total\n".to_owned() + &rows(&|_| "166.667;0.0893;3.327.030\n".to_owned()),
            "thousands marks",
        ),
        (
            "MsBetweenPresents;TimeInQPC\n".to_owned() + &rows(&|row| format!("166.667;{}\n", row * 166_667)),
            "thousands marks",
        ),
        (MANGOHUD.to_owned() + &rows(&|row| format!("599.999,166.667,0,{}\n", row * 16_666_700)), "thousands marks"),
        ("FrameTimeMs\n".to_owned() + &rows(&|_| "16667\n".to_owned()), "unit"),
        ("FrameTimeMs\n".to_owned() + &rows(&|row| format!("{row}\n")), "order"),
        ("frame,FrameTimeMs\n\"".to_owned() + &rows(&|row| format!("{row},16.6\n")), "quotation mark"),
    ] {
        let message = refusal(&text);
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_file_without_line_ends_is_refused_without_being_read() {
    for beginning in ["", "FrameTimeMs\n16.6\n"] {
        let endless = beginning.as_bytes().chain(std::io::repeat(b'7'));
        assert!(matches!(Capture::read(endless, None), Err(CaptureError::EndlessLine(_))));
    }
}

#[test]
fn names_hold_nothing_that_a_terminal_obeys() {
    let capture = read(V1.replace("game.exe", "\x1b[2J\u{9b}a\u{202e}é"));
    assert_eq!(capture.name.process, "\u{fffd}[2J\u{fffd}a\u{fffd}é");
}

/// A 1.x capture of frames that last these numbers of microseconds.
fn rows_of(micros: &[u32]) -> Vec<Vec<String>> {
    let mut clock = 0.0;
    let row = |micros: &u32| {
        let millis = f64::from(*micros) / 1e3;
        clock += millis;
        format!("game 1.0.exe,7,0xA,1,0,{:.6},0.250,{millis:.3},5.000,{millis:.3}", clock / 1e3)
    };
    let lines = V1.lines().take(1).map(str::to_owned).chain(micros.iter().map(row));
    lines.map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_spreadsheet_changes_nothing(
        micros in prop::collection::vec(1_000_u32..1_500_000, 40..60),
        delimiter in prop::sample::select(&[",", ";", "\t"][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        [commas, quoted, titled, gaps, padded, wide, reversed] in any::<[bool; 7]>(),
    ) {
        let mut rows = rows_of(&micros);
        let clean = read(rows.iter().map(|row| row.join(",") + "\n").collect::<String>());
        prop_assert_eq!(times(&clean), micros.iter().map(|micros| f64::from(*micros) / 1e3).collect::<Vec<_>>());
        if reversed {
            rows[1..].reverse();
        }
        let mut text = if titled { format!("Frame times{delimiter}{line_end}{line_end}") } else { String::new() };
        for row in rows {
            let cell = |cell: &String| {
                let cell = if commas && cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell.clone() };
                if quoted || cell.contains(delimiter) { format!("\"{cell}\"") } else { cell }
            };
            text += &(row.iter().map(cell).collect::<Vec<_>>().join(delimiter) + &delimiter.repeat(2 * usize::from(padded)) + line_end);
            if gaps {
                text += &(delimiter.repeat(9) + line_end);
            }
        }
        let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let mut saved = read(if wide { utf16() } else { text.clone().into_bytes() });
        saved.frames.iter_mut().zip(0..).for_each(|(frame, row)| frame.row = row);
        prop_assert_eq!((saved.frames, saved.name, saved.left_out), (clean.frames, clean.name, 0));
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_frames_in_order(
        sample in prop::sample::select(&[V1, V2, V3, JSON][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&["", ",", "\n", "\"", "-", "e99", "9999999", ".", "\0"][..])), 1..6),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, text) in edits {
            let place = place.index(bytes.len());
            bytes.splice(place..=place, text.bytes());
        }
        if let Ok(capture) = Capture::read(&bytes[..], None) {
            prop_assert!(!capture.frames.is_empty() && capture.frames.iter().all(|frame| frame.time > Span::ZERO));
            prop_assert!(capture.frames.windows(2).all(|pair| pair[0].end < pair[1].end));
            let mut exported = Vec::new();
            capture.write_csv(&mut exported).unwrap();
            prop_assert_eq!(exported.iter().filter(|byte| **byte == b'\n').count(), capture.frames.len() + 1);
        }
    }
}
