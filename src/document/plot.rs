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

    pub fn scale(&self) -> Scale {
        self.values().next().map_or(Scale::Percent, |value| value.scale)
    }
}
