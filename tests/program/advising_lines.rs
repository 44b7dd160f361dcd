//! `simstats advise domino --line`: advice from the table as it lies.

use std::collections::VecDeque;

use simstats::domino::{self, Draw, Rules, Scoring, View};

use crate::sandbox::{Record, Sandbox, number, records};

fn advice(arguments: &str) -> Vec<Record> {
    records(&Sandbox::new().csv(&format!("advise domino {arguments} --seed 1")))
}

/// The flags that give the position of `view` by its moves, and by its line.
fn both_ways(view: &View) -> [String; 2] {
    let (mut moves, mut line) = (String::new(), VecDeque::<(u8, u8)>::new());
    let seats = Vec::from_iter(view.seats().chain(view.seats()));
    let others = &seats[view.seat().number()..][..seats.len() / 2 - 1];
    let mut flags = String::new();
    for turn in view.turns() {
        moves += &"draw ".repeat(turn.drawn.into());
        let Some(laid) = turn.laid else {
            moves += "pass ";
            let place = others.iter().position(|&seat| seat == turn.seat);
            if let (Some(place), Some([a, b]), None) = (place, turn.ends, view.draw()) {
                flags += &format!(" --lacks {}={a},{b}", place + 2);
            }
            continue;
        };
        let end = laid.end().unwrap_or(laid.tile().high());
        let fresh = laid.tile().pips() - end;
        moves += &format!("{end}/{fresh} ");
        match line.back() {
            Some(&(_, right)) if right != end => line.push_front((fresh, end)),
            _ => line.push_back((end, fresh)),
        }
    }
    if others.len() > 1 {
        let held = Vec::from_iter(others.iter().map(|&seat| view.tiles_held(seat).to_string()));
        flags += &format!(" --held {}", held.join(","));
    } else if view.draw().is_some() {
        flags += &format!(" --held {}", view.tiles_held(others[0]));
    }
    // From the other end, and with each tile's higher half first.
    let line =
        String::from_iter(line.iter().rev().map(|(a, b)| format!("{}/{} ", a.max(b), a.min(b))));
    [format!("--moves '{moves}'"), format!("--line '{line}'{flags}")]
        .map(|position| format!("--hand '{}' {position}", view.hand()))
}

#[test]
fn where_nothing_is_hidden_the_line_is_worth_the_whole_history() {
    let open = Rules::new(2, 14);
    for (rules, flags, tiles_left) in [
        (open.clone(), "--players 2 --hand-size 14", 16),
        (open.matches(Scoring::Pernambuco), "--players 2 --hand-size 14 --match pernambuco", 14),
        (Rules::new(2, 11).draw(Draw::UntilFit), "--players 2 --hand-size 11 --draw", 12),
        (Rules::new(4, 7).teams(), "--teams", 6),
    ] {
        let mut compared = 0;
        for game in 1..=1000 {
            let mut state = domino::start(&rules, 1, game).unwrap();
            let is_early = |view: View| view.unseen().len() + view.hand().len() > tiles_left;
            while state.previous().is_none() && state.view().is_some_and(is_early) {
                state.play(state.suggest(&"random".parse().unwrap()).unwrap()).unwrap();
            }
            let Some(view) = state.view().filter(|_| state.previous().is_none()) else { continue };
            // Pairs can seldom tell every tile, so there a forced move counts too.
            if (state.options().len() == 1 && view.partner().is_none()) || view.left_to_draw() > 0 {
                continue;
            }
            let [moves, line] = both_ways(&view).map(|it| format!("{flags} {it} -n 100"));
            if !Sandbox::new().ok(&format!("advise domino {line}")).contains("Nothing is hidden") {
                continue;
            }
            // A match is modelled on a sample of games, which differs by the side that opened.
            if view.scoring().is_some() && view.turns()[0].seat != view.seat() {
                continue;
            }
            let values = |question: &str| {
                let columns = ["option", "win", "match_win", "certain", "blocked", "next_passes"];
                let rows =
                    advice(question).into_iter().map(|row| columns.map(|it| row[it].clone()));
                std::collections::BTreeSet::from_iter(rows)
            };
            assert_eq!(values(&moves), values(&line), "{line}");
            compared += 1;
            if compared == 8 {
                break;
            }
        }
        assert_eq!(compared, 8, "{flags}");
    }
}

type Tile = (u8, u8);

/// A single game with its own plain rules, in which everybody lays a random tile.
#[derive(Clone)]
struct Count {
    /// The hands, and last the tiles that nobody holds.
    places: Vec<Vec<Tile>>,
    ends: [u8; 2],
    draws: bool,
}

impl Count {
    fn players(&self) -> usize {
        self.places.len() - 1
    }

