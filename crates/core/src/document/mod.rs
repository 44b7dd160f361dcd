//! The [`Document`] model of everything that people read, and its renderers: the terminal, HTML,
//! and JSON for the web page. This module knows of no game and no report.
//!
//! A block's text is already in the reader's language, and has no padding or line breaks.

mod figures;
#[cfg(feature = "requests")]
pub mod html;
#[cfg(feature = "requests")]
pub mod serialize;
mod terminal;

pub use figures::*;
pub use terminal::*;

/// A sequence of blocks for people to read. `Display` renders it for the terminal.
#[derive(Clone, Default)]
pub struct Document {
    pub blocks: Vec<Block>,
    /// The heading of the values' intervals, such as "95% interval".
    pub precision: String,
}

/// One element of a [`Document`].
#[derive(Clone)]
pub enum Block {
    Title(String),
    /// A heading, which starts a new paragraph.
    Heading(String),
    /// A break between paragraphs.
    Gap,
    Sentence(String),
    /// An indented sentence under a heading.
    Detail(String),
    /// An item of a bulleted list.
    Item(String),
    /// A remark on the precision or the limits of the figures beside it.
    Note(String),
    /// A command line, to be copied.
    Command(String),
    Table(TextTable),
    /// The few main values of a run, which a page shows in large type.
    Headlines(Vec<Bar>),
    /// Labelled values with their intervals, one to a line.
    Bars(Vec<Bar>),
    /// The shape of a histogram, in a single line.
    Sparkline(Vec<Bar>),
    /// Charts, which the terminal leaves out.
    Charts(Vec<Plot>),
}

/// Rows of text in aligned columns. A row may be short, and a row of one cell is a subtitle.
#[derive(Clone)]
pub struct TextTable {
    /// The alignment of each column.
    pub aligns: Vec<Align>,
    /// The columns' titles, or empty for a table without any.
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// The alignment of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    /// Left-aligned, and indented under the column's title.
    Inset,
    Right,
    /// Right-aligned with a narrow gap, for the numbers of a list.
    Ordinal,
    /// Aligned at the decimal mark, for numbers below a thousand.
    Point,
}

impl Document {
    pub fn titled(title: String) -> Document {
        Document { blocks: vec![Block::Title(title)], precision: String::new() }
    }

    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub fn extend(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.blocks.extend(blocks);
    }

    /// Adds a sentence.
    pub fn say(&mut self, sentence: String) {
        self.push(Block::Sentence(sentence));
    }

    /// Adds a paragraph of these blocks, if there are any.
    pub fn paragraph(&mut self, blocks: impl IntoIterator<Item = Block>) {
        let mut blocks = blocks.into_iter().peekable();
        if blocks.peek().is_some() {
            self.push(Block::Gap);
            self.extend(blocks);
        }
    }
}

impl TextTable {
    pub fn new(columns: impl IntoIterator<Item = (String, Align)>) -> TextTable {
        let (header, aligns) = columns.into_iter().unzip();
        TextTable { aligns, header, rows: Vec::new() }
    }

    /// A table with a column of labels, inset under their title, and then columns of figures.
    pub fn of_figures(labels: String, figures: impl IntoIterator<Item = String>) -> TextTable {
        let figures = figures.into_iter().map(|title| (title, Align::Right));
        TextTable::new([(labels, Align::Inset)].into_iter().chain(figures))
    }

    pub fn untitled(aligns: &[Align]) -> TextTable {
        TextTable { aligns: aligns.to_vec(), header: Vec::new(), rows: Vec::new() }
    }

    /// A table of two columns without titles: each label, and its text.
    pub fn of_facts(facts: impl IntoIterator<Item = [String; 2]>) -> TextTable {
        let rows = facts.into_iter().map(Vec::from).collect();
        TextTable { rows, ..TextTable::untitled(&[Align::Left; 2]) }
    }

    /// Adds a column at the right, with one of the `cells` for each row.
    pub fn column(&mut self, title: String, align: Align, cells: impl IntoIterator<Item = String>) {
        self.header.push(title);
        self.aligns.push(align);
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}
