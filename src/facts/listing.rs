//! `--where help`: the facts of a table, for people.

use super::catalog::Facts;
use super::fact::Subject;
use crate::document::{Align, Block, Document, Table};
use crate::language::{tr, translated};
use crate::text::list;

impl Facts {
    /// `title` names the table.
    pub fn document(&self, title: String) -> Document {
        let mut table = Table::new(
            [tr!("Fact"), tr!("What it is, and its values")].map(|title| (title, Align::Left)),
        );
        let mut notes = Vec::new();
        for alike in self.all.chunk_by(|a, b| a.family == b.family) {
            let fact = &alike[0];
            let name = match (fact.subject, &fact.piece) {
                (Some(_), _) => format!("{}_S", fact.family.name),
                (None, Some(_)) => format!("{}_P", fact.family.name),
                (None, None) => fact.name.clone(),
            };
            table.row([name, format!("{}: {}", translated(fact.family.title), fact.choices())]);
            if let (Some(_), [first, .., last]) = (&fact.piece, alike) {
                notes.push(tr!(
                    "P is a piece, from {first} to {last}. The value 0 is: {nowhere}.",
                    first = first.name,
                    last = last.name,
                    nowhere = fact.family.kind.label(0)
                ));
            }
        }
        let subjects = (0..self.players).map(Subject::Seat).chain(self.roles.iter().copied());
        notes
            .insert(0, tr!("S is {subjects}.", subjects = list(subjects.map(Subject::name), "or")));
        notes.push(tr!("A condition is a fact, one of = != < <= > >=, and a value. After = and != may stand a list (1,3) or a range (3..5 or 3..). Join conditions with 'and'."));
        let mut document = Document::titled(title);
        document.paragraph([Block::Table(table)]);
        document.paragraph(notes.into_iter().map(Block::Note));
        document
    }
}