    /// Each tile of `seat` that fits, with its end.
    fn moves(&self, seat: usize) -> Vec<(Tile, u8)> {
        let ends = &self.ends[usize::from(self.ends[0] == self.ends[1])..];
        let all =
            self.places[seat].iter().flat_map(|&tile| ends.iter().map(move |&end| (tile, end)));
        all.filter(|&((a, b), end)| a == end || b == end).collect()
    }

    fn laying(&self, seat: usize, (tile, end): (Tile, u8)) -> Count {
        let mut next = self.clone();
        next.places[seat].retain(|&held| held != tile);
        next.ends[usize::from(self.ends[1] == end)] = tile.0 + tile.1 - end;
        next
    }

    /// The chances that seat 1 wins and that the game is blocked, with `seat` to play. Four play in
    /// pairs.
    fn chances(&self, seat: usize) -> [f64; 2] {
        let players = self.players();
        let (hands, dorme) = (&self.places[..players], &self.places[players]);
        let is_ours = |seat: usize| seat == 0 || (players, seat) == (4, 2);
        if let Some(out) = hands.iter().position(Vec::is_empty) {
            return [f64::from(is_ours(out)), 0.0];
        }
        let can_draw = self.draws && !dorme.is_empty();
        if !can_draw && (0..players).all(|seat| self.moves(seat).is_empty()) {
            let count = |hand: &Vec<Tile>| {
                let doubles = hand.iter().filter(|(a, b)| a == b).map(|tile| tile.0);
                (hand.iter().map(|(a, b)| a + b).sum::<u8>(), doubles.min().unwrap_or(7))
            };
            let least = hands.iter().map(count).min().unwrap();
            return [
                f64::from((0..players).any(|it| is_ours(it) && count(&hands[it]) == least)),
                1.0,
            ];
        }
        let drawing = |index: usize| {
            let mut next = self.clone();
            let tile = next.places[players].remove(index);
            next.places[seat].push(tile);
            next.chances(seat)
        };
        let next = (seat + 1) % players;
        mean(match &self.moves(seat)[..] {
            [] if can_draw => (0..dorme.len()).map(drawing).collect(),
            [] => vec![self.chances(next)],
            moves => moves.iter().map(|&laid| self.laying(seat, laid).chances(next)).collect(),
        })
    }
}

fn mean<const N: usize>(all: Vec<[f64; N]>) -> [f64; N] {
    std::array::from_fn(|index| all.iter().map(|one| one[index]).sum::<f64>() / all.len() as f64)
}

fn tiles(text: &str) -> Vec<Tile> {
    let halves = text.split(' ').map(|word| (word.as_bytes()[0] - b'0', word.as_bytes()[2] - b'0'));
    halves.collect()
}

#[test]
fn small_endgames_agree_with_a_plain_count_over_all_deals() {
    let line = "5/5 5/3 3/6 6/6 6/4 4/4 4/0 0/2 2/5 5/1 1/6 6/0 0/0 0/5 5/4 4/2 2/2 2/1";
    let unseen = tiles("6/5 6/2 4/3 3/3 3/0 3/2 1/1");
    for (flags, sizes, lacked) in [
        ("--teams --held 2,3,2", &[2, 3, 2, 0][..], 7),
        ("--teams --held 2,2,3 --lacks 2=6", &[2, 2, 3, 0], 6),
        ("--players 3 --hand-size 8 --held 2,1", &[2, 1, 4], 7),
        ("--players 2 --hand-size 12 --lacks 2=5", &[3, 4], 5),
        ("--players 2 --draw --held 4", &[4, 3], 7),
    ] {
        let mut deals = Vec::new();
        for code in 0..sizes.len().pow(7) {
            let mut places = vec![Vec::new(); sizes.len()];
            for (index, &tile) in (0..).zip(&unseen) {
                places[code / sizes.len().pow(index) % sizes.len()].push(tile);
            }
            let lacks = places[0].iter().all(|&(a, b)| a != lacked && b != lacked);
            if lacks && places.iter().map(Vec::len).eq(sizes.iter().copied()) {
                places.insert(0, tiles("4/1 3/1 1/0"));
                deals.push(Count { places, ends: [5, 1], draws: flags.contains("--draw") });
            }
        }
        let rows = advice(&format!(
            "{flags} --hand '4/1 3/1 1/0' --line '{line}' --strategy random -n 200k"
        ));
        assert_eq!(rows.len(), 3);
        for row in rows {
            let (end, other) = tiles(&row["option"])[0];
            let count = |deal: &Count| {
                let after = deal.laying(0, ((other.max(end), other.min(end)), end));
                let [win, blocked] = after.chances(1);
                [win, blocked, f64::from(after.moves(1).is_empty())]
            };
            let exact = mean(deals.iter().map(count).collect());
            for (column, exact) in ["win", "blocked", "next_passes"].into_iter().zip(exact) {
                let margin = 4.5 * (exact * (1.0 - exact) / 200_000.0).sqrt() + 1e-9;
                assert!(
                    (number(&row, column) - exact).abs() <= margin,
                    "{flags}: {exact}, {row:?}"
                );
            }
        }
    }
}

