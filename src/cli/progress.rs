//! The progress bar, and the summary of speed that follows a run.

use std::io::{self, IsTerminal, Read, stderr};
use std::sync::mpsc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use simstats_core::{Locale, Noun, Watch, fixed, tr, translated};

/// The time before a bar appears. Shorter work is over before anyone could read one.
const SHOW_DELAY: Duration = Duration::from_millis(500);

const REFRESH_INTERVAL: Duration = Duration::from_millis(100);

/// A progress bar on standard error, which appears only after [`SHOW_DELAY`]. Dropping it clears
/// it.
pub(super) struct DelayedBar {
    start: Instant,
    may_show: bool,
    shows_rate: bool,
    drawn: Option<ProgressBar>,
}

impl DelayedBar {
    pub fn new(quiet: bool, shows_rate: bool) -> DelayedBar {
        let may_show = !quiet && stderr().is_terminal();
        DelayedBar { start: Instant::now(), may_show, shows_rate, drawn: None }
    }

    pub fn show(&mut self, done: u64, total: u64) {
        if self.may_show && total > 0 && self.start.elapsed() > SHOW_DELAY {
            let new = || ProgressBar::new(total).with_style(style(self.start, self.shows_rate));
            let bar = self.drawn.get_or_insert_with(new);
            bar.set_length(total);
            bar.set_position(done);
        }
    }

    /// Clears the bar, and returns a sentence on how fast the `games` were played.
    pub fn finish(self, games: u64, unit: Noun) -> String {
        let seconds = self.start.elapsed().as_secs_f64().max(0.001);
        let (games, rate) = (unit.counted(games), rate(games as f64 / seconds));
        let seconds = fixed(seconds, if seconds < 1.0 { 3 } else { 1 });
        tr!("Played {games} in {seconds} s, {rate} a second")
    }
}

/// A reader that advances a [`Watch`] by one step for each byte.
pub(super) struct ProgressReader<R> {
    pub bytes: R,
    pub watch: Watch,
}

impl<R: Read> Read for ProgressReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&read| self.watch.advance(read as u64))
    }
}

/// Runs `work` while a bar shows the progress that it reports to `watch`. The commands that play
/// many games draw their own bar instead.
pub(super) fn with_bar<T>(watch: &Watch, quiet: bool, work: impl FnOnce() -> T) -> T {
    let mut bar = DelayedBar::new(quiet, false);
    if !bar.may_show {
        return work();
    }
    let locale = Locale::current();
    let (working, is_done) = mpsc::channel::<()>();
    let follow = move || {
        locale.adopt();
        while is_done.recv_timeout(REFRESH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let [done, total] = watch.progress();
            bar.show(done, total);
        }
    };
    std::thread::scope(|scope| {
        // If the thread cannot start, the work goes on without a bar.
        let _ = std::thread::Builder::new().spawn_scoped(scope, follow);
        let _working = working;
        work()
    })
}

/// The bar's style. The bar appears late, so the rate and the time left are measured from the
/// work's `start`.
fn style(start: Instant, shows_rate: bool) -> ProgressStyle {
    let speed = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let per_second = state.pos() as f64 / start.elapsed().as_secs_f64();
        let left = state.len().unwrap_or(0).saturating_sub(state.pos()) as f64 / per_second;
        let left = indicatif::FormattedDuration(Duration::from_secs_f64(left.min(1e15)));
        let text = match shows_rate {
            _ if state.pos() == 0 => String::new(),
            true => tr!("{rate} a second, {left} left", rate = rate(per_second)),
            false => tr!("{left} left"),
        };
        out.write_str(&text).expect("the bar's own buffer cannot fail");
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {speed:<44}");
    style.expect("the template is sound").with_key("speed", speed)
}

/// Formats a rate to about three significant digits, as in "52.3 million".
pub(super) fn rate(per_second: f64) -> String {
    let scales = [(1e9, " billion"), (1e6, " million"), (1e3, " thousand")];
    let (size, name) = scales.into_iter().find(|it| per_second >= it.0).unwrap_or((1.0, ""));
    let value = per_second / size;
    let decimals = [100.0, 10.0].iter().filter(|&&limit| value < limit).count();
    fixed(value, decimals) + translated(name)
}
