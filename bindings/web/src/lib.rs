//! The WebAssembly exports behind the npm package: requests and their responses, a game that is
//! played move by move, and the web page's interactive table. Each wraps a type of the library.
//!
//! The `Engine` prefix keeps a class from shadowing JavaScript's own `Request`, `Response` or
//! `Error`, which the generated glue code uses.

use std::io::Cursor;

use simstats::{Error, internal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct EngineRequest(simstats::Request);

#[wasm_bindgen]
pub struct EngineResponse(simstats::Response);

#[wasm_bindgen]
pub struct State(internal::State);

#[wasm_bindgen]
pub struct LiveTable(internal::LiveTable);

/// An error's message, and the name of the argument that caused the error, if one did.
#[wasm_bindgen(getter_with_clone)]
pub struct EngineError {
    pub message: String,
    pub field: Option<String>,
}

impl From<Error> for EngineError {
    fn from(error: Error) -> EngineError {
        EngineError { message: error.to_string(), field: error.field().map(String::from) }
    }
}

#[wasm_bindgen]
impl EngineRequest {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<EngineRequest, EngineError> {
        Ok(EngineRequest(simstats::Request::of_fields(json)?))
    }

    pub fn input(self, bytes: Vec<u8>) -> EngineRequest {
        EngineRequest(self.0.input(Cursor::new(bytes)))
    }

    pub fn range(self, first: u64, last: u64) -> EngineRequest {
        EngineRequest(self.0.range(first..=last))
    }

    pub fn respond(self) -> Result<EngineResponse, EngineError> {
        Ok(EngineResponse(self.0.respond()?))
    }
}

#[wasm_bindgen]
impl EngineResponse {
    pub fn render(&self, form: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&self.0.render(form).ok()?).into())
    }

    pub fn is_report(&self) -> bool {
        self.0.is_report()
    }

    pub fn data(&self, part: &str) -> Option<String> {
        self.0.data(part)
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }
}

#[wasm_bindgen]
impl State {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<State, EngineError> {
        Ok(State(internal::State::new(json)?))
    }

    pub fn seat(&self) -> Option<usize> {
        self.0.seat()
    }

    pub fn options(&self) -> Vec<String> {
        self.0.options()
    }

    pub fn view(&self, seat: usize) -> Result<String, EngineError> {
        Ok(self.0.view(seat)?)
    }

    pub fn score(&self) -> Vec<u32> {
        self.0.score().into()
    }

    pub fn winners(&self) -> Vec<usize> {
        self.0.winners()
    }

    pub fn play(&mut self, option: &str) -> Result<(), EngineError> {
        Ok(self.0.play(option)?)
    }

    pub fn suggest(&self, strategy: &str) -> Result<String, EngineError> {
        Ok(self.0.suggest(strategy)?)
    }
}

#[wasm_bindgen]
impl LiveTable {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<LiveTable, EngineError> {
        Ok(LiveTable(internal::LiveTable::new(json)?))
    }

    pub fn follow(&mut self, taps: Vec<String>) -> String {
        self.0.follow(&taps)
    }

    pub fn set_locale(&mut self, json: &str) -> Result<(), EngineError> {
        Ok(self.0.set_locale(json)?)
    }

    pub fn suggest(&self, strategy: &str) -> Result<Option<String>, EngineError> {
        Ok(self.0.suggest(strategy)?)
    }

    pub fn advice(&mut self) -> Result<String, EngineError> {
        Ok(self.0.advice()?)
    }

    pub fn review(&mut self) -> Result<String, EngineError> {
        Ok(self.0.review()?)
    }
}
