//! The `Table` trait: domino or truco, set up with its rules and each seat's strategy.
//!
//! The scalar engine defines the result, and a SIMD kernel gives the same bytes faster. The
//! provided methods use the kernel wherever there is one.

use crate::*;

/// The most games that a kernel counts at once. No counter can overflow in so few.
const COUNTED_BLOCK: u64 = 1 << 30;

/// The games that a kernel is asked to play, and the facts to work out besides their outcomes.
pub struct Asked<'a, T: Table> {
    pub block: &'a Games,
    /// The facts that get a column each.
    pub keys: &'a [T::Key],
    /// The facts that end each row of the log, or `None` if no log is written.
    pub logged: Option<&'a [T::Key]>,
}

pub trait Table: Game + Clone + Send + 'static {
    /// The identifier by which the engines compute a fact, such as `doubles_1`.
    type Key: Copy + Send + Sync;
    /// A finished game, or a hand of a match.
    type Played;

    /// The facts of a single game, or of a hand of a match.
    fn facts(&self) -> Catalog<Self::Key>;

    /// The facts that `--where` and `--by` may name: those of a whole match if matches are played,
    /// and otherwise those of a single game.
    fn queryable(&self) -> Facts;

    /// The format of the table's matches, or `None` if it plays single games.
    fn match_format(&self) -> Option<MatchFormat>;

    // Constructors of the simulations. Generic code is compiled in the crate that instantiates it,
    // so each game's crate implements these, and the hot loops get that crate's optimisation level.

    fn filtered(game: Filtered<Self>) -> Box<dyn Simulation>;

    /// A comparison of two strategies. `seatings` has the first strategy on seat 1's side, and then
    /// on the other side.
    fn paired(seatings: [Self; 2], is_sequential: bool) -> Box<dyn Simulation>;

    // The scalar engine.

    /// Deals and plays one game.
    fn played(&self, dice: &mut Dice) -> Result<Self::Played>;

    /// Plays match `number`. After each hand, `watch` gets the match's state, the finished hand and
    /// the points won in it.
    fn watch_match(
        &self,
        seed: u64,
        number: u64,
        watch: impl FnMut(&MatchState, &Self::Played, Pay),
    ) -> Result<MatchState>;

    /// The value of one fact in a finished game.
    fn value(&self, played: &Self::Played, key: Self::Key) -> u8;

    /// Packs a finished game into the bytes that a report counts.
    fn outcome(&self, played: &Self::Played) -> [u8; MAX_BYTES];

    /// Plays a game and returns only its packed outcome. An implementation may override this to
    /// skip work that the outcome does not need.
    #[inline(always)]
    fn play_outcome(&self, dice: &mut Dice) -> Result<[u8; MAX_BYTES]> {
        Ok(self.outcome(&self.played(dice)?))
    }

    // The SIMD kernel. Each method returns `None` if no kernel can play these games.

    fn has_kernel(&self) -> bool;

    /// Plays a block. Single games give a column for each byte of the packed outcome, and then for
    /// each of the `asked` keys. Matches give the columns of their [`summaries`](crate::summaries).
    fn kernel_output(&self, asked: Asked<Self>, sinks: Sinks) -> Option<ByteColumns>;

    fn kernel_finishes(&self, block: &Games, take: impl FnMut(MatchResult)) -> Option<()>;

    // The counts.

    /// The number of bytes in a game's packed outcome under these rules.
    fn outcome_bytes(&self) -> usize;

    /// The report's rows, from the histograms of the outcome bytes.
    fn tally_of(&self, histograms: &Histograms) -> Tally;

    /// The winners of a single game, from the first byte of its outcome.
    fn winners(&self, first_byte: u8) -> Seats;

    // The log.

    /// The names of the log's columns, from `game_number` on.
    fn log_header(&self) -> Vec<String>;

    fn usual_row_bytes(&self) -> u64;

    /// Writes the fields of a log row that are specific to domino or truco.
    fn write_fields(&self, played: &Self::Played, row: &mut RowWriter);

    // The replay.

    /// A finished game, or a hand of a match, told move by move for people.
    fn narration(&self, played: &Self::Played) -> Vec<Block>;

    /// The points of a hand of a match in words, perhaps with the reason for them.
    fn payment(&self, _: &Self::Played, pay: Pay) -> String {
        Noun::POINT.counted(pay.points().into())
    }

    /// Game or match `number` of `seed`, played again and told for people. The first block starts a
    /// new paragraph.
    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>> {
        let Some(MatchFormat { players, .. }) = self.match_format() else {
            let played = self.played(&mut Dice::new(Key::of_games(seed), number))?;
            return Ok([Block::Gap].into_iter().chain(self.narration(&played)).collect());
        };
        let mut blocks = Vec::new();
        let race = self.watch_match(seed, number, |race, hand, pay| {
            let (pay, [a, b]) = (self.payment(hand, pay), race.score);
            blocks.push(Block::Heading(tr!("--- Hand {number} ---", number = race.hands_played)));
            blocks.extend(self.narration(hand));
            blocks.push(Block::Sentence(tr!("That pays {pay}. The score is {a} to {b}.")));
        })?;
        let (high, low) = (race.score[0].max(race.score[1]), race.score[0].min(race.score[1]));
        let winners = Seats::of_side(race.finish().winner, players).doing(Verb::WIN);
        let hands = Noun::HAND.counted(race.hands_played);
        let sentence = tr!("{winners} the match by {high} to {low}, after {hands}.");
        blocks.extend([Block::Gap, Block::Sentence(sentence)]);
        Ok(blocks)
    }

    // On either engine.

    /// The columns of [`Table::kernel_output`], from the scalar engine if no kernel plays.
    fn columns(&self, block: &Games, keys: &[Self::Key]) -> Result<ByteColumns> {
        let asked = Asked { block, keys, logged: None };
        if let Some(columns) = self.kernel_output(asked, Sinks::default()) {
            return Ok(columns);
        }
        let bytes = self.outcome_bytes();
        let mut columns = vec![vec![0; block.count() as usize]; bytes + keys.len()];
        let (outcomes, facts) = columns.split_at_mut(bytes);
        for (index, mut dice) in block.dice().enumerate() {
            let outcome = if keys.is_empty() {
                self.play_outcome(&mut dice)?
            } else {
                let played = self.played(&mut dice)?;
                for (column, &key) in facts.iter_mut().zip(keys) {
                    column[index] = self.value(&played, key);
                }
                self.outcome(&played)
            };
            outcomes.iter_mut().zip(outcome).for_each(|(column, byte)| column[index] = byte);
        }
        Ok(columns)
    }

    /// Plays matches, and passes each result to `take` in order.
    fn each_finish(&self, games: &Games, mut take: impl FnMut(MatchResult)) -> Result {
        for block in games.blocks() {
            if self.kernel_finishes(&block, &mut take).is_none() {
                for number in block.numbers {
                    take(self.watch_match(games.seed, number, |_, _, _| {})?.finish());
                }
            }
        }
        Ok(())
    }

    /// Plays and counts `games`. This is the shared implementation of [`Game::tally`].
    fn count(&self, games: &Games) -> Result<Tally> {
        if let Some(terms) = self.match_format() {
            let mut counts = MatchCounts::default();
            self.each_finish(
                games,
                #[inline(always)]
                |finish| counts.add(finish),
            )?;
            return Ok(terms.tally(&counts));
        }
        let mut histograms = [[0; 256]; MAX_BYTES];
        for block in games.blocks_of(COUNTED_BLOCK) {
            let counter = |_| ByteCounter::new(block.count());
            let mut counters = Vec::from_iter((0..self.outcome_bytes()).map(counter));
            let sinks = Sinks { counters: &mut counters, log: None };
            if self.kernel_output(Asked { block: &block, keys: &[], logged: None }, sinks).is_none()
            {
                for mut dice in block.dice() {
                    let outcome = self.play_outcome(&mut dice)?;
                    counters.iter_mut().zip(outcome).for_each(|(it, byte)| it.add(&[byte]));
                }
            }
            counters.into_iter().zip(&mut histograms).for_each(|(it, sums)| it.add_to(sums));
        }
        Ok(self.tally_of(&histograms))
    }
}

/// The facts that `--where` and `--by` may name: a match's if `is_match`, and otherwise those
/// `of_hand`. The names of the other set are remembered, so that an error can say why they do not
/// apply.
pub fn queryable(of_hand: Facts, matches: MatchFormat, is_match: bool) -> Facts {
    let of_match = matches.facts().facts;
    let (mut facts, other, absence) = match is_match {
        true => (of_match, of_hand, Absence::OfOneHand),
        false => (of_hand, of_match, Absence::Needs("match")),
    };
    facts.absent.extend(other.all.iter().map(|fact| (fact.family.name, absence)));
    facts.absent.extend(other.absent.iter().map(|&(name, _)| (name, absence)));
    facts
}
