//! Threads for work that is not a range of games.

use rayon::prelude::*;

use super::pipeline::Workers;
use crate::Error;

/// One thread is the calling one, so a browser can do the same work.
pub(crate) struct Crew(Option<Workers>);

impl Crew {
    /// `None` is one thread for each core.
    pub fn new(threads: Option<usize>) -> Result<Crew, Error> {
        let is_alone = Workers::threads_for(threads) == 1;
        Ok(Crew(if is_alone { None } else { Some(Workers::new(threads)?) }))
    }

    /// The results are in the order of the items.
    pub fn map<T: Send, R: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(&mut T) -> R + Sync,
    ) -> Vec<R> {
        match &self.0 {
            Some(workers) => workers.pool.install(|| items.par_iter_mut().map(&work).collect()),
            None => items.iter_mut().map(work).collect(),
        }
    }
}
