//! A document as data, for the web page to draw.

use serde_json::{Value as Json, json};

use crate::document::{Align, Bar, Block, Document, Plot, Table, Value};

pub(crate) fn of(document: &Document) -> Json {
    json!({"precision": document.precision, "blocks": Json::from_iter(document.blocks.iter().map(block))})
}

fn block(block: &Block) -> Json {
    let text = |kind: &str, text: &str| json!({"kind": kind, "text": text});
    let bar = |bar: &Bar| json!({"label": bar.label, "value": value(bar.value)});
    let listed = |kind: &str, bars: &[Bar]| json!({"kind": kind, "bars": Json::from_iter(bars.iter().map(bar))});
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
        Block::Charts(plots) => {
            json!({"kind": "charts", "charts": Json::from_iter(plots.iter().map(chart))})
        }
    }
}

pub(crate) fn table(Table { aligns, header, rows }: &Table) -> Json {
    let is_number = |align: &Align| matches!(align, Align::Right | Align::Point);
    json!({"kind": "table", "numeric": Json::from_iter(aligns.iter().map(is_number)), "header": header, "rows": rows})
}

fn chart(plot: &Plot) -> Json {
    let series = plot.series.iter().map(|series| {
        let values = series.values.iter().map(|known| known.map(value));
        json!({"name": series.name, "values": Json::from_iter(values)})
    });
    json!({
        "id": plot.id,
        "title": plot.title,
        "shape": plot.shape.to_string(),
        "axes": plot.axes,
        "categories": plot.categories,
        "series": Json::from_iter(series),
    })
}

/// A value, whose numbers are on the scale of its text.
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
