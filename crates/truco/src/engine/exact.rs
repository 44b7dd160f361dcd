//! Counts every ordered deal, without playing 94 billion of them.
//!
//! Deterministic strategies only ever compare strengths. So a hand depends on the *pattern* of its
//! six cards alone: their order, with ties, and which are manilhas (trumps). There are a few
//! thousand patterns. One deal of each is played, and counts for all the deals that share it.

use rustc_hash::{FxBuildHasher, FxHashMap};
use simstats_core::{
    Bits, Confidence, Dice, Filtered, Game, GroupCounts, Key, Report, Result, Selection, Table,
    require,
};

use crate::engine::{Truco, facts};
use crate::players::{Simple, Strategy};
use crate::rules::{Card, HAND_SIZE, MAX_SLOTS, RANKS, Ranking, Slot, WEAKEST_MANILHA};

const SLOTS: usize = 2 * HAND_SIZE;

/// The order by strength of the cards of a partial deal. The deal's six card positions, or *slots*,
/// are filled from the weakest cards up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Pattern {
    /// A bit for each of the six card positions that already has its card.
    filled: u8,
    /// The order of the cards by strength. Each strength that is dealt appends a 6-bit mask of the
    /// positions that got it.
    order: u64,
    manilhas_of_seat_1: u8,
    /// Four bits for each card: as much of its strength as `--where` and `--by` need to know.
    classes: u32,
}

/// The deals of one pattern: how many there are, and one of them.
#[derive(Clone, Copy)]
struct Deals {
    count: u64,
    example: [Card; MAX_SLOTS],
}

impl Truco {
    /// Counts every ordered deal, vira included, instead of sampling. This needs two players,
    /// single hands, and built-in strategies that use no randomness.
    ///
    /// ```
    /// use simstats::truco::{Rules, Truco};
    ///
    /// let draw = Truco::new(Rules::new(2), &["dealt".parse()?])?.exact()?.row("draw", "all").unwrap();
    /// assert_eq!(draw.count * 1_087_541, draw.trials * 360);
    /// # Ok::<(), simstats::Error>(())
    /// ```
    pub fn exact(&self) -> Result<Report> {
        count_deals(&Filtered::new(self.clone(), Selection::default()))
    }

    /// Refuses rules or players for which the deals cannot be counted exactly.
    fn check_exact(&self) -> Result {
        let (players, is_match) = (self.rules.players, self.rules.is_match);
        require!(!is_match, "{--exact} counts single hands, so it cannot be used with {--match}");
        require!(players == 2, "{--exact} needs {--players 2}, not {players}");
        for player in &self.players {
            require!(
                player.simple().is_some_and(|simple| simple != Simple::Random),
                "{--exact} cannot count {--strategy} {name}; leave {--exact} out, or use dealt, strongest, thrifty or reckless",
                name = player.name()
            );
        }
        Ok(())
    }

    /// One card of each rank that can be the vira (the turned card), and how many cards it stands
    /// for.
    fn viras(&self) -> Vec<(Option<Card>, u64)> {
        match self.dealer.slots[0] {
            Slot::Unused => vec![(None, 1)],
            Slot::Given(vira) => vec![(Some(vira), 1)],
            Slot::Drawn => (self.dealer.deck.chunk_by(|a, b| a.rank() == b.rank()))
                .map(|cards| (Some(cards[0]), cards.len() as u64))
                .collect(),
        }
    }
}

/// Counts every deal as [`Truco::exact`] does, applying the `--where` condition and the `--by`
/// groups of `game`.
pub fn count_deals(game: &Filtered<Truco>) -> Result<Report> {
    let table = &game.table;
    table.check_exact()?;
    let mut counts = GroupCounts::new(table.outcome_bytes());
    let mut all_deals = 0;
    // The strategies that are allowed here use no random numbers, so any seed will do.
    let dice = &mut Dice::new(Key::of_games(0), 1);
    for (vira, alike) in table.viras() {
        // Deals with the same pattern also agree on `--where` and `--by`, so one example decides.
        for deals in patterns(game, vira).into_values() {
            let played = &table.play_dealt(table.dealer.arrange(&deals.example), dice)?;
            all_deals += alike * deals.count;
            if let Some(group) = game.group_of(played) {
                counts.add(group, table.outcome(played), alike * deals.count);
            }
        }
    }
    let tally = game.tally_of_singles(&counts, all_deals);
    Ok(Report { setup: game.setup(), span: None, tally, confidence: Confidence::default() })
}

