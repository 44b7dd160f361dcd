//! Vectorised environments for reinforcement learning, in each of which an agent plays one side.
//! docs/python.md has the terms.

use simstats_core::game::steppable::Steppable;
use simstats_core::{Result, Seat, require, seat_at_table};

use crate::questions::values;
use crate::request::{ByGame, Call, rules};
use crate::{domino, truco};

/// A batch of reinforcement-learning environments, on which Python's `VectorEnv` is built.
pub trait Environments: Send + Sync {
    /// Starts the next game in one environment, or the first game of a new `seed`.
    fn reset(&mut self, index: usize, seed: Option<u64>) -> Result;

    /// Takes one action in each environment, given by its numeric code, and plays the opponents'
    /// turns.
    fn step(&mut self, codes: &[usize]) -> Result;

    /// The results of the last step or reset.
    fn steps(&self) -> &Steps;

    /// Each environment's seed, game number, and the codes of the agent's actions in that game.
    fn histories(&self) -> Vec<(u64, u64, Vec<usize>)>;

    /// Replays the [`Environments::histories`] of a batch that was opened with the same arguments.
    fn restore(&mut self, histories: &[(u64, u64, Vec<usize>)]) -> Result;
}

/// The results of the last step, as flat arrays with one environment after the other.
#[derive(Debug)]
pub struct Steps {
    /// What the acting seat of the agent's side can see. Once the game is over, it is what the
    /// agent's own seat can see.
    pub observations: Vec<u8>,
    /// 1 for each legal action, and 0 for the others. Once a game is over all actions are legal,
    /// since any of them only starts the next game.
    pub masks: Vec<u8>,
    /// The agent's reward, as the byte of an `i8`.
    pub rewards: Vec<u8>,
    /// 1 if the game is over.
    pub ended: Vec<u8>,
    /// 1 if the agent lost the game by taking an illegal action.
    pub forfeited: Vec<u8>,
}

/// The fields that fix the agent's seat, and the pieces of the seats from seat 1 on.
#[derive(clap::Args)]
struct AgentArgs {
    #[arg(long, value_parser = values::seat)]
    seat: Option<Seat>,
    #[arg(long)]
    hand: Vec<String>,
}

impl dyn Environments {
    /// Opens one environment for each of the `seeds`. `call` is JSON with the game's name in
    /// `command`, and its arguments in `fields`. Unless those give a `seat`, the agent's seat
    /// rotates from game to game.
    pub fn open(call: &str, opponents: &str, seeds: &[u64]) -> Result<Box<Self>> {
        let Call { command, mut fields, locale, .. } = Call::read(call)?;
        locale.apply(|| -> Result<Box<Self>> {
            let AgentArgs { seat, hand } = fields.take()?;
            Ok(match rules(&command, &fields, &hand)? {
                ByGame::Domino(it) => Batch::<domino::GameState>::of(it, seat, opponents, seeds)?,
                ByGame::Truco(it) => Batch::<truco::GameState>::of(it, seat, opponents, seeds)?,
            })
        })
    }
}

/// The implementation of [`Environments`] for either domino or truco.
struct Batch<S: Steppable> {
    rules: S::Rules,
    seat: Option<Seat>,
    opponent: S::Player,
    /// The size of the action space.
    actions: usize,
    tables: Vec<Environment<S>>,
    steps: Steps,
}

/// One environment, with its current game.
struct Environment<S: Steppable> {
    seed: u64,
    number: u64,
    /// The agent's seat in this game.
    seat: Seat,
    game: S,
    options: Vec<S::Action>,
    /// The codes of the agent's actions in this game, from which the game can be replayed.
    codes: Vec<usize>,
}

impl<S: Steppable> Environments for Batch<S> {
    fn reset(&mut self, index: usize, seed: Option<u64>) -> Result {
        let table = &self.tables[index];
        let (seed, number) = seed.map_or_else(|| (table.seed, table.number + 1), |seed| (seed, 1));
        self.start(index, seed, number)
    }

    fn step(&mut self, codes: &[usize]) -> Result {
        let (tables, last) = (self.tables.len(), self.actions - 1);
        let is_valid = codes.len() == tables && codes.iter().all(|&code| code <= last);
        require!(is_valid, "give {tables} actions, each from 0 to {last}");
        for (index, &code) in codes.iter().enumerate() {
            let has_ended = self.steps.ended[index] == 1;
            if has_ended { self.reset(index, None)? } else { self.take(index, code)? }
        }
        Ok(())
    }

