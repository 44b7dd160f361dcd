//! Turns a command's flags into the games that it plays: one, or those of a sweep.

use super::bots::Bots;
use super::flags::values::Sizes;
use super::flags::{
    AdviseFlags, Command, CompareFlags, DominoFlags, DominoTable, SolveFlags, TrucoFlags,
    TrucoTable,
};
use super::sweep::{Candidate, Seated, seat_all};
use crate::domino::{self, Domino};
use crate::error::require;
use crate::game::matches::Score;
use crate::game::refusal::Refusal;
use crate::language::tr;
use crate::text::join;
use crate::truco::{self, Truco};
use crate::{Comparison, Error, Game};

pub(crate) fn domino(flags: &DominoFlags, bots: &Bots) -> Result<Seated<Domino>, Error> {
    let players = bots.players(&flags.strategy, domino::Player::new)?;
    seat_all(domino_tables(&flags.table, flags.game.score), |rules| {
        let rules = domino::Rules { hands: flags.hand.clone(), ..rules };
        Domino::seated(rules, &players)
    })
}

pub(crate) fn truco(flags: &TrucoFlags, bots: &Bots) -> Result<Seated<Truco>, Error> {
    let players = bots.players(&flags.strategy, truco::Player::new)?;
    let hands = flags.hand.iter().map(|text| cards(&flags.table, "hand", text));
    let hands: Vec<truco::Hand> = hands.collect::<Result<_, Error>>()?;
    seat_all(truco_tables(&flags.table, flags.game.score)?, |rules| {
        let rules = truco::Rules { hands: hands.clone(), ..rules };
        Truco::seated(rules, &players)
    })
}

pub(crate) fn comparisons(flags: &CompareFlags, bots: &Bots) -> Result<Seated<Comparison>, Error> {
    match flags {
        CompareFlags::Domino { strategies, table, start, .. } => {
            let strategies = &bots.players(strategies, domino::Player::new)?;
            check_names(&strategies.iter().map(domino::Strategy::name).collect::<Vec<_>>())?;
            every_pairing(
                domino_tables(table, start.score),
                strategies,
                start.until_decided,
                domino::paired,
            )
        }
        CompareFlags::Truco { strategies, table, start, .. } => {
            let strategies = &bots.players(strategies, truco::Player::new)?;
            check_names(&strategies.iter().map(truco::Strategy::name).collect::<Vec<_>>())?;
            every_pairing(
                truco_tables(table, start.score)?,
                strategies,
                start.until_decided,
                truco::paired,
            )
        }
    }
}

/// The table of a command that has no sweep. Its rules are not checked yet.
pub(crate) fn one_domino_table(
    flags: &DominoTable,
    score: Option<Score>,
) -> Result<domino::Rules, Error> {
    only(domino_tables(flags, score))
}

pub(crate) fn one_truco_table(
    flags: &TrucoTable,
    score: Option<Score>,
) -> Result<truco::Rules, Error> {
    only(truco_tables(flags, score)?)
}

pub(crate) fn domino_referee(
    flags: &DominoTable,
) -> Result<domino::analysis::referee::DominoReferee, Error> {
    let rules = one_domino_table(flags, None)?;
    let (players, hand_size) = (
        flags.players.as_ref().map(|_| rules.players),
        flags.hand_size.as_ref().map(|_| rules.hand_size),
    );
    Ok(domino::analysis::referee::DominoReferee {
        rules,
        players,
        hand_size,
        teams: flags.teams,
        blocked: flags.blocked,
    })
}

pub(crate) fn truco_referee(
    flags: &TrucoTable,
) -> Result<truco::analysis::referee::TrucoReferee, Error> {
    let (rules, suits) = (one_truco_table(flags, None)?, flags.suits.unwrap_or_default());
    Ok(truco::analysis::referee::TrucoReferee { rules, suits, shows_vira: false })
}

pub(crate) fn cards(table: &TrucoTable, flag: &str, text: &str) -> Result<truco::Hand, Error> {
    value_of(flag, text, table.suits.unwrap_or_default().hand(text))
}