/// Every pattern (order by strength) of the six cards under `vira`, with its number of deals. They
/// are found by dynamic programming over the strengths.
fn patterns(game: &Filtered<Truco>, vira: Option<Card>) -> FxHashMap<Pattern, Deals> {
    let Truco { rules, dealer, .. } = &game.table;
    let (ranking, slots) = (Ranking::under(vira, rules.house.deck), &dealer.slots[1..]);
    let mut example = dealer.given_in_slots;
    example[0] = vira.unwrap_or(example[0]);
    let mut drawn = 0;
    let mut given_by_strength = [0; RANKS.len() + 5];
    for (index, slot) in slots.iter().enumerate() {
        if let Slot::Given(card) = *slot {
            given_by_strength[usize::from(ranking.strength(card))] |= 1 << index;
        } else {
            drawn |= 1 << index;
        }
    }
    let empty = (Pattern::default(), Deals { count: 1, example });
    let mut patterns = FxHashMap::from_iter([empty]);
    for (strength, given) in (0..).zip(given_by_strength) {
        let is_left = |card: &Card| ranking.strength(*card) == strength && Some(*card) != vira;
        let cards: Vec<Card> = dealer.deck.iter().copied().filter(is_left).collect();
        let mut next = FxHashMap::with_capacity_and_hasher(patterns.len(), FxBuildHasher);
        for (pattern, deals) in patterns {
            for chosen in subsets(drawn & !pattern.filled) {
                let Some(deals) = deals.filling(chosen, &cards) else { continue };
                let alike = next.entry(pattern.step_up(game, chosen | given, strength));
                alike.or_insert(Deals { count: 0, ..deals }).count += deals.count;
            }
        }
        patterns = next;
    }
    patterns.retain(|pattern, _| pattern.filled.count_ones() as usize == SLOTS);
    patterns
}

impl Pattern {
    /// This pattern after the card positions in the bitmask `slots` get cards of `strength`, the
    /// next one up.
    fn step_up(mut self, game: &Filtered<Truco>, slots: u8, strength: u8) -> Pattern {
        let Filtered { selection, keys, .. } = game;
        for slot in Bits(slots.into()) {
            let seat = slot / HAND_SIZE;
            let above = (self.filled >> (HAND_SIZE * seat) & 0b111).count_ones() as usize;
            let class = match keys.iter().position(|&key| key == facts::Key::Card { seat, above }) {
                _ if strength >= WEAKEST_MANILHA && !keys.is_empty() => strength.into(),
                Some(index) => selection.class(index, u16::from(strength) - 1),
                None => 0,
            };
            self.filled |= 1 << slot;
            self.classes |= u32::from(class) << (4 * slot);
            self.manilhas_of_seat_1 += u8::from(seat == 0 && strength >= WEAKEST_MANILHA);
        }
        self.order = if slots == 0 { self.order } else { self.order << SLOTS | u64::from(slots) };
        self
    }
}

impl Deals {
    /// Fills the card positions in the bitmask `slots` from the equally strong `cards`, and
    /// multiplies the count of deals by the ways to do so. `None` if there are too few cards.
    fn filling(mut self, slots: u8, cards: &[Card]) -> Option<Deals> {
        for (used, slot) in Bits(slots.into()).enumerate() {
            self.example[1 + slot] = *cards.get(used)?;
            self.count *= (cards.len() - used) as u64;
        }
        Some(self)
    }
}

/// Every subset of the bits of `set`, the empty one included.
fn subsets(set: u8) -> impl Iterator<Item = u8> {
    std::iter::successors(Some(set), move |&subset| Some(subset.checked_sub(1)? & set))
}
