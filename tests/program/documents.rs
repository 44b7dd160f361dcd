//! The examples in the docs and in `--help` run, and the published results are what they say.

use crate::sandbox::{Sandbox, project_file};

/// After a change, `TRYCMD=overwrite cargo test documents` rewrites the outputs.
#[test]
fn the_docs_show_real_output() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn the_examples_in_the_help_run() {
    let sandbox = Sandbox::new();
    for command in ["", "domino", "truco", "compare", "merge", "advise", "review", "solve", "check"]
    {
        let help = sandbox.ok(&format!("{command} --help"));
        let examples = help
            .split_once("Examples:")
            .unwrap()
            .1
            .lines()
            .filter_map(|line| line.strip_prefix("  simstats "));
        for example in examples {
            let example = example.split("   ").next().unwrap();
            let mut example = example.replace("100M", "1M").replace("--games 500", "--games 5");
            if example.contains("--strategy") && !example.contains("--games") {
                example += " --games 20k";
            }
            assert!(!sandbox.ok(&example).is_empty());
        }
    }
}

#[test]
fn the_everyday_help_only_names_the_rare_flags() {
    let sandbox = Sandbox::new();
    let explains = |help: &str, flag: &str| help.contains(&format!("      {flag} <"));
    let everyday = sandbox.ok("compare truco --help");
    assert!(explains(&everyday, "--seed") && !explains(&everyday, "--shard"), "{everyday}");
    assert!(everyday.contains("'simstats help compare truco'") && everyday.contains("--shard"));
    assert!(explains(&sandbox.ok("help compare truco"), "--shard"));
}

#[test]
fn the_quick_results_are_made_again_byte_for_byte() {
    let runs = crate::sandbox::records(&project_file("results/runs.csv"));
    let quick: Vec<_> = runs.iter().filter(|run| run["tested"] == "yes").collect();
    assert!(quick.len() >= 3);
    for run in quick {
        let committed = project_file(&format!("results/{}.csv", run["name"]));
        let made = Sandbox::new().csv(&run["command"]);
        assert!(committed.contains(made.split_once('\n').unwrap().1), "{}", run["command"]);
    }
}
