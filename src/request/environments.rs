//! Many tables at once, at which a learning agent holds one side. docs/learning.md has the terms.

use either::{Either, for_both};

use crate::game::seat_at_table;
use crate::game::steppable::Steppable;
use crate::questions::start::{Place, rules};
use crate::request::Call;
use crate::{Error, Seat, domino, require, truco};

/// The engine of Python's `VectorEnv`.
pub struct Environments {
    tables: Either<Tables<domino::GameState>, Tables<truco::GameState>>,
}

/// What the last step left at each table, one table after the other.
#[derive(Debug)]
pub struct Steps {
    /// Of the agent's seat that must act, or of its own at the end.
    pub observations: Vec<u8>,
    /// 1 for each action that may come next. At the end any may, since it only starts the next game.
    pub masks: Vec<u8>,
    /// Each is an `i8`.
    pub rewards: Vec<u8>,
    /// 1 if the game is over.
    pub ended: Vec<u8>,
    /// 1 if an illegal action has lost it.
    pub forfeited: Vec<u8>,
}

impl Environments {
    /// The command of the `call` is the game's name. There is a table for each of the `seeds`. Unless
    /// its fields give a `seat`, the agent's place goes round the table.
    pub fn new(call: &str, opponents: &str, seeds: &[u64]) -> Result<Environments, Error> {
        let Call { command, mut fields, wording, .. } = Call::read(call)?;
        wording.apply(|| {
            let Place { seat } = fields.take()?;
            let tables = match rules(&command, &fields)? {
                Either::Left(rules) => Either::Left(Tables::new(rules, seat, opponents, seeds)?),
                Either::Right(rules) => Either::Right(Tables::new(rules, seat, opponents, seeds)?),
            };
            Ok(Environments { tables })
        })
    }

    /// For each table: its seed, its game's number, and the codes of the agent's actions in that.
    pub fn histories(&self) -> Vec<(u64, u64, Vec<usize>)> {
        for_both!(&self.tables, all => all.tables.iter().map(|it| (it.seed, it.number, it.codes.clone())).collect())
    }

    /// Brings each table to where it stood, by the [`Environments::histories`] of the same call.
    pub fn restore(&mut self, histories: &[(u64, u64, Vec<usize>)]) -> Result<(), Error> {
        for_both!(&mut self.tables, tables => tables.restore(histories))
    }

    /// Starts the next game at one table, or the first of a new `seed`.
    pub fn reset(&mut self, table: usize, seed: Option<u64>) -> Result<(), Error> {
        for_both!(&mut self.tables, tables => tables.reset(table, seed))
    }

    /// Takes an action at each table, by its code, and plays the opponents' turns.
    pub fn step(&mut self, codes: &[usize]) -> Result<(), Error> {
        for_both!(&mut self.tables, tables => tables.step(codes))
    }

    /// After the last step or reset.
    pub fn steps(&self) -> &Steps {
        for_both!(&self.tables, tables => &tables.steps)
    }
}

struct Tables<S: Steppable> {
    rules: S::Rules,
    seat: Option<Seat>,
    opponent: S::Player,
    /// How many codes there are.
    actions: usize,
    tables: Vec<Table<S>>,
    steps: Steps,
}

struct Table<S: Steppable> {
    seed: u64,
    number: u64,
    /// The agent's, in this game.
    seat: Seat,
    game: S,
    options: Vec<S::Action>,
    codes: Vec<usize>,
}

impl<S: Steppable> Tables<S> {
    fn new(
        rules: S::Rules,
        seat: Option<Seat>,
        opponent: &str,
        seeds: &[u64],
    ) -> Result<Tables<S>, Error> {
        let opponent = opponent.parse()?;
        let game = S::start(&rules, 0, 1)?;
        seat.map(|seat| seat_at_table(seat.number(), game.players())).transpose()?;
        let actions = S::all_actions().len();
        let table = |&seed: &u64| Table {
            seed,
            number: 0,
            seat: Seat::FIRST,
            game: game.clone(),
            options: Vec::new(),
            codes: Vec::new(),
        };
        let steps = Steps {
            observations: vec![0; seeds.len() * S::OBSERVED],
            masks: vec![0; seeds.len() * actions],
            rewards: vec![0; seeds.len()],
            ended: vec![1; seeds.len()],
            forfeited: vec![0; seeds.len()],
        };
        let tables = seeds.iter().map(table).collect();
        Ok(Tables { rules, seat, opponent, actions, tables, steps })
    }

