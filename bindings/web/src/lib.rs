//! `simstats::Request` and `simstats::Response`, for the page's workers.

use std::io::Cursor;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Request(simstats::Request);

#[wasm_bindgen]
pub struct Response(simstats::Response);

#[wasm_bindgen]
impl Request {
    #[wasm_bindgen(constructor)]
    pub fn new(words: Vec<String>) -> Result<Request, JsError> {
        Ok(Request(simstats::Request::new(words)?))
    }

    pub fn input(self, bytes: Vec<u8>) -> Request {
        Request(self.0.input(Cursor::new(bytes)))
    }

    pub fn range(self, first: u64, last: u64) -> Request {
        Request(self.0.range(first..=last))
    }

    pub fn respond(self) -> Result<Response, JsError> {
        Ok(Response(self.0.respond()?))
    }

    pub fn next_steps(self) -> Result<String, JsError> {
        Ok(self.0.next_steps()?)
    }
}

#[wasm_bindgen]
impl Response {
    pub fn render(&self, form: &str) -> Result<String, JsError> {
        Ok(String::from_utf8(self.0.render(form)?)?)
    }
}
