//! Bots that run as child processes. Each request is a line on standard input, and each answer a
//! line on standard output.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};
use simstats_core::{Reply, Watch, tr, with_decimal_mark};

const MAX_LINE_BYTES: u64 = 4096;
/// How often the thread that watches a bot's process checks for a timeout or a request to stop.
const POLL: Duration = Duration::from_millis(20);

/// Makes the bot that runs `command` in a shell.
pub(super) fn bot(command: &str, timeout: Duration, watch: &Watch) -> Arc<Reply> {
    let (command, watch) = (command.into(), watch.clone());
    let program = Program { command, timeout, watch, idle: Mutex::default() };
    Arc::new(move |request| program.reply(request))
}

/// A bot's command, and the pool of processes that run it.
struct Program {
    command: String,
    timeout: Duration,
    watch: Watch,
    /// The processes that no thread is using. A thread starts one only if none is idle, so there
    /// are never more processes than threads.
    idle: Mutex<Vec<Process>>,
}

/// One running copy of a bot.
struct Process {
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    has_answered: bool,
    /// The time at which the `watchdog` thread kills the process. It is `None` while no answer or
    /// exit is awaited.
    deadline: Arc<Mutex<Option<Instant>>>,
    /// A channel that is dropped to tell the watchdog that no more requests will come.
    keep_alive: Option<Sender<()>>,
    /// The thread that kills the process on a timeout or a stop, which unblocks any read or write
    /// on its pipes. The thread returns whether the process had exited by itself.
    watchdog: Option<JoinHandle<bool>>,
}

impl Program {
    /// Sends a request to an idle or new process, and returns its answer or the reason why none
    /// came.
    fn reply(&self, request: &str) -> Result<String, String> {
        self.watch.ensure_running()?;
        let idle = locked(&self.idle).pop();
        let process = idle.map_or_else(|| self.start(), Ok);
        let mut process = process.map_err(|cause| tr!("it could not be started ({cause})"))?;
        let deadline = Instant::now() + self.timeout;
        *locked(&process.deadline) = Some(deadline);
        let Some(line) = process.exchange(request) else {
            let is_late = Instant::now() >= deadline;
            // A failed process gets no time to exit by itself.
            *locked(&process.deadline) = Some(Instant::now());
            let ended = tr!("it ended without an answer");
            return Err(if is_late { self.why_silent(process) } else { ended });
        };
        *locked(&process.deadline) = None;
        process.has_answered = true;
        locked(&self.idle).push(process);
        Ok(String::from_utf8_lossy(&line).into())
    }

    /// Ends a process that has timed out, and names the likely cause.
    fn why_silent(&self, mut process: Process) -> String {
        let seconds = with_decimal_mark(&self.timeout.as_secs_f64().to_string());
        let is_unread = process.input.as_ref().is_some_and(has_unread_bytes);
        if process.end() {
            tr!("it ended without an answer, and left behind a process that holds its output")
        } else if process.has_answered {
            tr!("it was silent for {seconds} s; if it needs longer, raise {--bot-timeout}")
        } else if is_unread {
            tr!(
                "it was silent for {seconds} s, and had not read its first request; if it is slow to start, raise {--bot-timeout}"
            )
        } else {
            tr!(
                "it was silent for {seconds} s; flush its output after each line, or raise {--bot-timeout}"
            )
        }
    }

    fn start(&self) -> io::Result<Process> {
        let mut child =
            shell(&self.command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = child.stdin.take();
        let output = BufReader::new(child.stdout.take().expect("its output is piped"));
        let deadline = Arc::<Mutex<Option<Instant>>>::default();
        let (keep_alive, alive) = mpsc::channel();
        let (due, watch) = (deadline.clone(), self.watch.clone());
        let has_time = move || {
            watch.ensure_running().is_ok() && locked(&due).is_none_or(|due| Instant::now() < due)
        };
        let watchdog = std::thread::Builder::new().spawn(move || {
            while has_time() && alive.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {}
            while has_time() && is_running(&mut child) {
                std::thread::sleep(Duration::from_millis(2));
            }
            let has_ended = !is_running(&mut child);
            kill(&mut child);
            has_ended
        })?;
        let (keep_alive, watchdog) = (Some(keep_alive), Some(watchdog));
        Ok(Process { input, output, has_answered: false, deadline, keep_alive, watchdog })
    }
}

/// Closes the standard input of all the processes at once, so that they share one timeout in which
/// to save their work and exit.
impl Drop for Program {
    fn drop(&mut self) {
        for process in locked(&self.idle).iter_mut() {
            *locked(&process.deadline) = Some(Instant::now() + self.timeout);
            process.input = None;
        }
    }
}

impl Process {
    /// Writes a request and reads the answer. Returns `None` if a pipe closes first.
    fn exchange(&mut self, request: &str) -> Option<Vec<u8>> {
        self.input.as_mut()?.write_all(format!("{request}\n").as_bytes()).ok()?;
        let mut line = Vec::new();
        self.output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        (!line.is_empty()).then_some(line)
    }

    /// Waits until the process exits or its deadline passes, and returns whether it exited by
    /// itself.
    fn end(&mut self) -> bool {
        self.input = None;
        self.keep_alive = None;
        self.watchdog.take().is_some_and(|thread| thread.join().expect("the watchdog cannot panic"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_running(child: &mut Child) -> bool {
    matches!(child.try_wait(), Ok(None))
}

#[cfg(unix)]
fn has_unread_bytes(pipe: &ChildStdin) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0)
}

#[cfg(not(unix))]
fn has_unread_bytes(_: &ChildStdin) -> bool {
    false
}

/// A shell that runs `command` in a process group of its own, so that its children can be killed
/// with it.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    std::os::unix::process::CommandExt::process_group(shell.arg("-c").arg(command), 0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut shell = Command::new("cmd");
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\""));
    shell
}

/// Kills a process and its children. Errors are ignored, since each step fails if the process has
/// exited already.
fn kill(child: &mut Child) {
    #[cfg(unix)]
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    #[cfg(windows)]
    if is_running(child) {
        let _ =
            Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
    }
    let _ = child.kill();
    let _ = child.wait();
}
