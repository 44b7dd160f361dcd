//! What the vector kernels are written in: one byte lane for each game, all in lockstep.
//!
//! Every function that a kernel calls must be `#[inline(always)]`, or it is compiled without the
//! kernel's instruction set and runs many times slower. scripts/check_kernels.py guards that.
//!
//! - Closures are best avoided, for the same reason.
//! - A batch is one native vector. Two at once spill their registers, and were slower on every engine.
//! - Lookup indices stay below 16, and `exceeds` is for values below 128.
//! - Rejected words are rare, so a test needs some 10^5 games to meet them.

mod bytes;

use std::fmt;
use std::str::FromStr;

pub(crate) use bytes::{Bits, Bytes, Field, Mask, Total, table, unrolled};
use fearless_simd::{Level, Simd};
use strum::VariantArray;

use crate::{Error, invalid, text};

/// What plays the games: the scalar engine, or the kernels on one instruction set that this CPU
/// has. It never changes a result. The default is the fastest.
///
/// ```
/// let scalar: simstats::Engine = "scalar".parse()?;
/// assert_eq!(simstats::Engine::available()[0], scalar);
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Engine(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
enum InstructionSet {
    Scalar,
    #[strum(to_string = "sse4.2")]
    Sse4_2,
    Avx2,
    Avx512,
    Neon,
    Simd128,
}

/// Work that is written once for every instruction set.
pub(crate) trait Vectorized {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

impl Engine {
    pub(crate) const SCALAR: Engine = Engine(InstructionSet::Scalar);

    /// The engines of this CPU, slowest first.
    pub fn available() -> Vec<Engine> {
        struct Probe;
        impl Vectorized for Probe {
            type Output = ();

            fn run<S: Simd>(self, _: S) {}
        }
        // Plain SSE2 has no byte lookup, which the kernels lean on, so it gets the scalar engine.
        let all = InstructionSet::VARIANTS.iter().copied().map(Engine);
        all.filter(|&engine| engine == Engine::SCALAR || engine.run(Probe).is_some()).collect()
    }

    /// Runs `work` on this engine's instruction set, if it is one.
    pub(crate) fn run<W: Vectorized>(self, work: W) -> Option<W::Output> {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            InstructionSet::Sse4_2 => Some(vectorize(Level::new().as_sse4_2()?, work)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            InstructionSet::Avx2 => Some(vectorize(Level::new().as_avx2()?, work)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            InstructionSet::Avx512 => Some(vectorize(Level::new().as_avx512()?, work)),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            InstructionSet::Neon => Some(vectorize(Level::new().as_neon()?, work)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            InstructionSet::Simd128 => Some(vectorize(Level::new().as_wasm_simd128()?, work)),
            _ => None,
        }
    }
}

fn vectorize<S: Simd, W: Vectorized>(simd: S, work: W) -> W::Output {
    simd.vectorize(
        #[inline(always)]
        || work.run(simd),
    )
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::available().pop().unwrap_or(Engine::SCALAR)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Engine, Error> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', '.'], "");
        if plain(name) == "auto" {
            return Ok(Engine::default());
        }
        let engines = Engine::available();
        let found = engines.iter().find(|engine| plain(&engine.to_string()) == plain(name));
        found.copied().ok_or_else(|| {
            let names = text::list(&engines, "or");
            invalid!("this CPU has no engine '{name}'; choose auto, {names}")
        })
    }
}
