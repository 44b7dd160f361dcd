//! The reasons of advice: up to two sentences on why the best option beats the next, from what the
//! play-outs counted. docs/advice.md has the rules for giving each one.

use simstats_core::{Evaluation, Incident, Method, Noun, RankedOption, percent, sort_by, tr};
use simstats_domino::rules::{Action, Blocked, Move, View};
use simstats_truco::rules::Action as TrucoAction;

const MAX_REASONS: usize = 2;
/// The least difference between an incident's chances after two options that makes it a reason.
const LEAST_DIFFERENCE: f64 = 0.1;
/// The least share of the gap between two options that an incident must account for.
const LEAST_SHARE: f64 = 0.5;
/// A raise with weak cards is a bluff if it wins less than this share of the hands in which it is
/// not refused.
const BLUFF: f64 = 0.25;

/// The best option, and the next one that is clearly worse.
fn compared(appraisal: &Evaluation) -> (&RankedOption, Option<&RankedOption>) {
    let best = &appraisal.options[0];
    let is_worse = |option: &&RankedOption| !option.is_as_good && option.value < best.value;
    (best, appraisal.options.iter().find(is_worse))
}

fn chance(option: &RankedOption, incident: Incident) -> f64 {
    option.incidents.chance(incident).unwrap_or(0.0)
}

/// The share of the gap between two options that is explained by the first one leading to the
/// `incident` more often, if that is enough for a reason.
fn explained(often: &RankedOption, rarely: &RankedOption, incident: Incident) -> Option<f64> {
    let difference = often.incidents.chance(incident)? - rarely.incidents.chance(incident)?;
    let share = often.share_of_gap(rarely, incident);
    (difference >= LEAST_DIFFERENCE && share >= LEAST_SHARE).then_some(share)
}

/// The reasons for advice at domino, where `actions` are the options of the seat of `view`.
pub(super) fn of_domino(view: &View, actions: &[Action], appraisal: &Evaluation) -> Vec<String> {
    if actions[0].laid().is_none() {
        return Vec::new();
    }
    let mut reasons = Vec::from_iter(block(view, actions, &appraisal.options));
    let mut found = differences(view, actions, appraisal);
    sort_by(&mut found, |a, b| b.0.total_cmp(&a.0));
    reasons.extend(found.into_iter().map(|(_, sentence)| sentence));
    reasons.truncate(MAX_REASONS);
    reasons
}

/// Whether a tile more likely than not blocks the game at once.
fn blocks(option: &RankedOption) -> bool {
    chance(option, Incident::BlockedAtOnce) >= 0.5
}

/// An action as the subject of a sentence: "5/3 on the 3".
fn named(action: Action) -> String {
    let Move { tile, end } = action.laid().expect("only tiles are explained");
    end.map_or_else(|| tile.to_string(), |end| tr!("{tile} on the {end}"))
}

/// The sentence on the best of the ranked `options` that blocks the game, if one does.
fn block(view: &View, actions: &[Action], options: &[RankedOption]) -> Option<String> {
    let option = options.iter().find(|option| blocks(option))?;
    let (tile, pips) = (named(actions[option.index]), pips(view, option));
    let is_sure = |option| chance(option, Incident::BlockedAtOnce) == 1.0;
    let is_forced = options.len() > 1 && options.iter().all(is_sure);
    let often = percent(chance(option, Incident::BlockedAtOnce), 0);
    Some(match (is_sure(option), option.is_as_good) {
        _ if is_forced => tr!("The game blocks whatever you lay. After {tile}, {pips}."),
        (true, true) => tr!("{tile} blocks the game, and {pips}."),
        (true, false) => tr!("{tile} would block the game. In that block, {pips}."),
        (false, true) => tr!("{tile} blocks the game {often} of the time. In a block, {pips}."),
        _ => tr!("{tile} would block the game {often} of the time. In a block, {pips}."),
    })
}

/// The clause on the pips that decide the game if it ends blocked after `option`.
fn pips(view: &View, option: &RankedOption) -> String {
    let [own, other] = option.incidents.pips_if_blocked().map(|pips| pips.round() as u64);
    let own = Noun::PIP.counted(own);
    match (view.blocked(), view.partner(), view.terms.players) {
        (Blocked::Team, ..) => tr!("your side can expect {own}, against their {other}"),
        (_, Some(_), _) => tr!("your side's lightest hand can expect {own}, against their {other}"),
        (_, None, 2) => tr!("you can expect {own}, against their {other}"),
        _ => tr!("you can expect {own}, against {other} in the lightest other hand"),
    }
}

