//! Brazilian Portuguese: each English text and its translation, by area.

mod advice;
mod checking;
mod domino;
mod files;
mod games;
mod help;
mod program;
mod questions;
mod reports;
mod review;
mod solving;
mod truco;

pub(super) const AREAS: [&[(&str, &str)]; 12] = [
    advice::TEXTS,
    checking::TEXTS,
    domino::TEXTS,
    files::TEXTS,
    games::TEXTS,
    help::TEXTS,
    program::TEXTS,
    questions::TEXTS,
    reports::TEXTS,
    review::TEXTS,
    solving::TEXTS,
    truco::TEXTS,
];
