//! The progress bar, and the line on speed that follows a run.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::language::{tr, translated};
use crate::text::{Noun, fixed};

/// A shorter run is over before anyone could read a bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub(in crate::cli) struct Meter {
    start: Instant,
    done: u64,
    total: u64,
    unit: Noun,
    may_show: bool,
    bar: Option<ProgressBar>,
}

impl Meter {
    pub fn new(total: u64, unit: Noun, quiet: bool) -> Meter {
        let may_show = !quiet && stderr().is_terminal();
        Meter { start: Instant::now(), done: 0, total, unit, may_show, bar: None }
    }

    pub fn show(&mut self, done: u64) {
        self.done = done;
        if self.may_show && self.start.elapsed() > PATIENCE {
            let bar = self
                .bar
                .get_or_insert_with(|| ProgressBar::new(self.total).with_style(style(self.start)));
            bar.set_position(self.done);
        }
    }

    /// Clears the bar, and says how fast the games went, if there were any.
    pub fn finish(self) -> Option<String> {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
        let seconds = self.start.elapsed().as_secs_f64().max(0.001);
        let (games, rate) = (self.unit.counted(self.done), rate(self.done as f64 / seconds));
        let decimals = if seconds < 1.0 { 3 } else { 1 };
        (self.done > 0).then(|| {
            tr!(
                "Played {games} in {seconds} s, {rate} a second",
                seconds = fixed(seconds, decimals),
                games,
                rate
            )
        })
    }
}

/// The bar appears late, so rate and time left go by the run's own start rather than the bar's.
fn style(start: Instant) -> ProgressStyle {
    let speed = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let per_second = state.pos() as f64 / start.elapsed().as_secs_f64();
        let left = state.len().unwrap_or(0).saturating_sub(state.pos()) as f64 / per_second;
        let left = indicatif::FormattedDuration(Duration::from_secs_f64(left.min(1e15)));
        // The bar's own buffer cannot fail.
        let _ = out.write_str(&tr!("{rate} a second, {left} left", rate = rate(per_second), left));
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {speed:<44}");
    style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("speed", speed)
}

/// "52.3 million", in about three digits.
pub(in crate::cli) fn rate(per_second: f64) -> String {
    let scales = [(1e9, " billion"), (1e6, " million"), (1e3, " thousand")];
    let (size, name) =
        scales.into_iter().find(|(size, _)| per_second >= *size).unwrap_or((1.0, ""));
    let value = per_second / size;
    let decimals = [100.0, 10.0].iter().filter(|&&limit| value < limit).count();
    fixed(value, decimals) + translated(name)
}
