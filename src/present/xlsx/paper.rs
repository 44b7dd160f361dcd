//! How a sheet is printed: on A4, as wide as the page, with no chart cut in two.

use rust_xlsxwriter::Worksheet;

const A4: u8 = 9;
const MARGIN_INCHES: f64 = 0.5;
/// What the margins leave of A4, in pixels.
const SHORT_SIDE: u32 = 698;
const LONG_SIDE: u32 = 1026;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paper {
    Portrait,
    Landscape,
}

impl Paper {
    /// Shrinks the sheet to the width of one page, and lets its rows run on. No fixed scale would
    /// do, since the width of a column depends on the fonts at hand.
    pub fn fit_width(self, sheet: &mut Worksheet) {
        if self == Paper::Landscape {
            sheet.set_landscape();
        }
        let margin = MARGIN_INCHES;
        sheet.set_paper_size(A4).set_margins(margin, margin, margin, margin, 0.2, 0.2);
        sheet.set_print_fit_to_pages(1, 0);
    }

    /// How many pixels of a fitted sheet go down one page, if it is `width` pixels wide.
    pub fn page_height(self, width: u32) -> u32 {
        let (across, down) = match self {
            Paper::Portrait => (SHORT_SIDE, LONG_SIDE),
            Paper::Landscape => (LONG_SIDE, SHORT_SIDE),
        };
        down * width.max(across) / across
    }
}

/// Chooses page breaks for blocks of rows that must each stay together.
pub(super) struct Pages {
    height: u32,
    filled: u32,
    pub breaks: Vec<u32>,
}

impl Pages {
    pub fn new(height: u32) -> Pages {
        Pages { height, filled: 0, breaks: Vec::new() }
    }

    /// Adds the block that starts at `row` and is `height` pixels high.
    pub fn add(&mut self, row: u32, height: u32) {
        if self.filled > 0 && self.filled + height > self.height {
            self.breaks.push(row);
            self.filled = 0;
        }
        self.filled += height;
    }
}
