//! The answer of `solve`: a document for people, and records for programs.

use simstats_core::report::records::Records;
use simstats_core::{
    Align, Block, Cell, Document, Noun, Seat, TextTable, fixed, join, list, percent, sort_by, tr,
};
use simstats_truco::output::title_of;
use simstats_truco::rules::{
    Action, Card, MINEIRO_MANILHAS, RANKS, Rules, SUIT_SYMBOLS, Variant, WEAKEST_MANILHA,
};
use strum::VariantArray;

use crate::{
    ActionValue, BEST_CARDS, BettingStats, Finding, Moment, Problem, RuleOfThumb, Solution,
    Threshold, Value, allows_raises,
};

const COLUMNS: [&str; 10] =
    ["score", "seat", "vira", "hand", "metric", "level", "value", "low", "high", "frequency"];
/// The difference in the chance of winning below which two actions count as equally good: another
/// equilibrium may rank them the other way.
const HARDLY_MATTERS: f64 = 0.005;
/// The frequency below which an action is treated as noise left by the solver.
const HARDLY_EVER: f64 = 0.05;

impl Solution {
    pub fn document(&self) -> Document {
        let Solution { problem, findings } = self;
        let table = title_of(&Rules { is_match: false, ..problem.rules.clone() });
        let mut document = Document::titled(table + &tr!(", both playing perfectly"));
        document.extend(problem.rules.vira.map(|vira| Block::Sentence(tr!("The vira is {vira}"))));
        document.extend(problem.hand.map(|hand| Block::Sentence(tr!("You hold {hand}"))));
        match problem.is_whole_table() {
            true => all_scores(problem, findings, &mut document),
            false => one_score(problem, &findings[0], &mut document),
        }
        document
    }

    pub fn records(&self) -> Records {
        Records::new(&COLUMNS, self.findings.iter().flat_map(|it| self.rows(it)).collect())
    }

    fn rows(&self, finding: &Finding) -> Vec<Vec<Cell>> {
        let Rules { suits, vira, .. } = self.problem.rules;
        let letters = |card: &Card| suits.respelled(&card.letters());
        let question = [
            finding.score.map_or(Cell::Empty, |[own, other]| Cell::Text(format!("{own}x{other}"))),
            Cell::Whole(finding.seat.number() as u64),
            vira.map_or(Cell::Empty, |vira| Cell::Text(letters(&vira))),
            Cell::text(join(self.problem.hand.iter().flat_map(|it| it.iter().map(letters)), " ")),
        ];
        let clamped = |share: f64| Cell::fraction(share.clamp(0.0, 1.0));
        let row = |metric: &str, level: &str, value: f64, rest: [Option<f64>; 3]| {
            let figure = [Cell::text(metric), Cell::text(level), Cell::fraction(value)];
            [&question[..], &figure, &rest.map(|it| it.map_or(Cell::Empty, clamped))].concat()
        };
        // The bounds are rounded outwards, so that they still hold.
        let Value { low, estimate, high } = finding.win;
        let bounds = [(low * 1e10).floor(), (high * 1e10).ceil()];
        let [low, high] = bounds.map(|bound| finding.is_proven.then_some(bound / 1e10));
        let mut rows = vec![row("win", "all", estimate, [low, high, None])];
        rows.extend(finding.rule.iter().map(|it| row("plays", "all", it.plays, [None; 3])));
        for (metric, level, share) in finding.stats.iter().flat_map(shares) {
            rows.extend(share.map(|share| row(metric, &level, share, [None; 3])));
        }
        for &ActionValue { action, value, frequency } in &finding.options {
            let name = suits.respelled(&action.spelled());
            rows.push(row("option", &name, value, [None, None, Some(frequency)]));
        }
        rows
    }
}

/// The betting statistics as the CSV's `metric`, `level` and `value`. A value is `None` if the case
/// is too rare to estimate.
fn shares(stats: &BettingStats) -> Vec<(&'static str, String, Option<f64>)> {
    let tricks = [None, Some(0), Some(1), Some(2)];
    let level = |trick: Option<usize>| trick.map_or("all".into(), |it| format!("trick_{}", it + 1));
    let mut shares = Vec::from(tricks.map(|it| ("calls", level(it), Some(stats.calls(it)))));
    shares.extend(tricks.map(|trick| ("bluffs", level(trick), stats.bluffs(trick))));
    shares.push(("accepts", "all".into(), stats.accepts(None)));
    for &moment in Moment::VARIANTS {
        for (index, card) in BEST_CARDS.iter().enumerate() {
            let share = stats.accepts(Some((moment, index)));
            shares.push(("accepts", format!("{moment}:{card}"), share));
        }
    }
    shares
}

