//! What is on the display, read from Xvfb's framebuffer file.

/// The strip's cells are this many pixels wide and high.
const CELL: usize = 8;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Whether it is known to be one frame, and not parts of two.
    pub steady: bool,
    bytes: Vec<u8>,
    first_pixel: usize,
    row_bytes: usize,
}

/// What `--timecode` draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub time_us: u32,
    pub space: bool,
}

impl Picture {
    /// An XWD file is a header of big-endian words, a colour map of 12 bytes an entry, and then the pixels.
    pub fn from_xwd(bytes: Vec<u8>, steady: bool) -> Picture {
        let word = |index: usize| u32::from_be_bytes(bytes[4 * index..][..4].try_into().unwrap()) as usize;
        assert_eq!((word(7), word(11)), (0, 32), "the pixels should be 32 bits each, least significant byte first");
        Picture {
            width: word(4),
            height: word(5),
            steady,
            first_pixel: word(0) + 12 * word(19),
            row_bytes: word(12),
            bytes,
        }
    }

    /// Red, green and blue.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let at = self.first_pixel + y * self.row_bytes + 4 * x;
        [self.bytes[at + 2], self.bytes[at + 1], self.bytes[at]]
    }

    /// The place of each pixel whose colour passes `test`.
    pub fn find(&self, test: impl Fn([u8; 3]) -> bool) -> impl Iterator<Item = [usize; 2]> {
        let places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| [x, y]));
        places.filter(move |[x, y]| test(self.pixel(*x, *y)))
    }

    /// `None` unless every cell is pure black or white to its corners, and the check byte fits.
    pub fn strip(&self) -> Option<Strip> {
        let cell = |index: usize| {
            let corners = [self.pixel(index * CELL, 0), self.pixel((index + 1) * CELL - 1, CELL - 1)];
            [[[0; 3]; 2], [[255; 3]; 2]].iter().position(|shade| *shade == corners).map(|bit| bit as u32)
        };
        let number =
            |mut cells: std::ops::Range<usize>| cells.try_fold(0, |number, index| Some(number << 1 | cell(index)?));
        let (time_us, check) = (number(0..32)?, number(32..40)?);
        let expected = time_us.to_be_bytes().into_iter().fold(0xA5, |check, byte| check ^ byte);
        (check == u32::from(expected)).then_some(Strip { time_us, space: cell(40)? == 1 })
    }
}

/// A test for colours within a small distance of `rgb`.
pub fn near(rgb: u32) -> impl Fn([u8; 3]) -> bool {
    move |pixel| pixel.iter().zip(&rgb.to_be_bytes()[1..]).all(|(seen, wanted)| seen.abs_diff(*wanted) <= 40)
}
