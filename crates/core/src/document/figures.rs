//! Estimates, which are shown with only the digits that their samples support, and the data of the
//! charts that plot them.

use crate::{tr, with_decimal_mark};

/// The decimals of a figure in the CSV. Displayed figures are rounded from that one, so the two
/// always agree.
const STORED_DECIMALS: usize = 10;
const MAX_DECIMALS: usize = 8;
/// The fewest decimals of an exact value, unless it is 0 or 100%.
const EXACT_DECIMALS: usize = 4;

/// The unit that a value is shown in: a percentage for a rate, or a plain number for a mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Percent,
    Plain,
}

/// An estimate with its precision.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub estimate: f64,
    pub interval: Option<(f64, f64)>,
    /// The count and the number of trials, if every deal was enumerated.
    pub exact: Option<(u64, u64)>,
    pub scale: Scale,
    /// The number of decimals shared by the value's whole column. If set, it overrides the number
    /// that the value would choose.
    pub column_decimals: Option<usize>,
    /// Whether the value comes from only a handful of games. It is then shown in brackets.
    pub is_rough: bool,
}

/// A value with its label.
#[derive(Clone)]
#[cfg_attr(feature = "requests", derive(serde::Serialize))]
pub struct Bar {
    pub label: String,
    pub value: Value,
}

impl Scale {
    pub fn factor(self) -> f64 {
        if self == Scale::Percent { 100.0 } else { 1.0 }
    }

    pub fn sign(self) -> &'static str {
        if self == Scale::Percent { "%" } else { "" }
    }
}

impl Value {
    /// The estimate as text: "25.07%".
    pub fn text(self) -> String {
        let text = format!("{}{}", self.digits(self.estimate), self.scale.sign());
        if self.is_rough { format!("({text})") } else { text }
    }

    /// The interval as text, "24.99 to 25.16", or the reduced fraction of an exact value.
    pub fn precision_text(self) -> String {
        let bounds = self.interval.map(|(low, high)| (self.digits(low), self.digits(high)));
        match (self.exact, bounds) {
            (Some((count, trials)), _) => fraction(count, trials),
            (None, Some((low, high))) => tr!("{low} to {high}"),
            (None, None) => String::new(),
        }
    }

    /// The interval, or the estimate twice where there is none.
    pub fn bounds(self) -> (f64, f64) {
        self.interval.unwrap_or((self.estimate, self.estimate))
    }

    /// The margin of error: the distance from the estimate to the farther end of its interval.
    pub fn margin(self) -> f64 {
        let (low, high) = self.bounds();
        (self.estimate - low).max(high - self.estimate)
    }

    /// The number of decimals to show. The last digit shown is the first that the interval puts in
    /// doubt. More are added only to keep a rare event from reading as 0%, or a nearly certain one
    /// as 100%.
    pub fn decimals(self) -> usize {
        if let Some(decimals) = self.column_decimals {
            return decimals;
        }
        let (low, high) = self.bounds();
        let factor = self.scale.factor();
        let half_width = (high - low) / 2.0 * factor;
        let from_edge = match self.scale {
            Scale::Percent => self.estimate.min(1.0 - self.estimate) * factor,
            Scale::Plain => self.estimate,
        };
        let shows = |size: f64, n: usize| size <= 0.0 || size * 10f64.powi(n as i32) >= 1.0;
        let fewest = if self.exact.is_some() && from_edge > 0.0 { EXACT_DECIMALS } else { 0 };
        let suffice = |&n: &usize| shows(half_width, n) && shows(from_edge * 1.9, n);
        (fewest..MAX_DECIMALS).find(suffice).unwrap_or(MAX_DECIMALS)
    }

    /// Formats the estimate or one of its bounds, without a percent sign.
    fn digits(self, figure: f64) -> String {
        self.near_edge(figure).unwrap_or_else(|| half_up(figure, self.scale, self.decimals()))
    }

