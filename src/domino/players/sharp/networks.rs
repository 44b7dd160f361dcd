//! Which network plays which table.

use crate::domino::rules::Terms;
use crate::network::{Network, shipped};

pub(crate) fn network_for(terms: &Terms) -> &'static Network {
    match *terms {
        Terms { teams: true, scoring: None, .. } => shipped!("domino-pairs"),
        Terms { teams: true, .. } => shipped!("domino-pair-matches"),
        Terms { players: 2, draw: None, .. } => shipped!("domino-two"),
        Terms { players: 2, .. } => shipped!("domino-two-drawing"),
        _ => shipped!("domino-alone"),
    }
}
