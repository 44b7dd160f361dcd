//! What only a terminal gets: the system's language, and progress bars.

use std::fs::File;
use std::io::Read;
use std::process::Child;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::sandbox::Sandbox;

/// The program at a Brazilian's terminal, and the terminal's other end.
fn at_terminal(sandbox: &Sandbox, arguments: &str) -> (Child, File) {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let stream = || File::options().write(true).open(&name).unwrap();
    let mut command = sandbox.command(arguments);
    command.env_clear().env("LANG", "pt_BR.UTF-8").env("TERM", "xterm");
    (command.stdout(stream()).stderr(stream()).spawn().unwrap(), screen.into())
}

/// All that is shown, or as much as it takes to show `words`.
fn shown(sandbox: &Sandbox, arguments: &str, words: &str) -> String {
    let (mut child, mut screen) = at_terminal(sandbox, arguments);
    let mut bytes = Vec::new();
    let mut buffer = [0; 4096];
    while let Ok(read @ 1..) = screen.read(&mut buffer) {
        bytes.extend(&buffer[..read]);
        if !words.is_empty() && String::from_utf8_lossy(&bytes).contains(words) {
            child.kill().unwrap();
            break;
        }
    }
    child.wait().unwrap();
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn a_terminal_has_the_systems_language_and_files_and_pipes_do_not() {
    let sandbox = Sandbox::new();
    assert!(shown(&sandbox, "domino -n 9 -o page.html", "").contains("Quem vence"));
    assert!(sandbox.read("page.html").contains("<html lang=\"en\">"));
    assert!(shown(&sandbox, "domino --players 9", "").starts_with("erro: "));
    assert!(shown(&sandbox, "domino -n 9 --lang en", "").contains("Who wins"));
    let piped = sandbox.command("domino -n 9").env("LANG", "pt_BR.UTF-8").output().unwrap();
    assert!(String::from_utf8(piped.stdout).unwrap().contains("Who wins"));
}

#[test]
fn slow_advice_and_a_long_check_show_their_progress() {
    let sandbox = Sandbox::new();
    let advise = "advise domino --teams --opening any --hand '6/6 5/3 5/2 4/0 2/1 1/0 3/1' --strategy search";
    assert!(shown(&sandbox, advise, "faltam").contains("faltam"));
    // The second log never comes, so the bar has time to appear.
    sandbox.ok("domino -n 1000 --log log.csv");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(sandbox.path("more.csv"))
            .status()
            .unwrap()
            .success()
    );
    assert!(shown(&sandbox, "check domino log.csv more.csv", "faltam").contains("faltam"));
}

#[test]
fn a_csv_file_suits_the_spreadsheet_of_whoever_is_at_the_terminal() {
    let sandbox = Sandbox::new();
    let run = "domino -n 9 --seed 1";
    let [plain, brazilian] =
        ["", "--decimal-comma"].map(|flag| sandbox.csv(&format!("{run} {flag}")));
    let screen = shown(&sandbox, &format!("{run} -o a.csv --log log.csv --format csv"), "");
    assert!(screen.contains("--decimal-point") && screen.contains("game,players"), "{screen}");
    assert_eq!(sandbox.read("a.csv"), brazilian);
    assert!(sandbox.read("log.csv").starts_with("\u{feff}game_number;"));

    for flags in ["-o a.csv --decimal-point", "-o a.json", "--log /dev/stdout"] {
        let screen = shown(&sandbox, &format!("{run} {flags}"), "");
        assert!(
            !screen.contains("--decimal-point") && !screen.contains("game_number;"),
            "{screen}"
        );
    }
    assert_eq!(sandbox.read("a.csv"), plain);
    sandbox.command(&format!("{run} -o b.csv")).env("LANG", "pt_BR.UTF-8").output().unwrap();
    assert_eq!(sandbox.read("b.csv"), plain);
}