#[test]
fn a_line_is_read_as_people_type_it_and_every_strategy_plays_on_from_it() {
    let asked = |line: &str| {
        let question = format!("advise domino --teams --hand '5/5 5/3 5/2 4/0 2/1 1/0' {line}");
        Sandbox::new().csv(&format!("{question} --seed 1 -n 500"))
    };
    let plain = asked("--line '4/2 2/2 2/6 6/6 6/3 3/3' --held 6,5,5 --lacks 2=2,3");
    let loose = "--line '[3|3][6|3] 6-6, 6x2 2:2 2/4' --held '6 5 5' --lacks 2:2 --lacks '2 = 3'";
    assert_eq!(asked(loose), plain);
    for strategy in ["first", "casual", "search", "expert,random"] {
        let position = "--players 2 --draw --hand '5/3 4/0 1/0' --line '4/2 2/2 2/6 6/6 6/5 5/5 5/1 1/1 1/6 6/4 4/4 4/3' --held 2 --lacks 2=6";
        assert_eq!(advice(&format!("{position} --strategy {strategy} -n 2")).len(), 2);
    }
    let mut state = domino::start(&Rules::new(2, 7), 1, 2).unwrap();
    state.play(state.options()[0]).unwrap();
    let [moves, line] = both_ways(&state.view().unwrap());
    let says = |position: &str| {
        Sandbox::new().ok(&format!("advise domino --players 2 {position}")).contains("The order of")
    };
    assert_eq!([says(&moves), says(&line)], [false, true]);
}

#[test]
fn a_table_that_cannot_be_is_refused_with_its_cause() {
    let refused = |flags: &str, words: &[&str]| {
        let hand = "--hand '5/5 5/3 5/2 4/0 2/1 1/0'";
        Sandbox::new().fails(2, &format!("advise domino {hand} {flags}"), words);
    };
    let line = |flags: &str, words: &[&str]| {
        refused(&format!("--line '4/2 2/2 2/6 6/6 6/3 3/3' {flags}"), words);
    };
    refused("--line '4/2 2/2 6/6 6/3'", &["6/6 does not join the 2 of 2/2"]);
    refused("--line '6/5 6/4 6/3'", &["6/3 does not join the 4 of 6/4"]);
    refused("--line '4/2 2/2 2/4'", &["repeats the tile 4/2"]);
    refused("--line '6/6 6/5 5/3'", &["both have 5/3"]);
    refused("--line '6/6 pass 6/3'", &["--lacks", "--moves"]);
    refused("--line ''", &["no tiles"]);
    refused("--line 6/6 --hand-size 5", &["no game has 1 tile", "6 in your --hand"]);
    refused("--moves 6/6 --held 7,7,7", &["--held needs --line"]);
    line("", &["give --held", "2, 3 and 4"]);
    line("--held 6,5,4", &["6 + 6 + 6 + 5 + 4 = 27", "28"]);
    line("--held 6,6,5", &["= 29", "28"]);
    line("--held 6,5,5,6", &["one count for each other seat"]);
    line("--held 8,4,4", &["seat 2 cannot hold 8"]);
    line("--held 7,0,7", &["seat 3", "already over"]);
    line("--players 3 --draw --held 9,1", &["= 22", "at least 23"]);
    line("--held 6,5,5 --lacks 1=2", &["you are seat 1"]);
    line("--held 6,5,5 --lacks 2=7", &["0 to 6"]);
    line("--held 6,5,5 --lacks 2=0,1,4", &["seat 2 holds 6 tiles", "all but 2"]);
    line("--held 6,5,5 --lacks 2=6 --lacks 3=6 --lacks 4=6", &["no deal fits --lacks"]);
    line("--held 6,5,5 --moves 6/6", &["not both"]);
    line("--held 6,5,5 --seat 2", &["you are seat 1"]);
}

#[test]
fn moves_that_look_like_a_line_point_to_it() {
    let asked = "advise domino --hand '5/5 5/3 5/2 4/0 2/1 1/0' --moves '4/2 2/2 2/6 6/6 6/3 3/3'";
    Sandbox::new().fails(2, asked, &["--line"]);
    assert!(Sandbox::new().ok(&format!("{asked} --opening any -n 9")).contains("--line"));
    let out_of_line = "advise domino --hand 5/5 --moves '6/6 6/3 6/2 3/3'";
    assert!(!Sandbox::new().run(out_of_line).stderr.contains("--line"));
}