    /// The text "<0.1" or ">99.9", if the column's decimals would round `figure` to 0 or 100% when
    /// it is not exactly that.
    pub fn near_edge(self, figure: f64) -> Option<String> {
        let decimals = self.column_decimals?;
        let shown = |figure| half_up(figure, self.scale, decimals);
        let step = 0.1f64.powi(decimals as i32) / self.scale.factor();
        if figure > 0.0 && shown(figure) == shown(0.0) {
            Some(format!("<{}", shown(step)))
        } else if self.scale == Scale::Percent && figure < 1.0 && shown(figure) == shown(1.0) {
            Some(format!(">{}", shown(1.0 - step)))
        } else {
            None
        }
    }
}

/// Gives a column's values the same decimals: the fewest of any, or the most if all are exact.
pub(crate) fn share_decimals(column: &mut [Option<Value>]) {
    let values = column.iter().flatten();
    let decimals = values.clone().map(|value| value.decimals());
    let is_exact = values.clone().all(|value| value.exact.is_some());
    let shared = if is_exact { decimals.max() } else { decimals.min() };
    column.iter_mut().flatten().for_each(|value| value.column_decimals = shared);
}

/// Rounds in decimal with halves going up, as spreadsheets do. `format!` rounds halves to even.
fn half_up(figure: f64, scale: Scale, decimals: usize) -> String {
    let stored = format!("{figure:.STORED_DECIMALS$}").replace('.', "");
    let stored = stored.parse::<u128>().unwrap_or(0) * scale.factor() as u128;
    let dropped = 10u128.pow((STORED_DECIMALS - decimals) as u32);
    let kept = (stored + dropped / 2) / dropped;
    let one = 10u128.pow(decimals as u32);
    match decimals {
        0 => kept.to_string(),
        _ => with_decimal_mark(&format!("{}.{:0decimals$}", kept / one, kept % one)),
    }
}

/// The fraction `count / trials` in lowest terms.
fn fraction(count: u64, trials: u64) -> String {
    let (mut divisor, mut rest) = (trials, count);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    match (count / divisor, trials / divisor) {
        (whole, 1) => whole.to_string(),
        (numerator, denominator) => format!("{numerator}/{denominator}"),
    }
}

/// Blue, vermilion and green of Okabe and Ito's palette for colour-blind readers.
pub const COLOURS: [u32; 3] = [0x0072b2, 0xd55e00, 0x009e73];
/// The colour of bars, light enough for a black interval to show on it.
pub const FILL: u32 = 0x56b4e9;

/// The type of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Horizontal bars for named categories.
    Bars,
    /// Vertical bars for consecutive integers.
    Histogram,
    /// One line for each series, over integers.
    Lines,
    /// A heat map, with a row for each category and a column for each series. The second axis title
    /// then describes the columns.
    Grid,
}

/// The data of a chart, independent of its renderer. The page reads its fields as JSON.
#[derive(Clone)]
#[cfg_attr(feature = "requests", derive(serde::Serialize))]
pub struct Plot {
    /// A stable name, for links and for scripts that extract one chart from the page.
    pub id: String,
    pub title: String,
    pub shape: Shape,
    /// The titles of the category axis and of the value axis.
    pub axes: [String; 2],
    pub categories: Vec<String>,
    pub series: Vec<Series>,
}

#[derive(Clone)]
#[cfg_attr(feature = "requests", derive(serde::Serialize))]
pub struct Series {
    pub name: String,
    /// The value at each category of the plot.
    pub values: Vec<Option<Value>>,
}

impl Plot {
    pub fn of_bars(id: &str, title: &str, axes: [&str; 2], bars: Vec<Bar>) -> Plot {
        let (categories, values) = bars.into_iter().map(|bar| (bar.label, Some(bar.value))).unzip();
        let series = vec![Series { name: axes[1].into(), values }];
        let (id, title, axes) = (id.into(), title.into(), axes.map(String::from));
        Plot { id, title, shape: Shape::Bars, axes, categories, series }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.series.iter().flat_map(|series| series.values.iter().flatten().copied())
    }

    pub fn has_values(&self) -> bool {
        self.values().next().is_some()
    }

    /// The highest upper bound of any value, which the value axis must reach.
    pub fn highest(&self) -> f64 {
        self.values().map(|value| value.bounds().1).fold(1e-6, f64::max)
    }

