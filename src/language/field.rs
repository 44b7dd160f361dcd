//! A field of a question, as each way in names it: a flag, a keyword, or the label of a form.

use std::collections::BTreeMap;
use std::sync::Arc;

/// A field, perhaps with a value, in the spelling of its flag: `hand-size`, `opening any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field<'a>(pub &'a str);

#[derive(Clone, Debug, Default)]
pub(crate) enum Naming {
    #[default]
    Flags,
    Keywords,
    /// The same, as JavaScript spells them.
    CamelCase,
    /// The words of a form, for each field by its flag, and for each value.
    Labels(Arc<BTreeMap<String, String>>),
}

impl<'a> Field<'a> {
    pub fn name(self) -> &'a str {
        self.parts().0
    }

    pub(super) fn named(self, naming: &Naming) -> String {
        let (name, value) = self.parts();
        match naming {
            Naming::Flags => format!("--{}", self.0),
            Naming::Keywords | Naming::CamelCase => {
                let mut keyword = name.replace('-', "_");
                if matches!(naming, Naming::CamelCase) {
                    let mut words = name.split('-').map(str::chars);
                    keyword = words.next().into_iter().flatten().collect();
                    for mut letters in words {
                        keyword.extend(letters.next().map(|first| first.to_ascii_uppercase()));
                        keyword.extend(letters);
                    }
                }
                match value {
                    None => keyword,
                    Some(number) if number.parse::<u64>().is_ok() => format!("{keyword}={number}"),
                    Some(text) => format!("{keyword}=\"{text}\""),
                }
            }
            Naming::Labels(labels) => {
                let label = |key: &str, word: &'a str| labels.get(key).map_or(word, String::as_str);
                let name = label(&format!("--{name}"), name);
                match value {
                    None => format!("“{name}”"),
                    Some(value) => format!("“{name}: {}”", label(value, value)),
                }
            }
        }
    }

    /// Its name, and its value.
    pub fn parts(self) -> (&'a str, Option<&'a str>) {
        self.0.split_once([' ', '=']).map_or((self.0, None), |(name, value)| (name, Some(value)))
    }
}
