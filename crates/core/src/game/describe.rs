//! The captions and sentences that both games use for winners, matches and comparisons.

use crate::*;

#[doc(hidden)]
impl Setup {
    /// The titles and labels for this setup's report. A game that a library user wrote gets generic
    /// ones, made from the metric names in `tally`.
    pub fn describe(&self, tally: &Tally) -> Description {
        let Some(kind) = self.kind else { return Description::neutral(self, tally) };
        match self.named_facts() {
            Some(facts) => as_selected(self, (kind.describe)(self), &facts),
            None => (kind.describe)(self),
        }
    }

    /// The game, its number of players, its hand size and its rules, in words.
    pub fn title(&self) -> String {
        title(&self.describe(&Tally::new()), &[self.players], &[self.hand_size])
    }

    /// The rows that a saved report of this setup must hold, or `None` for a game that a library
    /// user wrote.
    #[cfg(feature = "requests")]
    pub(crate) fn layout(&self) -> Result<Option<Schema>, String> {
        let Setup { game, players, hand_size, kind: Some(kind), .. } = self else {
            return Ok(None);
        };
        let layout = (kind.layout)(self)
            .ok_or(tr!("{game} has no table of {players} players with {hand_size} pieces each"))?;
        if let Some(facts) = self.named_facts() {
            return Ok(Some(Schema { is_selected: true, by: split_by(self, &facts)?, ..layout }));
        }
        Ok(Some(if self.has(COMPARE) { Schema::of_comparison() } else { layout }))
    }

    /// The facts that `--where` and `--by` can name in this game, each with the values that it can
    /// have under any rules. `None` if the setup uses neither.
    fn named_facts(&self) -> Option<Facts> {
        let mut facts = (self.kind.filter(|_| self.has(WHERE) || self.has(BY))?.facts)(self);
        facts.all.iter_mut().for_each(|fact| fact.possible = fact.family.kind.values());
        Some(facts)
    }
}

pub fn who_wins(title: &'static str, in_pairs: bool) -> Caption {
    let pairs = Labels::Sides(["Seats 1 and 3", "Seats 2 and 4"]);
    let labels = if in_pairs { pairs } else { Labels::Seats };
    Caption::new("win", title, "Seat").labels(labels).with_zeros()
}

pub fn seat_1_wins() -> Headline {
    Headline::new("seat_1_wins", "Seat 1 wins", "win", "1")
}

/// Labels two captions with counts of `piece`, such as "2 doubles": how often seat 1 `held` each
/// number of them, and how often it `wins` with that number.
pub fn holdings(held: Caption, wins: Caption, piece: Noun) -> [Caption; 2] {
    [held, wins.with_zeros()]
        .map(|caption| caption.labels(Labels::Counting(piece)).shown(Visibility::IfVaried))
}

/// The seat number in an option's name: 2 for `hand2`, which sets the pieces dealt to seat 2.
pub fn seat_given(option: &str) -> Option<u8> {
    option.strip_prefix("hand")?.parse().ok()
}

/// Adapts a description of single games to a `setup` that plays matches or compares strategies.
/// `events` is the caption for a match's count of blocked hands (domino) or raises (truco).
pub fn in_mode(setup: &Setup, mut description: Description, events: Caption) -> Description {
    if setup.has("match") {
        description.unit = Noun::MATCH;
        description.captions = vec![
            who_wins("Who wins the match", setup.players == 4),
            Caption::new("loser_score", "The loser's final score", "Points"),
            Caption::new("hands_played", "Hands in a match", "Hands"),
            events,
        ];
        description.headlines = vec![
            seat_1_wins(),
            Headline::new("loser's_score", "Loser's score", "loser_score_mean", ALL),
            Headline::new("hands_played", "Hands played", "hands_played_mean", ALL),
        ];
    }
    if setup.has(COMPARE) {
        description.unit = Noun::DEAL;
        description.compared = Some(match setup.has("match") {
            true => "each a whole match played from both sides",
            false => "each played from both sides",
        });
        description.captions = vec![DEAL_SCORES];
        description.headlines = vec![Headline::new(SCORE, "First strategy's score", SCORE, ALL)];
    }
    description
}

/// A remark that recommends `sharp`, if any seat plays one of the `simple` strategies. A comparison
/// gets none, since its user chose the strategies.
pub fn simple_play(setup: &Setup, simple: &[&str]) -> Option<String> {
    let is_simple = setup.strategies.split(' ').any(|name| simple.contains(&name));
    let is_in_given_order = setup.strategies == "dealt" && setup.rules.contains("hand");
    let is_random = ["random", "random-tile", "dealt"].contains(&&*setup.strategies);
    let sharp = strategy_name("sharp");
    (is_simple && !setup.has(COMPARE)).then(|| match is_random && !is_in_given_order {
        true => {
            tr!("Random play, as in the classic exercise. For good play, use the strategy {sharp}.")
        }
        false => tr!("Play by a rule of thumb. For good play, use the strategy {sharp}."),
    })
}