/// Adds the text tables of the chance of winning the match from every score.
fn all_scores(problem: &Problem, findings: &[Finding], document: &mut Document) {
    document.push(Block::Heading(tr!("Your chance of the match at the brink")));
    document.paragraph([Block::Table(brink_table(problem, findings))]);
    let notes = [
        tr!("Each chance is proven to within 0.001 points, and the other side has the rest."),
        tr!("With one {--score}, simstats shows which hands to play."),
    ];
    document.paragraph(notes.map(Block::Note));
    if problem.has_cards() {
        let note = tr!("For these cards at any other score, give that {--score}.");
        return document.push(Block::Note(note));
    }
    let seat = findings[0].seat;
    document.push(Block::Heading(match seat {
        Seat::FIRST => tr!("Your chance of the match in %, when you lead"),
        _ => tr!("Your chance of the match in %, when you play last"),
    }));
    document.paragraph([Block::Table(grid(problem.rules.variant, findings, seat))]);
    let doubt = |it: &Finding| (it.win.estimate - it.win.low).max(it.win.high - it.win.estimate);
    let doubt = fixed(100.0 * findings.iter().map(doubt).fold(0.0, f64::max) + 0.005, 2);
    document.paragraph([
        tr!("Your points are at the left, and theirs at the top."),
        match findings.iter().all(|finding| finding.is_proven) {
            true => tr!("Each chance is proven to within {doubt} points."),
            false => tr!("Away from the brink, these are the chances without your house rules; {--afresh} solves yours, in some minutes."),
        },
    ].map(Block::Note));
}

/// Adds the chance of winning at one score or in a single hand, and the advice on playing it.
fn one_score(problem: &Problem, finding: &Finding, document: &mut Document) {
    let score = finding.score.map(|[own, other]| (Noun::POINT.counted(own.into()), other));
    document.say(match (score, finding.seat == Seat::FIRST) {
        (None, true) => tr!("One hand with no raises, which you lead"),
        (None, false) => tr!("One hand with no raises, in which you play last"),
        (Some((own, other)), true) => tr!("You have {own} to {other}, and lead"),
        (Some((own, other)), false) => tr!("You have {own} to {other}, and play last"),
    });
    let allows_raises = allows_raises(&problem.rules);
    document.paragraph(match allows_raises {
        true => hand_with_raises(&finding.options),
        false => hand_without_raises(finding),
    });
    let value = percent(finding.win.estimate, 2);
    document.push(Block::Gap);
    document.say(match finding.score {
        None => tr!("Over all deals you take {value} of the points, a draw being half."),
        Some(_) => tr!("Over all deals you win {value} of the matches."),
    });
    // Widening by half of the last digit shown makes the bounds round outwards.
    let (decimals, half_digit) = if allows_raises { (2, 5e-5) } else { (4, 5e-7) };
    let low = percent(finding.win.low - half_digit, decimals);
    let high = percent(finding.win.high + half_digit, decimals);
    document.say(match finding.is_proven {
        true => tr!("The true value is proven to lie between {low} and {high}."),
        false => tr!("Later scores are valued without your house rules, so this is not proven. {--afresh} solves them too."),
    });
    if let Some(rule) = finding.rule.as_ref().filter(|_| problem.hand.is_none()) {
        document.paragraph(which_to_play(problem.rules.variant, finding, rule));
    }
    if let Some(stats) = &finding.stats {
        betting(stats, document);
    } else if allows_raises && problem.hand.is_none() {
        document.paragraph([Block::Note(tr!("With {--gap 0.001}, or with given cards, simstats solves this hand and shows how to bet."))]);
    }
}

