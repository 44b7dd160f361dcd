//! A chart, whoever draws it.

use super::value::{Bar, Scale, Value};

/// Blue, vermilion and green of Okabe and Ito's palette for colour-blind readers.
pub(crate) const COLOURS: [u32; 3] = [0x0072b2, 0xd55e00, 0x009e73];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Named categories, one under the other.
    Bars,
    /// Consecutive whole numbers, side by side.
    Histogram,
    /// One line for each series, over whole numbers.
    Lines,
    /// A cell for each category and series, shaded by its value. The value axis names the series.
    Grid,
}

#[derive(Clone)]
pub(crate) struct Plot {
    /// A name for links, and for scripts that lift one chart out of the page.
    pub id: String,
    pub title: String,
    pub shape: Shape,
    pub category_axis: String,
    pub value_axis: String,
    pub categories: Vec<String>,
    pub series: Vec<Series>,
}

#[derive(Clone)]
pub(crate) struct Series {
    pub name: String,
    /// One for each category.
    pub values: Vec<Option<Value>>,
}

impl Plot {
    pub fn of_bars(
        id: &str,
        title: &str,
        [category_axis, value_axis]: [&str; 2],
        bars: Vec<Bar>,
    ) -> Plot {
        let (categories, values) = bars.into_iter().map(|bar| (bar.label, Some(bar.value))).unzip();
        Plot {
            id: id.into(),
            title: title.into(),
            shape: Shape::Bars,
            category_axis: category_axis.into(),
            value_axis: value_axis.into(),
            categories,
            series: vec![Series { name: value_axis.into(), values }],
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.series.iter().flat_map(|series| series.values.iter().flatten().copied())
    }

    /// How far the value axis must reach to show every interval whole.
    pub fn highest(&self) -> f64 {
        self.values().map(|value| value.bounds().1).fold(1e-6, f64::max)
    }

    /// The colour of each cell of a grid, row by row: from white at the lowest value to a blue that
    /// still shows black text. A rough value stays white, and sets no end of the scale.
    pub fn shades(&self) -> Vec<Vec<u32>> {
        const DARKEST: [f64; 3] = [70.0, 160.0, 225.0];
        let firm = |value: &Value| !value.is_rough;
        let estimates = || self.values().filter(firm).map(|value| value.estimate);
        let lowest = estimates().fold(f64::MAX, f64::min);
        let span = (estimates().fold(0.0, f64::max) - lowest).max(f64::MIN_POSITIVE);
        let shade = |value: Option<Value>| {
            let depth = value.filter(firm).map_or(0.0, |value| (value.estimate - lowest) / span);
            let [red, green, blue] =
                DARKEST.map(|darkest| (255.0 - depth * (255.0 - darkest)) as u8);
            u32::from_be_bytes([0, red, green, blue])
        };
        let row = |row: usize| self.series.iter().map(|series| shade(series.values[row])).collect();
        (0..self.categories.len()).map(row).collect()
    }

    pub fn scale(&self) -> Scale {
        self.values().next().map_or(Scale::Percent, |value| value.scale)
    }
}