/// The facts that `setup` groups its games by (`--by`).
fn split_by(setup: &Setup, facts: &Facts) -> Result<Vec<Fact>, String> {
    let names = setup.option(BY).into_iter().flat_map(|names| names.splitn(2, '+'));
    names.map(|name| Ok(facts.all[facts.find(name)?].clone())).collect()
}

/// Adds the setup's `--where` condition and `--by` facts to a description. A condition that this
/// release cannot parse is shown as the report spells it.
fn as_selected(setup: &Setup, mut description: Description, facts: &Facts) -> Description {
    let options = setup.options().map(split_option);
    let clauses = Vec::from_iter(options.filter(|option| option.0 == WHERE).map(|option| option.1));
    let told = match Condition::read(&clauses, facts) {
        Ok(condition) => condition.in_words(facts),
        Err(_) => clauses.iter().map(|&clause| clause.into()).collect(),
    };
    let mut kept = Caption::new(KEPT, "The condition", "Condition").listed(&[(ALL, "Is met")]);
    if told.is_empty() {
        kept.shown = Visibility::Never;
    } else {
        description.remarks.push(tr!("Condition: {clauses}", clauses = told.join("; ")));
        let headline = Headline::new(KEPT, "Kept", KEPT, ALL).with_grid("Kept").leading_sweep();
        description.headlines.insert(0, headline);
    }
    description.captions.insert(0, kept);
    description.by = split_by(setup, facts).unwrap_or_default();
    if !description.by.is_empty() {
        let facts = join(description.by.iter().map(Fact::title), "; ");
        description.remarks.push(tr!("Split by: {facts}"));
    }
    description
}

/// The words that describe each rule option of `setup` in a report's title, such as "in pairs". An
/// option that this release does not know is shown as the report spells it.
pub fn phrases<R: Options>(setup: &Setup) -> impl Iterator<Item = String> {
    let known = |name, value| R::option(name, value).and_then(|(option, it)| option.phrase(it));
    let phrases = setup.options().map(move |word| match split_option(word) {
        (COMPARE | WHERE | BY, _) => String::new(),
        (SEQUENTIAL, _) => tr!("until decided"),
        ("score", score) => tr!("from {score}", score = score.replace('x', translated(" to "))),
        (name, _) if seat_given(name).is_some() => String::new(),
        (name, value) => known(name, value).unwrap_or_else(|| word.into()),
    });
    phrases.filter(|phrase| !phrase.is_empty())
}

/// The number of each seat whose pieces the user chose with `--hand`, and those pieces as the
/// report spells them.
pub fn given_hands(setup: &Setup) -> impl Iterator<Item = (u8, &str)> {
    setup.options().map(split_option).filter_map(|(name, pieces)| Some((seat_given(name)?, pieces)))
}

pub(crate) fn title(description: &Description, players: &[usize], hand_sizes: &[usize]) -> String {
    let mut title = format!("{}, {}", description.name, amounts(players, Noun::PLAYER));
    if let Some(piece) = description.piece {
        title += &tr!(" with {pieces} each", pieces = amounts(hand_sizes, piece));
    }
    join([&title].into_iter().chain(&description.phrases), ", ")
}

/// A list of amounts in words: "4 players", "2 or 4 players", "2 to 4 players".
fn amounts(values: &[usize], noun: Noun) -> String {
    let (count, things) = (values.len(), noun.many());
    match *values {
        [only] => noun.counted(only as u64),
        [first, _, .., last] if last - first + 1 == count => tr!("{first} to {last} {things}"),
        _ => format!("{} {things}", list(values, "or")),
    }
}

const DEAL_SCORES: Caption =
    Caption::new(DEAL_SCORE, "Points taken from a deal's two games", "Points").listed(&[
        ("0", "0: lost both"),
        ("1", "½: lost one, tied one"),
        ("2", "1: even"),
        ("3", "1½: won one, tied one"),
        ("4", "2: won both"),
    ]);

/// The rows that a saved report of matches must have.
pub fn match_layout(format: MatchFormat) -> Schema {
    Schema::new(format.tally(&MatchCounts::default()), |audit| audit.two_sides(0))
}

/// A verb in the singular and the plural.
pub struct Verb(&'static str, &'static str);

impl Verb {
    pub const WIN: Verb = Verb("wins", "win");
    pub const RUN: Verb = Verb("runs", "run");
    pub const HOLD: Verb = Verb("holds", "hold");
    pub const TIE: Verb = Verb("ties", "tie");
    pub const CHOOSE: Verb = Verb("chooses", "choose");
    pub const TAKE: Verb = Verb("takes", "take");
}

impl Seats {
    /// These seats as the subject of a verb: "Seat 1 wins", "Seats 1 and 3 win".
    pub fn doing(self, Verb(singular, plural): Verb) -> String {
        let numbers = list(self.iter(), "and");
        match self.count() {
            1 => tr!("Seat {numbers} {verb}", verb = translated(singular)),
            _ => tr!("Seats {numbers} {verb}", verb = translated(plural)),
        }
    }
}
