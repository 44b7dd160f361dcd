//! A network's weights, and their file.

pub(crate) const UNITS: usize = 64;
/// Room for the inputs and the outputs of either game.
pub(crate) const ROWS: usize = 1024;

/// In a file: a row's number in two bytes, the low one first, and a signed byte for each unit.
const RECORD: usize = 2 + UNITS;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; UNITS]);

/// Each weight fits a byte, so the sums of up to 256 rows fit two.
#[derive(Clone)]
pub(crate) struct Network(Box<[Row; ROWS]>);

impl Network {
    /// The rows that `file` leaves out are zero.
    pub fn read(file: &[u8]) -> Network {
        let mut network = Network(Box::new([Row([0; UNITS]); ROWS]));
        for [low, high, weights @ ..] in file.as_chunks::<RECORD>().0 {
            network.set(u16::from_le_bytes([*low, *high]).into(), weights.map(u8::cast_signed));
        }
        network
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, weights: [i8; UNITS]) {
        for (wide, weight) in self.0[row % ROWS].0.iter_mut().zip(weights) {
            *wide = weight.into();
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[i16; UNITS] {
        &self.0[row % ROWS].0
    }

    /// The reverse of [`Network::read`].
    #[cfg(any(test, feature = "trainer"))]
    pub fn file(&self) -> Vec<u8> {
        let mut file = Vec::new();
        for row in (0..ROWS).filter(|&row| *self.row(row) != [0; UNITS]) {
            file.extend((row as u16).to_le_bytes());
            file.extend(self.row(row).map(|weight| weight as u8));
        }
        file
    }
}

/// The network with this name in weights/, which is read when it is first wanted.
macro_rules! shipped {
    ($name:literal) => {{
        const FILE: &[u8] =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name, ".weights"));
        static NETWORK: std::sync::LazyLock<Network> =
            std::sync::LazyLock::new(|| Network::read(FILE));
        &NETWORK
    }};
}
pub(crate) use shipped;