    fn steps(&self) -> &Steps {
        &self.steps
    }

    fn histories(&self) -> Vec<(u64, u64, Vec<usize>)> {
        self.tables.iter().map(|table| (table.seed, table.number, table.codes.clone())).collect()
    }

    fn restore(&mut self, histories: &[(u64, u64, Vec<usize>)]) -> Result {
        for (index, &(seed, number, ref codes)) in (0..self.tables.len()).zip(histories) {
            self.tables[index].seed = seed;
            if number > 0 {
                self.start(index, seed, number)?;
                codes.iter().try_for_each(|&code| self.take(index, code))?;
            }
        }
        Ok(())
    }
}

impl<S: Steppable> Batch<S> {
    /// Builds a batch whose environments all await their first reset.
    fn of(rules: S::Rules, seat: Option<Seat>, opponent: &str, seeds: &[u64]) -> Result<Box<Self>> {
        let opponent = opponent.parse()?;
        let game = S::start(&rules, 0, 1)?;
        seat.map(|seat| seat_at_table(seat.number(), game.players())).transpose()?;
        let actions = game.all_actions().len();
        let table = |&seed: &u64| {
            let (options, codes) = (Vec::new(), Vec::new());
            Environment { seed, number: 0, seat: Seat::FIRST, game: game.clone(), options, codes }
        };
        let steps = Steps {
            observations: vec![0; seeds.len() * S::OBSERVED],
            masks: vec![0; seeds.len() * actions],
            rewards: vec![0; seeds.len()],
            ended: vec![1; seeds.len()],
            forfeited: vec![0; seeds.len()],
        };
        let tables = seeds.iter().map(table).collect();
        Ok(Box::new(Batch { rules, seat, opponent, actions, tables, steps }))
    }

    fn start(&mut self, index: usize, seed: u64, number: u64) -> Result {
        let table = &mut self.tables[index];
        (table.seed, table.number, table.game) =
            (seed, number, S::start(&self.rules, seed, number)?);
        // The seed offsets the rotation, so that environments that start together differ in their
        // seats.
        let turn = seed.wrapping_add(number - 1) % table.game.players() as u64;
        table.seat = self.seat.unwrap_or(Seat::at(turn as usize));
        table.codes.clear();
        self.finish_step(index, false)
    }

    /// Takes the agent's action in one environment. An illegal action forfeits the game.
    fn take(&mut self, index: usize, code: usize) -> Result {
        let table = &mut self.tables[index];
        let action = table.options.iter().copied().find(|&option| S::code(option) == code);
        let is_illegal = action.is_none() && !table.options.is_empty();
        table.codes.push(code);
        if let Some(action) = action {
            table.game.take(action);
        }
        self.finish_step(index, is_illegal)
    }

    /// Plays any turns of the opponents, and writes this environment's part of the [`Steps`].
    fn finish_step(&mut self, index: usize, is_forfeited: bool) -> Result {
        let Environment { game, options, codes, seat: own, .. } = &mut self.tables[index];
        let agent = game.side_of(*own);
        while game.seat().is_some_and(|seat| !agent.contains(seat)) {
            game.take(game.suggest(&self.opponent)?);
        }
        let (steps, seat) = (&mut self.steps, game.seat());
        // A game that is over before the agent's first turn still takes a step, to pay its reward.
        let has_ended = (seat.is_none() && !codes.is_empty()) || is_forfeited;

        let observation = &mut steps.observations[index * S::OBSERVED..][..S::OBSERVED];
        observation.fill(0);
        game.observe(seat.unwrap_or(*own), observation);

        *options = game.options();
        let mask = &mut steps.masks[index * self.actions..][..self.actions];
        mask.fill((has_ended || options.is_empty()).into());
        options.iter().for_each(|&option| mask[S::code(option)] = 1);

        let earned = if has_ended { game.reward(*own) } else { 0 };
        steps.rewards[index] = i8::cast_unsigned(if is_forfeited { -1 } else { earned });
        steps.ended[index] = has_ended.into();
        steps.forfeited[index] = is_forfeited.into();
        Ok(())
    }
}
