//! Python's classes for games that are played one move at a time: a single game, or a batch for
//! learning.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use simstats::internal;

use crate::work::exception;

#[pyclass(module = "simstats._native")]
pub struct State(internal::State);

#[pymethods]
impl State {
    #[new]
    fn new(call: &str) -> PyResult<State> {
        internal::State::new(call).map(State).map_err(exception)
    }

    fn copy(&self) -> State {
        State(self.0.clone())
    }

    fn seed(&self) -> u64 {
        self.0.seed
    }

    fn players(&self) -> usize {
        self.0.players()
    }

    fn seat(&self) -> Option<usize> {
        self.0.seat()
    }

    fn options(&self) -> Vec<String> {
        self.0.options()
    }

    fn view(&self, seat: usize) -> PyResult<String> {
        self.0.view(seat).map_err(exception)
    }

    fn observation<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(py, &self.0.observation(seat).map_err(exception)?))
    }

    fn all_actions(&self) -> Vec<String> {
        self.0.all_actions()
    }

    fn score(&self) -> (u32, u32) {
        self.0.score().into()
    }

    fn winners(&self) -> Vec<usize> {
        self.0.winners()
    }

    fn rewards(&self) -> Vec<i8> {
        self.0.rewards()
    }

    fn play(&mut self, option: &str) -> PyResult<()> {
        self.0.play(option).map_err(exception)
    }

    fn suggest(&self, strategy: &str) -> PyResult<String> {
        self.0.suggest(strategy).map_err(exception)
    }
}

#[pyclass(module = "simstats._native")]
pub struct Environments(Box<dyn internal::Environments>);

#[pymethods]
impl Environments {
    #[new]
    fn new(call: &str, opponents: &str, seeds: Vec<u64>) -> PyResult<Environments> {
        let opened = <dyn internal::Environments>::open(call, opponents, &seeds);
        opened.map(Environments).map_err(exception)
    }

    fn reset(&mut self, table: usize, seed: Option<u64>) -> PyResult<()> {
        self.0.reset(table, seed).map_err(exception)
    }

    fn histories(&self) -> Vec<(u64, u64, Vec<usize>)> {
        self.0.histories()
    }

    fn restore(&mut self, histories: Vec<(u64, u64, Vec<usize>)>) -> PyResult<()> {
        self.0.restore(&histories).map_err(exception)
    }

    /// Takes one action in each environment. Each byte of `actions` is an action's code.
    fn step(&mut self, py: Python, actions: &Bound<PyBytes>) -> PyResult<()> {
        let codes = Vec::from_iter(actions.as_bytes().iter().map(|&code| usize::from(code)));
        py.detach(|| self.0.step(&codes)).map_err(exception)
    }

    /// The arrays of the last step: observations, masks, rewards, ended and forfeited.
    fn steps<'py>(&self, py: Python<'py>) -> [Bound<'py, PyByteArray>; 5] {
        let internal::Steps { observations, masks, rewards, ended, forfeited } = self.0.steps();
        [observations, masks, rewards, ended, forfeited].map(|bytes| PyByteArray::new(py, bytes))
    }
}
