//! Waits for a running program, and signals it. Nothing here asserts on time.

use std::process::{Child, Command};
use std::time::Duration;

use crate::sandbox::Ran;

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    for _ in 0..60_000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("gave up waiting");
}

pub fn send(child: &Child, signal: &str) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub fn stop(child: Child, signal: &str) -> Ran {
    send(&child, signal);
    child.wait_with_output().unwrap().into()
}
