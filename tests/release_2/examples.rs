//! The second release's examples, from their frozen copies, compile and print what they did.

use std::cell::RefCell;

thread_local!(static PRINTED: RefCell<Vec<String>> = RefCell::default());

/// Takes the place of the standard macro in the examples below.
macro_rules! println {
    () => { println!("") };
    ($($text:tt)+) => { super::PRINTED.with_borrow_mut(|lines| lines.push(format!($($text)+))) };
}

mod own_bot {
    include!("../data/release-2/examples/own_bot.rs");

    #[test]
    fn scores_the_same() {
        main().unwrap();
        assert_eq!(crate::digest(super::PRINTED.take().concat()), "235 bytes, CRC-32 7d61f7dc");
    }
}

mod own_game {
    include!("../data/release-2/examples/own_game.rs");

    /// Its `main` would write past the tests' capture of output.
    const _: fn() -> crate::Outcome = main;

    #[test]
    fn gives_the_same_report() {
        let report = Run::new(100_000, 1).play(&Race { target: 20 }).unwrap();
        assert_eq!(crate::csv_digest(&report), "2931 bytes, CRC-32 12b46c12");
    }
}

mod move_by_move {
    include!("../data/release-2/examples/move_by_move.rs");

    #[test]
    fn plays_the_same_games() {
        main().unwrap();
        // The first line has an error's wording, which may change.
        assert_eq!(
            crate::digest(super::PRINTED.take()[1..].concat()),
            "2012 bytes, CRC-32 3f39fd8b"
        );
    }
}

mod stop_and_resume {
    include!("../data/release-2/examples/stop_and_resume.rs");

    #[test]
    fn ends_as_an_undisturbed_run() {
        assert_eq!(main(), Ok(()));
    }
}
