//! Brazilian Portuguese: each English text and its translation, by area.

mod advice;
mod checking;
mod domino;
mod files;
mod games;
mod program;
mod questions;
mod reports;
mod solving;
mod truco;

pub(super) const AREAS: [&[(&str, &str)]; 10] = [
    advice::TEXTS,
    checking::TEXTS,
    domino::TEXTS,
    files::TEXTS,
    games::TEXTS,
    program::TEXTS,
    questions::TEXTS,
    reports::TEXTS,
    solving::TEXTS,
    truco::TEXTS,
];
