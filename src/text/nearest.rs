//! Finds the name that was meant.

/// The one of `names` that `typed` is most likely a slip for, if it is near any.
pub(crate) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(typed, name);
    let is_slip =
        |name: &&str| name.starts_with(typed) || typed.starts_with(name) || likeness(name) > 0.65;
    names.filter(is_slip).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
