//! Advice for domino: ranking the moves, and describing the position. docs/advice.md has the
//! method.

#[cfg(test)]
mod tests;
mod transcript;

use simstats_core::{
    Block, Evaluation, HolderChances, MAX_PLAYERS, Method, Noun, ObservedGame, Pool, Result,
    SearchBudget, Seat, TextTable, fixed, join, list, tr,
};
use simstats_domino::output::title_of;
use simstats_domino::players::{Player, Strategy};
use simstats_domino::rules::{Action, Hand, Observed, Opening, Tile, VALUES, View, laid_out};
use simstats_domino::search::Search;
pub use transcript::*;

use crate::advice::{Advice, Analyst, Observer, reasons, seated};

/// The fewest moves, all on one end, that suggest that the user copied the table as it lies.
const SUSPECT_LINE: usize = 4;

/// The advice for the seat that is to play, in a game whose moves or whose line the user wrote out.
pub fn advise(game: &TypedGame, players: &[Player], budget: &SearchBudget) -> Result<Advice> {
    let transcript = game.for_advice()?;
    let observed = &transcript.observed;
    let analyst = DominoAnalyst::new(observed, players, None, budget.pool)?;
    let mut advice = analyst.advice(observed, budget)?;
    advice.strategies.truncate(players.len().max(1));
    if game.line.is_some() && advice.appraisal.method != Method::NothingHidden {
        advice.remarks.push(tr!(
            "All deals that fit the line count alike. The order of the moves, in {--moves}, would tell more about the other hands."
        ));
    } else if observed.view().opening() == Opening::Any && game.joined_moves() >= SUSPECT_LINE {
        advice.remarks.push(tr!(
            "Every move went on the same end. If that is just how the tiles lie, give them as {--line}."
        ));
    }
    Ok(Advice { title: title_of(&game.rules), ..advice })
}

/// Ranks domino moves by playing sampled deals to the end.
pub struct DominoAnalyst {
    /// The strategy of each seat, starting with the seat that opened the game.
    players: Vec<Player>,
}

impl Analyst for DominoAnalyst {
    type Observed = Observed;
    type Player = Player;

    fn new(seen: &Observed, players: &[Player], _: Option<Self>, _: &Pool) -> Result<Self> {
        Ok(DominoAnalyst { players: seated(players, seen.view().terms.players)? })
    }

    fn appraise(&self, observed: &Observed, budget: &SearchBudget) -> Result<Evaluation> {
        Search::new(observed, &self.players, budget)?.appraise(&observed.actions())
    }

    fn advice(&self, observed: &Observed, budget: &SearchBudget) -> Result<Advice> {
        let view = &observed.view();
        let appraisal = self.appraise(observed, budget)?;
        Ok(Advice {
            // The title needs the rules, so `advise` adds it. The web page shows no title.
            title: String::new(),
            names: observed.actions().into_iter().map(|option| observed.named(option)).collect(),
            seed: budget.seed,
            strategies: self.players.iter().map(|player| player.name().into()).collect(),
            score: view.scoring().map(|_| view.score()),
            // The position shows where the rules allow a tile to be, not where the others' play
            // makes it likely.
            position: vec![Block::Table(position(view, &observed.hidden()?.sampler.holders()))],
            wins: tr!("Wins the game"),
            reasons: reasons::of_domino(view, &observed.actions(), &appraisal),
            remarks: Vec::new(),
            unseen: Block::Table(suits(view, &appraisal.holders)),
            players: view.terms.players,
            pack: "dorme",
            spelled: |tile| Action::Open(Tile::at(tile.into())).spelled(),
            appraisal,
        })
    }

    fn value(&self, observed: &Observed, budget: &SearchBudget) -> Result<f64> {
        Search::new(observed, &self.players, budget)?.value()
    }
}

/// A text table of the position as it was parsed: the line of tiles, its open ends and what is
/// known of each hand.
fn position(view: &View, holders: &HolderChances) -> TextTable {
    let line = Vec::from(laid_out(view));
    let line = join(line.iter().map(|[a, b]| format!("{a}/{b}")), " ");
    let mut table = TextTable::of_facts(match view.ends() {
        Some([low, high]) => vec![[tr!("Line"), line], [tr!("Ends"), tr!("{low} and {high}")]],
        None => vec![[tr!("Line"), tr!("empty")]],
    });
    let shows = |tiles: Hand, value| !tiles.showing(value).is_empty();
    for seat in view.seats() {
        let tiles = Noun::TILE.counted(view.tiles_held(seat) as u64);
        let mut facts = match seat {
            _ if seat == view.seat() => tr!("you, to play, with {hand}", hand = view.hand()),
            _ if Some(seat) == view.partner() => tr!("your partner, with {tiles}"),
            _ => tiles,
        };
        // The pip values that some unseen tile shows, but that this seat cannot hold.
        let possible = possible_tiles(holders, seat);
        let is_lacking = |&value: &u8| shows(view.unseen(), value) && !shows(possible, value);
        let lacks = Vec::from_iter((0..VALUES).filter(is_lacking));
        if seat != view.seat() && !lacks.is_empty() {
            facts += &tr!("; has no {values}", values = list(lacks, "or"));
        }
        table.row([tr!("Seat {seat}"), facts]);
    }
    if view.draw().is_some() {
        let tiles = Noun::TILE.counted(view.left_to_draw() as u64);
        table.row([tr!("Dorme"), tr!("{tiles} left to draw")]);
    }
    table
}

/// The tiles that `seat` has any chance of holding.
fn possible_tiles(holders: &HolderChances, seat: Seat) -> Hand {
    let possible = holders.iter().filter(|(_, chances)| chances[seat.index()] > 0.0);
    possible.map(|&(tile, _)| Tile::at(tile.into())).collect()
}

/// A text table of how many unseen tiles show each pip value, and how many of those each seat and
/// the dorme (the boneyard) hold on average.
fn suits(view: &View, holders: &HolderChances) -> TextTable {
    let values = (0..VALUES).map(|value| value.to_string());
    let mut table = TextTable::of_figures(tr!("Unseen tiles with a"), values);
    let mut row = |label: String, cell: &dyn Fn(u8) -> String| {
        table.row([label].into_iter().chain((0..VALUES).map(cell)));
    };
    let expected = |holder: usize, value: u8| {
        let suit = Hand::ALL.showing(value);
        let showing = holders.iter().filter(|&&(tile, _)| suit.contains(Tile::at(tile.into())));
        let sum: f64 = showing.map(|(_, chances)| chances[holder]).sum();
        if sum > 0.0 { fixed(sum, 1) } else { "-".into() }
    };
    row(tr!("In all"), &|value| view.unseen().showing(value).len().to_string());
    for seat in view.seats().filter(|&seat| seat != view.seat()) {
        row(tr!("Seat {seat}, on average"), &|value| expected(seat.index(), value));
    }
    if holders.iter().any(|(_, chances)| chances[MAX_PLAYERS] > 0.0) {
        row(tr!("Dorme, on average"), &|value| expected(MAX_PLAYERS, value));
    }
    table
}
