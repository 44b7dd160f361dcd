//! Holds the catalogue against the source.

use std::collections::BTreeSet;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use super::portuguese::TEXTS;
use super::{Language, tr};

/// Each text that the source asks to have translated, with the values that follow it.
fn collect(tokens: TokenStream, found: &mut Vec<(String, Vec<String>)>) {
    let mut caller = String::new();
    for token in tokens {
        match token {
            TokenTree::Ident(name) => caller = name.to_string(),
            TokenTree::Punct(mark) if mark.as_char() == '!' => {}
            TokenTree::Group(group) => {
                let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
                let is_comma = |token: &TokenTree| token.to_string() == ",";
                let mut arguments = tokens
                    .split(is_comma)
                    .filter(|tokens| !tokens.is_empty())
                    .map(|tokens| TokenStream::from_iter(tokens.to_vec()));
                if ["tr", "translated", "require"].contains(&caller.as_str())
                    && let Some(text) =
                        arguments.find_map(|text| syn::parse2::<syn::LitStr>(text).ok())
                {
                    found.push((text.value(), arguments.map(|value| value.to_string()).collect()));
                }
                collect(group.stream(), found);
                caller.clear();
            }
            _ => caller.clear(),
        }
    }
}

fn texts_in(folder: &Path, found: &mut Vec<(String, Vec<String>)>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            texts_in(&path, found);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            collect(std::fs::read_to_string(path).unwrap().parse().unwrap(), found);
        }
    }
}

fn gaps(text: &str) -> Vec<&str> {
    let mut gaps: Vec<_> =
        text.split('{').skip(1).map(|gap| gap.split_once('}').unwrap().0).collect();
    gaps.sort();
    gaps
}

#[test]
fn every_text_has_its_portuguese_and_its_values() {
    let mut found = Vec::new();
    texts_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut found);
    assert!(found.len() > 400);
    for (text, values) in &found {
        assert!(TEXTS.iter().any(|(english, _)| english == text), "no Portuguese for: {text}");
        let unnamed = gaps(text).iter().filter(|gap| gap.is_empty()).count();
        let named: BTreeSet<&str> = gaps(text).into_iter().skip(unnamed).collect();
        assert_eq!(named, values[unnamed..].iter().map(String::as_str).collect(), "{text}");
    }
}

#[test]
fn a_translation_stands_once_and_has_the_gaps_of_its_english() {
    let mut seen = BTreeSet::new();
    for (english, portuguese) in TEXTS {
        assert!(seen.insert(english), "twice: {english}");
        assert_eq!(gaps(english), gaps(portuguese), "{english}");
    }
}

#[test]
fn braces_in_a_value_stay_text() {
    let name = "{name}{}.csv";
    let sentence = || tr!("there is no file {name}", name);
    assert_eq!(Language::Portuguese.speak(sentence), "não existe o arquivo {name}{}.csv");
    assert_eq!(sentence(), "there is no file {name}{}.csv");
}
