//! `simstats::Request` and `simstats::Response`, for the page's workers.

use std::io::Cursor;

use simstats::__Complaint;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Request(simstats::Request);

#[wasm_bindgen]
pub struct Response(simstats::Response);

/// Why a question has no answer, and the field that is to blame if one is.
#[wasm_bindgen(getter_with_clone)]
pub struct Complaint {
    pub message: String,
    pub field: Option<String>,
}

impl From<__Complaint> for Complaint {
    fn from(complaint: __Complaint) -> Complaint {
        Complaint { message: complaint.to_string(), field: complaint.field().map(String::from) }
    }
}

#[wasm_bindgen]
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
        Ok(Response(self.0.respond_or_complain()?))
    }

    pub fn next_steps(self) -> Result<String, Complaint> {
        Ok(self.0.next_steps()?)
    }
}

#[wasm_bindgen]
impl Response {
    pub fn render(&self, form: &str) -> Result<String, JsError> {
        Ok(String::from_utf8(self.0.render(form)?)?)
    }

    pub fn data(&self, part: &str) -> Result<String, JsError> {
        Ok(self.0.data(part)?)
    }
}
