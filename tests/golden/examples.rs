//! A release's examples in Rust, from their frozen copies, compile and print what they did.

use std::cell::RefCell;

thread_local!(static PRINTED: RefCell<Vec<String>> = RefCell::default());

/// Takes the place of the standard macro in the examples below.
macro_rules! println {
    () => { println!("") };
    ($($text:tt)+) => { super::PRINTED.with_borrow_mut(|lines| lines.push(format!($($text)+))) };
}

mod own_bot {
    include!("0.3.0/own_bot.rs");

    #[test]
    fn scores_the_same() {
        main().unwrap();
        // The last line is against `search`, which is stronger in each release.
        let printed = super::PRINTED.take();
        assert_eq!(crate::digest(&printed[..4].concat()), "d033da59");
        assert!(printed[4].starts_with("squeeze against search"));
    }
}

mod own_game {
    include!("0.3.0/own_game.rs");

    /// Its `main` would write past the tests' capture of output.
    const _: fn() -> crate::Outcome = main;

    #[test]
    fn gives_the_same_report() {
        let report = Run::new(100_000, 1).play(&Race { target: 20 }).unwrap();
        let mut csv = Vec::new();
        report.write_csv(&mut csv).unwrap();
        assert_eq!(crate::digest(str::from_utf8(&csv).unwrap()), "84e05b73");
    }
}

mod move_by_move {
    include!("0.3.0/move_by_move.rs");

    #[test]
    fn plays_the_same_games() {
        main().unwrap();
        // The first line has an error's wording, which may change.
        assert_eq!(crate::digest(&super::PRINTED.take()[1..].concat()), "3f39fd8b");
    }
}

mod stop_and_resume {
    include!("0.3.0/stop_and_resume.rs");

    #[test]
    fn ends_as_an_undisturbed_run() {
        assert_eq!(main(), Ok(()));
    }
}
