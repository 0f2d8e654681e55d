//! How the recent frames' times are spread.

use glam::vec2;

use super::{LABEL, fill_crisply};
use crate::view::colour::{CYAN, RED, SLATE};
use crate::view::{Canvas, Picture, Rectangle};

/// One a millisecond. The last takes all that are longer.
const BINS: usize = 41;

pub fn paint(canvas: &mut Canvas, area: Rectangle, picture: &Picture<'_>) {
    let mut bins: [u32; BINS] = [0; BINS];
    for bar in picture.monitor.history.bars().iter().take_while(|bar| bar.mark.is_none()) {
        bins[(bar.worst.frame_time().millis() as usize).min(BINS - 1)] += 1;
    }
    canvas.text(vec2(area.left, area.top + 13.0), LABEL, "HISTOGRAM");
    let plot: Rectangle = Rectangle { top: area.top + 26.0, bottom: area.bottom - 22.0, ..area };
    let (pitch, tallest) = (plot.width() / BINS as f32, bins.into_iter().max().unwrap_or(0) as f32);
    for (bin, count) in bins.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        // On a logarithmic scale, because the rare long frames are the ones that matter.
        let height: f32 = plot.height() * (count as f32).ln_1p() / tallest.ln_1p();
        let bar: Rectangle = Rectangle::new(plot.left + bin as f32 * pitch, plot.bottom - height, pitch - 1.0, height);
        fill_crisply(canvas, bar, if bin == BINS - 1 { RED } else { CYAN });
    }
    fill_crisply(canvas, Rectangle::new(plot.left, plot.bottom, plot.width(), 0.0), SLATE);
    let y: f32 = plot.bottom + 10.0;
    canvas.text(vec2(plot.left, y), LABEL, "0");
    canvas.text(vec2(plot.left + 20.0 * pitch, y), LABEL.centred(), "20");
    canvas.text(vec2(plot.right, y), LABEL.right(), "40+ ms");
}
