//! What people read, as a [`Document`] of blocks, and the ways to draw one: in a terminal, as HTML,
//! and as JSON for the web page. It knows of no game and no report.
//!
//! The text of a block is in the reader's words, with no padding or line breaks.

mod figures;
#[cfg(feature = "requests")]
pub(crate) mod html;
#[cfg(feature = "requests")]
pub(crate) mod json;
#[cfg(feature = "requests")]
mod svg;
mod terminal;

pub(crate) use figures::{Bar, COLOURS, FILL, Plot, Scale, Series, Shape, Value, share_decimals};
pub(crate) use terminal::wrapped;

/// A text for people. It displays as the terminal shows it.
#[derive(Clone, Default)]
pub(crate) struct Document {
    pub blocks: Vec<Block>,
    /// The title of the values' precision: "95% interval".
    pub precision: String,
}

#[derive(Clone)]
pub(crate) enum Block {
    Title(String),
    /// Starts a new paragraph.
    Heading(String),
    /// Ends a paragraph.
    Gap,
    Sentence(String),
    /// A sentence that belongs to the heading above it.
    Detail(String),
    /// One of a list.
    Item(String),
    /// A remark on the precision or the limits of what stands beside it.
    Note(String),
    /// A command line, to be copied.
    Command(String),
    Table(Table),
    /// The few values that stand for the whole.
    Headlines(Vec<Bar>),
    /// Values with their precision, one to a line.
    Bars(Vec<Bar>),
    /// The shape of a histogram, in a single line.
    Sparkline(Vec<Bar>),
    Charts(Vec<Plot>),
}

/// Rows of text. A row may be shorter than the others, and one of a single cell is a subtitle.
#[derive(Clone)]
pub(crate) struct Table {
    /// One for each column.
    pub aligns: Vec<Align>,
    /// Empty where the columns need no titles.
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    /// To the left, and set in under its column's title.
    Inset,
    Right,
    /// The numbers of a list, which stand close to their items.
    Ordinal,
    /// Numbers below a thousand, with their decimal points under each other.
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

impl Table {
    pub fn new(columns: impl IntoIterator<Item = (String, Align)>) -> Table {
        let (header, aligns) = columns.into_iter().unzip();
        Table { aligns, header, rows: Vec::new() }
    }

    pub fn untitled(aligns: &[Align]) -> Table {
        Table { aligns: aligns.to_vec(), header: Vec::new(), rows: Vec::new() }
    }

    /// Labels, each with its text beside it.
    pub fn of_facts(facts: impl IntoIterator<Item = [String; 2]>) -> Table {
        let rows = facts.into_iter().map(Vec::from).collect();
        Table { rows, ..Table::untitled(&[Align::Left; 2]) }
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