    fn reset(&mut self, index: usize, seed: Option<u64>) -> Result<(), Error> {
        let table = &self.tables[index];
        let (seed, number) = seed.map_or_else(|| (table.seed, table.number + 1), |seed| (seed, 1));
        self.start(index, seed, number)
    }

    fn start(&mut self, index: usize, seed: u64, number: u64) -> Result<(), Error> {
        let table = &mut self.tables[index];
        (table.seed, table.number, table.game) =
            (seed, number, S::start(&self.rules, seed, number)?);
        // With the seed in it, tables that start together differ in their places.
        let turn = seed.wrapping_add(number - 1) % table.game.players() as u64;
        table.seat = self.seat.unwrap_or(Seat::at(turn as usize));
        table.codes.clear();
        table.play_opponents(&self.opponent)?;
        self.show(index, false);
        Ok(())
    }

    fn restore(&mut self, histories: &[(u64, u64, Vec<usize>)]) -> Result<(), Error> {
        for (index, &(seed, number, ref codes)) in (0..self.tables.len()).zip(histories) {
            self.tables[index].seed = seed;
            if number > 0 {
                self.start(index, seed, number)?;
                codes.iter().try_for_each(|&code| self.take(index, code))?;
            }
        }
        Ok(())
    }

    fn step(&mut self, codes: &[usize]) -> Result<(), Error> {
        require!(
            codes.len() == self.tables.len() && codes.iter().all(|&code| code < self.actions),
            "give {tables} actions, each from 0 to {last}",
            tables = self.tables.len(),
            last = self.actions - 1
        );
        for (index, &code) in codes.iter().enumerate() {
            match self.steps.ended[index] {
                1 => self.reset(index, None)?,
                _ => self.take(index, code)?,
            }
        }
        Ok(())
    }

    fn take(&mut self, index: usize, code: usize) -> Result<(), Error> {
        let table = &mut self.tables[index];
        let action = table.options.iter().copied().find(|&option| S::code(option) == code);
        let is_illegal = action.is_none() && !table.options.is_empty();
        table.codes.push(code);
        if let Some(action) = action {
            table.game.take(action);
            table.play_opponents(&self.opponent)?;
        }
        self.show(index, is_illegal);
        Ok(())
    }

    fn show(&mut self, index: usize, is_forfeited: bool) {
        let Table { game, options, codes, seat: own, .. } = &mut self.tables[index];
        let steps = &mut self.steps;
        let seat = game.seat();
        // A game that is over before the agent's first turn still takes a step, to pay its reward.
        let has_ended = (seat.is_none() && !codes.is_empty()) || is_forfeited;

        let observation = &mut steps.observations[index * S::OBSERVED..][..S::OBSERVED];
        observation.fill(0);
        game.observe(seat.unwrap_or(*own), observation);

        *options = game.options();
        let mask = &mut steps.masks[index * self.actions..][..self.actions];
        mask.fill((has_ended || options.is_empty()).into());
        options.iter().for_each(|&option| mask[S::code(option)] = 1);

        let reward = match (is_forfeited, has_ended) {
            (true, _) => -1,
            (_, true) => game.reward(*own),
            _ => 0,
        };
        steps.rewards[index] = reward.cast_unsigned();
        steps.ended[index] = has_ended.into();
        steps.forfeited[index] = is_forfeited.into();
    }
}

impl<S: Steppable> Table<S> {
    fn play_opponents(&mut self, opponent: &S::Player) -> Result<(), Error> {
        let agent = self.game.side_of(self.seat);
        while self.game.seat().is_some_and(|seat| !agent.contains(seat)) {
            self.game.take(self.game.suggest(opponent)?);
        }
        Ok(())
    }
}