/// Advice for the user's cards when raising is not allowed. It is empty if no cards were given.
fn hand_without_raises(finding: &Finding) -> Vec<Block> {
    let mut blocks = Vec::from_iter(decision(&finding.options).map(Block::Sentence));
    let leads = finding.leads.iter().flat_map(|it| Some((it.action.card()?, it.value)));
    let Some(top) = finding.leads.first() else { return blocks };
    let best = leads.clone().filter(|(_, value)| top.value - value < HARDLY_MATTERS);
    let best = list(best.map(|(card, _)| card), "or");
    blocks.push(Block::Sentence(match finding.rule {
        Some(_) => tr!("If the hand is played, lead the {best}."),
        None => tr!("Lead the {best}."),
    }));
    for (card, chance) in leads.map(|(card, value)| (card, percent(value, 0))) {
        blocks.push(Block::Detail(tr!("Leading the {card} gives you {chance}")));
    }
    blocks
}

/// The sentence on whether to play or concede the hand or, with no such choice, on its chance of
/// winning.
fn decision(options: &[ActionValue]) -> Option<String> {
    let (best, chance) = options.first().map(|best| (best, percent(best.value, 0)))?;
    let other = match &options[1..] {
        [] => return Some(tr!("If the hand is played, these cards give you {chance}.")),
        [other @ ActionValue { action: Action::PlayOn | Action::Concede, .. }] => other,
        _ => return None,
    };
    let (ahead, behind) = (chance, percent(other.value, 0));
    let is_close = best.value - other.value < HARDLY_MATTERS;
    Some(match best.action {
        _ if is_close => tr!("Play or concede: either wins about {ahead} of the matches."),
        Action::PlayOn => tr!("Play. That wins {ahead} of the matches, and conceding {behind}."),
        _ => tr!("Concede. That wins {ahead} of the matches, and playing {behind}."),
    })
}

/// The rule of thumb for playing or conceding at the brink (11 points in Paulista), as a text table
/// between two sentences.
fn which_to_play(variant: Variant, finding: &Finding, rule: &RuleOfThumb) -> [Block; 3] {
    let plays = percent(rule.plays, 0);
    let opening = match finding.score.is_some_and(|[own, other]| own > other) {
        true => tr!("You should play {plays} of your hands. By your best card:"),
        false => tr!("The other side should play {plays} of its hands. By its best card:"),
    };
    let kind = |&(strength, threshold): &(u8, Threshold)| (strength < WEAKEST_MANILHA, threshold);
    let mut table = TextTable::untitled(&[Align::Inset, Align::Left]);
    for alike in rule.lines.chunk_by(|a, b| kind(a) == kind(b)) {
        let cards = join(alike.iter().map(|&(strength, _)| named(variant, strength)), " ");
        let cards = if alike[0].0 < WEAKEST_MANILHA { cards } else { format!("Manilha {cards}") };
        let advice = match alike[0].1 {
            Threshold::Always => tr!("play"),
            Threshold::Never => tr!("concede"),
            Threshold::Beside(WEAKEST_MANILHA..) => tr!("play only with a second manilha"),
            Threshold::Beside(second) => {
                tr!("play if the second best is {card} or better", card = named(variant, second))
            }
        };
        table.row([cards, advice]);
    }
    let agreement = percent(rule.agreement, 0);
    let closing = tr!("This rule of thumb decides {agreement} of the hands as perfect play does.");
    [Block::Sentence(opening), Block::Table(table), Block::Sentence(closing)]
}

/// The name of a card strength: its rank or, for a manilha (trump), its suit or its fixed card.
fn named(variant: Variant, strength: u8) -> String {
    match (strength.checked_sub(WEAKEST_MANILHA).map(usize::from), variant) {
        (None, _) => char::from(RANKS[usize::from(strength) - 1]).into(),
        (Some(suit), Variant::Paulista) => SUIT_SYMBOLS[suit].into(),
        (Some(suit), _) => MINEIRO_MANILHAS[suit].to_string(),
    }
}