    /// The step between the value axis's ticks, and the first tick at or above every interval.
    pub fn ticks(&self) -> (f64, f64) {
        round_ticks(self.highest(), 6.0)
    }

    /// The colour of each cell of a heat map, row by row. It goes from white at the lowest value to
    /// a blue on which black text is still legible. Values from very few games (`is_rough`) stay
    /// white, and do not affect the scale.
    pub fn shades(&self) -> Vec<Vec<u32>> {
        const DARKEST: [f64; 3] = [70.0, 160.0, 225.0];
        let firm = |value: &Value| !value.is_rough;
        let estimates = || self.values().filter(firm).map(|value| value.estimate);
        let lowest = estimates().fold(f64::MAX, f64::min);
        let span = (estimates().fold(0.0, f64::max) - lowest).max(f64::MIN_POSITIVE);
        let shade = |value: Option<Value>| {
            let depth = value.filter(firm).map_or(0.0, |value| (value.estimate - lowest) / span);
            let [red, green, blue] = DARKEST.map(|full| (255.0 - depth * (255.0 - full)) as u8);
            u32::from_be_bytes([0, red, green, blue])
        };
        let row = |row: usize| self.series.iter().map(|series| shade(series.values[row])).collect();
        (0..self.categories.len()).map(row).collect()
    }

    pub fn scale(&self) -> Scale {
        self.values().next().map_or(Scale::Percent, |value| value.scale)
    }
}

/// The smallest step of 1, 2 or 5 times a power of ten that reaches `highest` in `most` ticks, and
/// the first tick at or above `highest`.
pub(super) fn round_ticks(highest: f64, most: f64) -> (f64, f64) {
    let rounded = |number: f64| (number * 1e10).round() / 1e10;
    let steps = (-7..20).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step = steps.map(rounded).find(|step| step * most >= highest).unwrap_or(highest);
    (step, rounded(step * (highest / step).ceil()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Confidence;

    fn rate(count: u64, trials: u64) -> Value {
        let interval = Confidence::default().rate(count, trials);
        Value {
            estimate: count as f64 / trials as f64,
            interval,
            exact: None,
            scale: Scale::Percent,
            column_decimals: None,
            is_rough: false,
        }
    }

    #[test]
    fn digits_follow_the_size_of_the_sample() {
        assert_eq!(rate(25, 100).text(), "25%");
        assert_eq!(rate(2_507, 10_000).text(), "25.1%");
        assert_eq!(rate(250_703, 1_000_000).text(), "25.07%");
        assert_eq!(rate(250_703, 1_000_000).precision_text(), "24.99 to 25.16");
    }

    #[test]
    fn rare_is_not_shown_as_never() {
        assert_eq!(rate(1, 2_500).text(), "0.04%");
        assert_eq!(rate(2_499, 2_500).text(), "99.96%");
    }

    #[test]
    fn halves_go_up() {
        assert_eq!([265, 275, 285].map(|count| rate(count, 1000).text()), ["27%", "28%", "29%"]);
        assert_eq!(half_up(1.005, Scale::Plain, 2), "1.01");
        assert_eq!(half_up(0.09995, Scale::Percent, 2), "10.00");
    }

    #[test]
    fn a_column_has_one_precision_and_still_tells_rare_from_never() {
        let mut column = [0, 1, 7_560, 9_999, 10_000].map(|count| Some(rate(count, 10_000)));
        share_decimals(&mut column);
        let texts = column.map(|value| value.unwrap().text());
        assert_eq!(texts, ["0.0%", "<0.1%", "75.6%", ">99.9%", "100.0%"]);
    }

    #[test]
    fn an_axis_ends_at_the_first_round_tick_that_holds_the_interval() {
        assert_eq!(
            [0.603, 0.251, 0.97, 1.0].map(|highest| round_ticks(highest, 6.0)),
            [(0.2, 0.8), (0.05, 0.3), (0.2, 1.0), (0.2, 1.0)]
        );
    }

    #[test]
    fn fractions_are_reduced() {
        assert_eq!([fraction(6, 8), fraction(0, 8), fraction(8, 8)], ["3/4", "0", "1"]);
    }
}
