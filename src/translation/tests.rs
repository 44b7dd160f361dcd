//! Checks that the Portuguese catalogue matches the texts in the source code.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use proc_macro2::{TokenStream, TokenTree};
use simstats_core::{Locale, Naming, filled, tr};

use crate::flags::help;
use crate::translation::{CATALOGUE, PORTUGUESE};

#[derive(Default)]
struct Source {
    literals: BTreeSet<String>,
    /// Each string that the source code passes to `tr!` or the like, to be translated.
    texts: Vec<String>,
}

impl Source {
    /// The strings in the source code of `src/` and `crates/`.
    fn of_workspace() -> Source {
        let mut source = Source::of("src");
        source.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates"));
        source
    }

    fn of(folder: &str) -> Source {
        let mut source = Source::default();
        source.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        source
    }

    fn add_folder(&mut self, folder: &Path) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.file_stem().unwrap() == "tests" {
                continue;
            } else if path.is_dir() {
                self.add_folder(&path);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                self.add(std::fs::read_to_string(path).unwrap().parse().unwrap());
            }
        }
    }

    fn add(&mut self, tokens: TokenStream) {
        let mut caller = String::new();
        for token in tokens {
            match &token {
                TokenTree::Ident(name) => caller = name.to_string(),
                TokenTree::Punct(mark) if mark.as_char() == '!' => {}
                TokenTree::Group(group) => {
                    let callers = ["tr", "lazy_tr", "translated", "require", "invalid", "failed"];
                    if callers.contains(&std::mem::take(&mut caller).as_str()) {
                        self.texts.extend(text(group.stream()));
                    }
                    self.add(group.stream());
                }
                _ => {
                    caller.clear();
                    self.literals.extend(string(&[token]));
                }
            }
        }
    }
}

fn string(tokens: &[TokenTree]) -> Option<String> {
    syn::parse2::<syn::LitStr>(tokens.iter().cloned().collect()).ok().map(|text| text.value())
}

fn text(arguments: TokenStream) -> Option<String> {
    let tokens: Vec<TokenTree> = arguments.into_iter().collect();
    // In `invalid!(field; "text")`, the part before the semicolon is not the message.
    let message = tokens.rsplit(|token| token.to_string() == ";").next()?;
    message.split(|token| token.to_string() == ",").find_map(string)
}

/// Every text of the help.
fn help_texts() -> Vec<String> {
    let texts = std::cell::RefCell::new(Vec::new());
    let _ = help::reworded(help::built(), &|text| {
        texts.borrow_mut().push(text.to_owned());
        text.into()
    });
    texts.into_inner()
}

fn gaps(text: &str) -> BTreeSet<String> {
    text.split('{').skip(1).map(|gap| gap.split_once('}').unwrap().0.into()).collect()
}

fn without_portuguese(texts: impl IntoIterator<Item = String>) -> BTreeSet<String> {
    texts.into_iter().filter(|text| CATALOGUE.find_message(None, text, None).is_none()).collect()
}

#[test]
fn every_text_has_its_portuguese() {
    let texts = Source::of_workspace().texts;
    assert!(texts.len() > 400);
    assert_eq!(without_portuguese(texts), BTreeSet::new());
}

#[test]
fn a_translation_is_used_stands_once_and_has_the_gaps_of_its_english() {
    let mut literals = Source::of_workspace().literals;
    literals.extend(help_texts());
    let english = CATALOGUE.messages().map(|entry| entry.msgid());
    assert_eq!(Vec::from_iter(english.filter(|&text| !literals.contains(text))), [""; 0]);
    // The catalogue's header has a `msgid` too, and must not be counted.
    let entries = include_str!("../../locales/pt-BR.po").matches("\nmsgid ").count() - 1;
    assert_eq!(CATALOGUE.count(), entries);
    for entry in CATALOGUE.messages() {
        assert_eq!(gaps(entry.msgid()), gaps(entry.msgstr().unwrap()), "{}", entry.msgid());
    }
}

#[test]
fn all_the_help_has_its_portuguese() {
    assert!(help_texts().len() > 90);
    assert_eq!(without_portuguese(help_texts()), BTreeSet::new());
}

#[test]
fn only_the_program_writes_a_flag_as_such() {
    let [program, flags] = ["src/cli", "src/flags"].map(|folder| Source::of(folder).literals);
    for text in Source::of_workspace().texts {
        let is_flag = |word: &str| word.starts_with("--") && word.len() > 3;
        let is_the_programs = program.contains(&text) || flags.contains(&text);
        assert!(is_the_programs || !text.split([' ', '\'']).any(is_flag), "{text}");
    }
}

#[test]
fn each_way_in_names_a_field_in_its_own_words() {
    let labels = [("--opening", "Opening"), ("any", "any tile")];
    let labels = Arc::new(labels.map(|(word, label)| (word.into(), label.into())).into());
    let named = |naming| {
        let locale = Locale { naming, ..Locale::default() };
        locale.apply(|| filled("{--hand-size}, {--opening any}, {--players 2}", &[], &[]))
    };
    assert_eq!(named(Naming::Flags), "--hand-size, --opening any, --players 2");
    assert_eq!(named(Naming::Keywords), r#"hand_size, opening="any", players=2"#);
    assert_eq!(named(Naming::Labels(labels)), "“hand-size”, “Opening: any tile”, “players: 2”");
}

#[test]
fn braces_and_flags_in_a_value_stay_text() {
    let name = "{name}{--hand}--seed.csv";
    let sentence = || tr!("there is no file {name}");
    let locale = Locale { language: PORTUGUESE, naming: Naming::Keywords };
    assert_eq!(locale.apply(sentence), "não existe o arquivo {name}{--hand}--seed.csv");
    assert_eq!(sentence(), "there is no file {name}{--hand}--seed.csv");
}