/// A text table of the chance of winning the match, and of whether to play or concede, at each
/// score where the user is at the brink (11 points in Paulista).
fn brink_table(problem: &Problem, findings: &[Finding]) -> TextTable {
    let hands = if problem.hand.is_some() { tr!("With this hand") } else { tr!("Hands to play") };
    let seats = [tr!("If you lead"), tr!("If you play last")];
    let titles = problem.seats().flat_map(|seat| [seats[seat.index()].clone(), hands.clone()]);
    let mut table = TextTable::of_figures(tr!("Score"), titles);
    let brink = problem.rules.variant.brink();
    for alike in findings.chunk_by(|a, b| a.score == b.score) {
        let Some([own, other]) = alike[0].score.filter(|score| score[0] == brink) else { continue };
        let mut cells = vec![format!("{own}x{other}")];
        for finding in alike {
            let best = finding.options.first().map(|best| (best.action, percent(best.value, 0)));
            let decision = match (&finding.rule, best) {
                (None, _) => String::new(),
                (Some(rule), None) => percent(rule.plays, 0),
                (_, Some((Action::Concede, chance))) => tr!("concede {chance}"),
                (_, Some((_, chance))) => tr!("play {chance}"),
            };
            cells.extend([percent(finding.win.estimate, 2), decision]);
        }
        table.row(cells);
    }
    table
}

/// The advice on the given cards where a raise is allowed. It is empty if no cards were given.
fn hand_with_raises(options: &[ActionValue]) -> Vec<Block> {
    let Some(raise) = options.iter().find(|option| option.action == Action::Raise) else {
        let worth = |chance: String| tr!("These cards give you {chance} of the matches.");
        return options.iter().map(|only| Block::Sentence(worth(percent(only.value, 1)))).collect();
    };
    let mut options = options.to_vec();
    sort_by(&mut options, |a, b| b.frequency.total_cmp(&a.frequency));
    let usual = options.iter().filter(|it| it.frequency >= HARDLY_EVER * (1.0 - raise.frequency));
    let cards = list(usual.filter_map(|option| option.action.card()), "or");
    let calls = percent(raise.frequency, 0);
    let advice = match raise.frequency {
        ..HARDLY_EVER => tr!("Lead the {cards}, and do not call truco yet."),
        often if often > 1.0 - HARDLY_EVER => tr!("Call truco before you lead."),
        _ => tr!("Call truco {calls} of the time, and otherwise lead the {cards}."),
    };
    let mut table =
        TextTable::of_figures(tr!("Option"), [tr!("Perfect play picks it"), tr!("Wins the match")]);
    for option in options {
        let name = option.action.card().map_or(tr!("call truco"), |card| tr!("lead {card}"));
        table.row([name, percent(option.frequency, 0), percent(option.value, 1)]);
    }
    vec![Block::Sentence(advice), Block::Table(table)]
}

/// Adds the text tables of how often perfect play calls truco (raises), and accepts a truco.
fn betting(stats: &BettingStats, document: &mut Document) {
    let shown = |share: Option<f64>| share.map_or("-".into(), |share| percent(share, 0));
    let mut calls = TextTable::of_figures(
        tr!("You call truco"),
        [tr!("Share of hands"), tr!("Of those, bluffs")],
    );
    for trick in [Some(0), Some(1), Some(2), None] {
        let name = trick.map_or(tr!("In all"), |trick| tr!("Trick {number}", number = trick + 1));
        calls.row([name, percent(stats.calls(trick), 0), shown(stats.bluffs(trick))]);
    }
    document.paragraph([Block::Table(calls)]);

    let moments = [tr!("In trick 1"), tr!("Having won it"), tr!("Otherwise")];
    let mut answers = TextTable::of_figures(tr!("You accept, by best card"), moments);
    let names = ["Manilha".into(), "3".into(), "2".into(), "A".into(), tr!("K or lower")];
    for (index, name) in names.into_iter().enumerate() {
        let shares = Moment::VARIANTS.iter().map(|&it| shown(stats.accepts(Some((it, index)))));
        answers.row([name].into_iter().chain(shares));
    }
    document.paragraph([Block::Table(answers)]);
    document.paragraph([Block::Note(tr!(
        "A bluff is a call with cards that would lose to most hands. A dash is too rare to tell."
    ))]);
}

/// A text table of the chance that `seat` wins the match from each score: its own points by row,
/// and the opponent's by column.
fn grid(variant: Variant, findings: &[Finding], seat: Seat) -> TextTable {
    let mut table =
        TextTable::of_figures(String::new(), variant.points().map(|other| other.to_string()));
    for own in variant.points() {
        let find = |score| findings.iter().find(|it| it.seat == seat && it.score == Some(score));
        let row = variant.points().map(|other| find([own, other]).expect("every score is listed"));
        let chances = row.map(|finding| fixed(100.0 * finding.win.estimate, 1));
        table.row([own.to_string()].into_iter().chain(chances));
    }
    table
}
