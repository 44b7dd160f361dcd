//! The command on a page gives that page's report, or there is none.

use crate::sandbox::Sandbox;

fn command_on_page(sandbox: &Sandbox) -> Option<String> {
    let page = sandbox.read("a.html");
    let code = page.split_once("<code>")?.1.split_once("</code>")?.0;
    let text: String =
        code.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect();
    Some(text.strip_prefix("simstats ")?.into())
}

#[test]
fn a_shards_page_has_the_command_of_that_shard() {
    let sandbox = Sandbox::new();
    for (games, shard) in [(1000, "1/4"), (1000, "2/4"), (1003, "7/7"), (1000, "123/300")] {
        let report = sandbox.csv(&format!("truco -n {games} --shard {shard} --seed 1 -o a.html"));
        assert_eq!(sandbox.csv(&command_on_page(&sandbox).unwrap()), report, "{shard}");
    }
}

#[test]
fn a_page_that_no_command_makes_has_none() {
    let sandbox = Sandbox::new();
    for (parts, has_command) in [
        (["domino --players 2 --hand-size 3", "domino --players 4 --hand-size 7"], false),
        (["domino --players 2 --hand-size 7", "domino --players 4 --hand-size 7"], true),
        (["compare domino heaviest random", "compare domino doubles heaviest"], false),
        (["truco --shard 2/4", "truco --shard 3/4"], false),
    ] {
        for (name, part) in ["1.csv", "2.csv"].iter().zip(parts) {
            sandbox.ok(&format!("{part} -n 1000 --seed 1 -o {name}"));
        }
        let report = sandbox.csv("merge 1.csv 2.csv --partial -o a.html");
        let made = command_on_page(&sandbox).map(|command| sandbox.csv(&command));
        assert_eq!(made, has_command.then_some(report), "{parts:?}");
    }
}