/// A sentence for each incident that explains why the best tile beats the next, with its share of
/// the gap.
fn differences(view: &View, actions: &[Action], appraisal: &Evaluation) -> Vec<(f64, String)> {
    let (best, next) = compared(appraisal);
    // If either blocks the game, that explains the gap, and the passes that follow add nothing.
    let Some(next) = next.filter(|next| !blocks(best) && !blocks(next)) else { return Vec::new() };
    let [tile, other] = [best, next].map(|option| named(actions[option.index]));
    let mut found = Vec::new();
    let mut tell = |incident, [often, rarely]: [_; 2], sentence: &dyn Fn(String) -> String| {
        let [own, theirs] = [best, next].map(|option| percent(chance(option, incident), 0));
        let odds = tr!("{own} of the time, against {theirs} after {other}");
        found.extend(explained(often, rarely, incident).map(|share| (share, sentence(odds))));
    };
    let (sought, avoided) = ([best, next], [next, best]);
    tell(Incident::NextStuck, sought, &|odds| match view.left_to_draw() {
        0 => tr!("{tile} makes the next player pass {odds}."),
        _ => tr!("{tile} makes the next player draw {odds}."),
    });
    // With open hands, what comes later is just one of many lines of best play.
    if appraisal.method == Method::NothingHidden {
        return found;
    }
    tell(Incident::AskerStuck, avoided, &|odds| {
        tr!("{tile} keeps a way out: you have no tile for your next turn {odds}.")
    });
    tell(Incident::PartnerStuck, avoided, &|odds| {
        tr!("{tile} helps your partner, who then cannot play {odds}.")
    });
    let own_pips = |option: &RankedOption| {
        let [own, other] = option.incidents.pips_if_blocked();
        own.round().total_cmp(&other.round())
    };
    if own_pips(best).is_lt() {
        tell(Incident::Blocked, sought, &|odds| {
            let pips = pips(view, best);
            tr!("{tile} plays for a block, which comes {odds}. In a block, {pips}.")
        });
    }
    if own_pips(next).is_gt() {
        tell(Incident::Blocked, avoided, &|odds| {
            let pips = pips(view, next);
            tr!(
                "{tile} makes a block less likely: it comes {odds}. In a block after {other}, {pips}."
            )
        });
    }
    found
}

/// The reasons for advice at truco, where `actions` are the options.
pub(super) fn of_truco(actions: &[TrucoAction], appraisal: &Evaluation) -> Vec<String> {
    let (best, next) = compared(appraisal);
    let is_next = |option: &RankedOption| next.is_some_and(|next| next.index == option.index);
    let mut reasons = Vec::from_iter(next.and_then(|next| trick(actions, best, next)));
    let raise = appraisal.options.iter().find(|option| option.known.is_raise);
    if let Some(raise) = raise.filter(|raise| raise.is_as_good || is_next(raise)) {
        reasons.extend(about_raise(raise, &appraisal.options));
    }
    reasons
}

/// The sentence on what kind of raise this is, among the ranked `options`.
fn about_raise(raise: &RankedOption, options: &[RankedOption]) -> Option<String> {
    let refused = chance(raise, Incident::Refused);
    // The share of the hands that are won when the raise is not refused.
    let if_called = (refused < 1.0).then(|| (raise.win - refused) / (1.0 - refused));
    let is_weak = options.iter().all(|option| option.known.is_raise || option.win < 0.5);
    let runs = percent(refused, 0);
    let odds = match if_called.map(|wins| percent(wins, 0)) {
        None => tr!("the other side always runs"),
        Some(wins) if refused == 0.0 => {
            tr!("the other side never runs, and you win {wins} of the hands")
        }
        Some(wins) => tr!(
            "the other side runs {runs} of the time, and when it stays you win {wins} of the hands"
        ),
    };
    if is_weak && if_called.is_none_or(|wins| wins < BLUFF) {
        let often = percent(raise.known.frequency, 0);
        Some(tr!("A raise here is a bluff: {odds}. Good play tries it {often} of the time."))
    } else if raise.is_as_good && if_called.is_some_and(|wins| wins >= 0.5) {
        Some(tr!("A raise here rests on good cards: {odds}."))
    } else if raise.is_as_good {
        (refused >= 0.5).then(|| tr!("A raise here often takes the hand at once: {odds}."))
    } else if raise.share_of_gap(&options[0], Incident::Refused) >= LEAST_SHARE {
        Some(tr!("A raise now would waste good cards: the other side runs {runs} of the time."))
    } else {
        let mostly_loses = if_called.is_some_and(|wins| wins < 0.5);
        mostly_loses.then(|| tr!("A raise here is accepted mostly by better hands: {odds}."))
    }
}

/// The sentence that the `best` card beats the `next` by taking the trick, if that explains it.
fn trick(actions: &[TrucoAction], best: &RankedOption, next: &RankedOption) -> Option<String> {
    explained(best, next, Incident::TrickTaken)?;
    let TrucoAction::Play(card) = actions[best.index] else { return None };
    let TrucoAction::Play(other) = actions[next.index] else { return None };
    let [own, theirs] = [best, next].map(|option| {
        let finished = chance(option, Incident::TrickFinished);
        if finished > 0.0 { chance(option, Incident::TrickTaken) / finished } else { 0.0 }
    });
    (own - theirs >= LEAST_DIFFERENCE).then(|| {
        let [own, theirs] = [own, theirs].map(|taken| percent(taken, 0));
        let odds = tr!("{own} of the time, against {theirs} after {other}");
        tr!("{card} goes for this trick: your side takes it {odds}.")
    })
}
