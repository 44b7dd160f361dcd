//! The JSON renderer: a document as data, for the web page to draw.

use serde_json::{Value as Json, json};

use crate::{Align, Bar, Block, Document, Plot, TextTable, Value};

pub fn of(document: &Document) -> Json {
    json!({"precision": document.precision, "blocks": array(&document.blocks, block)})
}

fn array<T>(items: &[T], to_json: impl Fn(&T) -> Json) -> Json {
    items.iter().map(to_json).collect()
}

fn block(block: &Block) -> Json {
    let text = |kind: &str, text: &str| json!({"kind": kind, "text": text});
    let bar = |bar: &Bar| json!({"label": bar.label, "value": value(bar.value)});
    let listed = |kind: &str, bars: &[Bar]| json!({"kind": kind, "bars": array(bars, bar)});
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
        Block::Headlines(bars) => listed("headlines", bars),
        Block::Bars(bars) | Block::Sparkline(bars) => listed("bars", bars),
        Block::Charts(plots) => json!({"kind": "charts", "charts": array(plots, chart)}),
    }
}

pub fn table(TextTable { aligns, header, rows }: &TextTable) -> Json {
    let numeric = array(aligns, |align| matches!(align, Align::Right | Align::Point).into());
    json!({"kind": "table", "numeric": numeric, "header": header, "rows": rows})
}

fn chart(plot: &Plot) -> Json {
    let series = array(&plot.series, |series| {
        let values = array(&series.values, |known| known.map_or(Json::Null, value));
        json!({"name": series.name, "values": values})
    });
    json!({
        "id": plot.id,
        "title": plot.title,
        "shape": plot.shape.to_string(),
        "axes": plot.axes,
        "categories": plot.categories,
        "series": series,
    })
}

/// A value as JSON, with its numbers and its formatted texts. A rate is in percent in both.
pub(crate) fn value(value: Value) -> Json {
    let (low, high) = value.bounds();
    let factor = value.scale.factor();
    json!({
        "estimate": factor * value.estimate,
        "low": factor * low,
        "high": factor * high,
        "sign": value.scale.sign(),
        "rough": value.is_rough,
        "text": value.text(),
        "interval": value.precision_text(),
    })
}
