//! A bot that is a program: a line to its standard input, and a line back.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::Watch;
use crate::language::tr;
use crate::text::with_decimal_mark;

const LONGEST_LINE: u64 = 4096;
const PATROL: Duration = Duration::from_millis(20);
/// At the end, a bot has this long to finish by itself once its input is closed.
const FAREWELL: Duration = Duration::from_millis(300);

pub(super) struct Program {
    command: String,
    timeout: Duration,
    watch: Watch,
    /// A thread takes one to ask it, so there are never more than threads.
    idle: Mutex<Vec<Process>>,
}

struct Process {
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    deadline: Arc<Mutex<Option<Instant>>>,
    /// The thread that kills it, which frees whoever waits on its pipes. Dropping the sender calls it.
    guard: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Program {
    pub fn new(command: &str, timeout: Duration, watch: &Watch) -> Program {
        Program { command: command.into(), timeout, watch: watch.clone(), idle: Mutex::default() }
    }

    pub fn reply(&self, request: &str) -> Result<String, String> {
        self.watch.go_on().map_err(|stopped| stopped.to_string())?;
        let idle = locked(&self.idle).pop();
        let mut process = idle
            .map_or_else(|| self.start(), Ok)
            .map_err(|cause| tr!("it could not be started ({cause})", cause))?;
        let deadline = Instant::now() + self.timeout;
        *locked(&process.deadline) = Some(deadline);
        let line = process.exchange(request).unwrap_or_default();
        *locked(&process.deadline) = None;
        if line.is_empty() && Instant::now() >= deadline {
            let seconds = with_decimal_mark(&self.timeout.as_secs_f64().to_string());
            return Err(tr!(
                "it was silent for {seconds} s; flush its output after each line, or raise {--bot-timeout}",
                seconds
            ));
        }
        if line.is_empty() {
            return Err(tr!("it ended without an answer"));
        }
        locked(&self.idle).push(process);
        Ok(String::from_utf8_lossy(&line).into())
    }

    fn start(&self) -> io::Result<Process> {
        let mut child =
            shell(&self.command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            (child.stdin.take(), child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let (deadline, watch, (call, called)) =
            (Arc::<Mutex<Option<Instant>>>::default(), self.watch.clone(), mpsc::channel());
        let is_late = {
            let deadline = deadline.clone();
            move || locked(&deadline).is_some_and(|deadline| Instant::now() >= deadline)
        };
        let guard = std::thread::Builder::new().spawn(move || {
            while !is_late() && watch.go_on().is_ok() {
                if called.recv_timeout(PATROL) != Err(RecvTimeoutError::Timeout) {
                    wait_a_moment(&mut child);
                    break;
                }
            }
            kill(&mut child);
        })?;
        Ok(Process { input, output: BufReader::new(output), deadline, guard: Some((call, guard)) })
    }
}

impl Process {
    fn exchange(&mut self, request: &str) -> io::Result<Vec<u8>> {
        self.input
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?
            .write_all(format!("{request}\n").as_bytes())?;
        let mut line = Vec::new();
        self.output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        Ok(line)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        if let Some((call, guard)) = self.guard.take() {
            drop(call);
            // It cannot panic.
            let _ = guard.join();
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_a_moment(child: &mut Child) {
    let start = Instant::now();
    while start.elapsed() < FAREWELL && matches!(child.try_wait(), Ok(None)) {
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// In a group of its own, so that all that it starts can be killed with it.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    std::os::unix::process::CommandExt::process_group(shell.arg("-c").arg(command), 0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(
        shell.args(["/D", "/S", "/C"]),
        format!("\"{command}\""),
    );
    shell
}

/// Each step fails if the process has ended already.
fn kill(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    #[cfg(windows)]
    if matches!(child.try_wait(), Ok(None)) {
        let _ =
            Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
    }
    let _ = child.kill();
    let _ = child.wait();
}
