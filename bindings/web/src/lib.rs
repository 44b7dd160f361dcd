//! The engine for the npm package: requests and their responses, a game move by move, and a table.

use std::io::Cursor;

use simstats::{Error, internal};
use wasm_bindgen::prelude::*;

// Under their own names they would shadow the browser's own classes, which the glue needs.
#[wasm_bindgen(js_name = Question)]
pub struct Request(simstats::Request);

#[wasm_bindgen(js_name = Reply)]
pub struct Response(simstats::Response);

#[wasm_bindgen]
pub struct State(internal::State);

#[wasm_bindgen]
pub struct Sitting(internal::LiveTable);

/// Why a question has no answer, and the field that is to blame if one is.
#[wasm_bindgen(getter_with_clone)]
pub struct Complaint {
    pub message: String,
    pub field: Option<String>,
}

impl From<Error> for Complaint {
    fn from(error: Error) -> Complaint {
        Complaint { message: error.to_string(), field: error.field().map(String::from) }
    }
}

#[wasm_bindgen(js_class = Question)]
impl Request {
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str) -> Result<Request, Complaint> {
        Ok(Request(simstats::Request::of_fields(call)?))
    }

    pub fn input(self, bytes: Vec<u8>) -> Request {
        Request(self.0.input(Cursor::new(bytes)))
    }

    pub fn range(self, first: u64, last: u64) -> Request {
        Request(self.0.range(first..=last))
    }

    pub fn respond(self) -> Result<Response, Complaint> {
        Ok(Response(self.0.respond()?))
    }
}

#[wasm_bindgen(js_class = Reply)]
impl Response {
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
    pub fn new(call: &str) -> Result<State, Complaint> {
        Ok(State(internal::State::new(call)?))
    }

    pub fn seat(&self) -> Option<usize> {
        self.0.seat()
    }

    pub fn options(&self) -> Vec<String> {
        self.0.options()
    }

    pub fn view(&self, seat: usize) -> Result<String, Complaint> {
        Ok(self.0.view(seat)?)
    }

    pub fn score(&self) -> Vec<u32> {
        self.0.score().into()
    }

    pub fn winners(&self) -> Vec<usize> {
        self.0.winners()
    }

    pub fn play(&mut self, option: &str) -> Result<(), Complaint> {
        Ok(self.0.play(option)?)
    }

    pub fn suggest(&self, strategy: &str) -> Result<String, Complaint> {
        Ok(self.0.suggest(strategy)?)
    }
}

#[wasm_bindgen]
impl Sitting {
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str) -> Result<Sitting, Complaint> {
        Ok(Sitting(internal::LiveTable::new(call)?))
    }

    pub fn follow(&mut self, taps: Vec<String>) -> String {
        self.0.follow(&taps)
    }

    pub fn advice(&mut self) -> Result<String, Complaint> {
        Ok(self.0.advice()?)
    }

    pub fn review(&mut self) -> Result<String, Complaint> {
        Ok(self.0.review()?)
    }
}
