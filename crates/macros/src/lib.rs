//! The one procedural macro of simstats. It lets `tr!` capture `{seat}` from the caller's scope, as
//! `format!` does. A message is translated at run time, so `tr!` needs a list of names and values.

use std::collections::BTreeSet;

use proc_macro::{Delimiter, Group, Ident, TokenStream, TokenTree};

/// Turns `"Seat {seat} has {tiles}" tiles` into `[("seat", &seat)]`: each placeholder with the
/// variable of its name, except for those that are listed after the text.
#[proc_macro]
pub fn captured(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter().map(unwrapped);
    let literal = tokens.next().expect("a message starts with its text");
    let text = literal.to_string();
    let placeholders = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let mut names = BTreeSet::from_iter(placeholders.filter(|name| !name.starts_with("--")));
    for given in tokens {
        assert!(names.remove(&*given.to_string()), "the text has no {{{given}}}");
    }
    let mut pairs = TokenStream::new();
    for name in names {
        let mut pair: TokenStream = format!("{name:?}, &").parse().expect("a name is a word");
        // The text's span makes the name resolve where the message was written.
        pair.extend([TokenTree::from(Ident::new(name, literal.span()))]);
        pairs.extend([TokenTree::from(Group::new(Delimiter::Parenthesis, pair))]);
        pairs.extend(",".parse::<TokenStream>());
    }
    TokenTree::from(Group::new(Delimiter::Bracket, pairs)).into()
}

/// The token inside any invisible groups, which `macro_rules!` wraps around what it passes on.
fn unwrapped(token: TokenTree) -> TokenTree {
    match &token {
        TokenTree::Group(group) => group.stream().into_iter().next().map_or(token, unwrapped),
        _ => token,
    }
}
