//! The JSON renderer: a document as data, for the web page to draw.

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use crate::{Align, Block, Document, TextTable, Value};

pub fn of(document: &Document) -> Json {
    let blocks = Json::from_iter(document.blocks.iter().map(block));
    json!({"precision": document.precision, "blocks": blocks})
}

fn block(block: &Block) -> Json {
    let text = |kind: &str, text: &str| json!({"kind": kind, "text": text});
    match block {
        Block::Title(title) => text("title", title),
        Block::Heading(heading) => text("heading", heading),
        Block::Gap => json!({"kind": "gap"}),
        Block::Sentence(sentence) => text("sentence", sentence),
        Block::Detail(sentence) => text("detail", sentence),
        Block::Item(sentence) => text("item", sentence),
        Block::Note(sentence) => text("note", sentence),
        Block::Command(command) => text("command", command),
        Block::Table(rows) => table(rows),
        Block::Headlines(bars) => json!({"kind": "headlines", "bars": bars}),
        Block::Bars(bars) | Block::Sparkline(bars) => json!({"kind": "bars", "bars": bars}),
        Block::Charts(plots) => json!({"kind": "charts", "charts": plots}),
    }
}

pub fn table(TextTable { aligns, header, rows }: &TextTable) -> Json {
    let numeric = Vec::from_iter(aligns.iter().map(|it| matches!(it, Align::Right | Align::Point)));
    json!({"kind": "table", "numeric": numeric, "header": header, "rows": rows})
}

/// A value as JSON, with its numbers and its formatted texts. A rate is in percent in both.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ((low, high), factor) = (self.bounds(), self.scale.factor());
        let shown = json!({
            "estimate": factor * self.estimate,
            "low": factor * low,
            "high": factor * high,
            "sign": self.scale.sign(),
            "rough": self.is_rough,
            "text": self.text(),
            "interval": self.precision_text(),
        });
        shown.serialize(serializer)
    }
}
