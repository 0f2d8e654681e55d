//! Each timer's beats and misses, and where real time went.

use super::figures::Rows;
use crate::view::colour::{AMBER, DIM, INK};
use crate::view::{Canvas, Colour, Picture, Rectangle};

pub fn paint(canvas: &mut Canvas, area: Rectangle, picture: &Picture<'_>) {
    let has_room: bool = area.height() >= 110.0;
    let mut rows: Rows = Rows::new(area, picture.timers.len() + if has_room { 3 } else { 2 });
    for timer in &picture.timers {
        let colour: Colour = if timer.missed == 0 { INK } else { AMBER };
        let value = format_args!("{} beats, {} missed", timer.beats, timer.missed);
        rows.add(canvas, format_args!("{} Hz {}", timer.rate, timer.job), colour, value);
    }
    let Some(ledger) = picture.ledger else {
        return rows.add(canvas, "real time", DIM, "not kept in this mode");
    };
    let (simulated, pending) = (ledger.simulated.seconds(), ledger.pending.seconds());
    let (dropped, paused) = (ledger.dropped.seconds(), ledger.paused.seconds());
    if has_room {
        rows.add(canvas, "real time =", INK, format_args!("{:.2} s", ledger.real.seconds()));
    }
    rows.add(canvas, "simulated + pending", INK, format_args!("{simulated:.2} {pending:+.3}"));
    rows.add(canvas, "+ dropped + paused", INK, format_args!("{dropped:.2} {paused:+.2}"));
}