/// What is worth saying of how the cards were typed.
pub(crate) fn notes(command: &Command) -> Vec<String> {
    let is_given = |hand: &&String| !hand.trim().eq_ignore_ascii_case("any");
    let (table, typed): (_, Vec<&String>) = match command {
        Command::Truco(flags) => (&flags.table, flags.hand.iter().filter(is_given).collect()),
        Command::Solve(SolveFlags::Truco { table, hand, .. }) => (table, hand.iter().collect()),
        Command::Advise(AdviseFlags::Truco { table, hand, partner, position, .. }) => {
            (table, [hand, &position.moves].into_iter().chain(partner).collect())
        }
        _ => return Vec::new(),
    };
    let mut notes = Vec::new();
    if table.suits.is_none()
        && truco::Suits::are_in_doubt(&join(typed.into_iter().chain(&table.vira), " "))
    {
        notes.push(tr!(
            "Note: c is read as copas (♥). If you mean clubs (♣), add {--suits english}."
        ));
    }
    if let Command::Truco(TrucoFlags { hand, strategy, .. }) = command
        && hand
            .iter()
            .zip(strategy.iter().cycle())
            .any(|(hand, name)| is_given(&hand) && name.trim().eq_ignore_ascii_case("dealt"))
    {
        notes.push(tr!("Note: the strategy dealt plays the cards in the order given. For sensible play, add {--strategy thrifty}."));
    }
    notes
}

fn only<R>(mut tables: Vec<Candidate<R>>) -> Result<R, Error> {
    require!(
        tables.len() == 1,
        "this command has no sweep; give {--players} and {--hand-size} one value each"
    );
    Ok(tables.remove(0).rules)
}

fn check_names(names: &[&str]) -> Result<(), Error> {
    require!(
        names.len() >= 2,
        "compare needs two strategies or more, not just {name}",
        name = names.join(" ")
    );
    for (index, name) in names.iter().enumerate() {
        require!(
            names.len() == 2 || !names[..index].contains(name),
            "{name} is named twice; in a ranking, name each strategy once",
            name
        );
    }
    Ok(())
}

fn every_pairing<R: Clone, P: Clone>(
    tables: Vec<Candidate<R>>,
    players: &[P],
    until_decided: bool,
    pair: fn(R, P, P) -> Result<Comparison, Refusal>,
) -> Result<Seated<Comparison>, Error> {
    let Seated { games, skipped } = seat_all(tables, |rules| {
        let mut pairings = Vec::new();
        for (index, first) in players.iter().enumerate() {
            for second in &players[index + 1..] {
                pairings.push(
                    pair(rules.clone(), first.clone(), second.clone())?
                        .sequential_if(until_decided),
                );
            }
        }
        Ok(pairings)
    })?;
    let mut games: Vec<Comparison> = games.into_iter().flatten().collect();
    // Reports list their setups in one order, so that a merged one equals a single run's.
    games.sort_by_cached_key(Game::setup);
    Ok(Seated { games, skipped })
}

fn domino_tables(flags: &DominoTable, score: Option<Score>) -> Vec<Candidate<domino::Rules>> {
    let usual = flags.scoring.map_or_else(|| domino::Rules::new(4, 7), domino::Rules::of_match);
    let sizes = |given: &Option<Sizes>, usual| given.clone().map_or(vec![usual], |sizes| sizes.0);
    let mut tables = Vec::new();
    for players in sizes(&flags.players, usual.players) {
        for hand_size in sizes(&flags.hand_size, usual.hand_size) {
            let rules = domino_rules(flags, players, hand_size, score);
            tables.push(Candidate { players, hand_size: Some(hand_size), rules });
        }
    }
    tables
}

fn domino_rules(
    flags: &DominoTable,
    players: usize,
    hand_size: usize,
    score: Option<Score>,
) -> domino::Rules {
    let DominoTable { draw, reserve, redeal, target, .. } = *flags;
    let (scoring, opening) = (flags.scoring, flags.opening.unwrap_or_default());
    let rules = domino::Rules {
        scoring,
        opening,
        draw,
        reserve,
        redeal,
        target,
        score,
        ..domino::Rules::new(players, hand_size)
    };
    rules.at_table(players, hand_size, flags.teams, flags.blocked)
}

fn truco_tables(
    flags: &TrucoTable,
    score: Option<Score>,
) -> Result<Vec<Candidate<truco::Rules>>, Error> {
    let TrucoTable { variant, is_match, deck, after_tie, all_tied, iron, .. } = *flags;
    let house = truco::House { deck, after_tie, all_tied, iron };
    let suits = flags.suits.unwrap_or_default();
    let vira =
        flags.vira.as_ref().map(|text| value_of("vira", text, suits.card(text))).transpose()?;
    let table = |&players: &usize| {
        let rules =
            truco::Rules { variant, house, vira, is_match, score, ..truco::Rules::new(players) };
        Candidate { players, hand_size: None, rules }
    };
    Ok(flags.players.0.iter().map(table).collect())
}

/// Cards are read after the other flags, since `--suits` may come later on the line.
fn value_of<T>(flag: &str, text: &str, read: Result<T, Error>) -> Result<T, Error> {
    let complaint = |error| {
        tr!(
            "invalid value '{text}' for {field}: {error}",
            text,
            field = format!("'{}'", crate::language::Field(flag)),
            error
        )
    };
    read.map_err(|error| Error::Invalid(join(complaint(error).split_whitespace(), " ")))
}
