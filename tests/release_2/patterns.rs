//! Patterns that say what must stay in an output. scripts/promises/patterns.py defines them.

use serde_json::{Value, json};

/// Fails with the first place where the value leaves the pattern.
pub fn fit(pattern: &Value, value: &Value) -> Result<(), String> {
    match (pattern, value) {
        (Value::Object(fields), _) if fields.contains_key("$between") => {
            let [low, high] = [0, 1].map(|end| pattern["$between"][end].as_f64().unwrap());
            let within = number(value).filter(|number| (low..=high).contains(number));
            within.map(drop).ok_or_else(|| format!("{value} is not in {low} to {high}"))
        }
        (Value::Object(fields), Value::Array(items)) if fields.contains_key("$rest") => {
            fit_list(pattern, items)
        }
        (Value::Object(fields), _) => fields.iter().try_for_each(|(name, wanted)| {
            let inner = value.get(name).ok_or_else(|| format!("{name} is missing"))?;
            fit(wanted, inner).map_err(|cause| format!("{name}: {cause}"))
        }),
        (Value::Array(wanted), Value::Array(items)) if wanted.len() == items.len() => {
            wanted.iter().zip(items).try_for_each(|(wanted, item)| fit(wanted, item))
        }
        _ if pattern == value => Ok(()),
        _ => Err(format!("{pattern} has become {value}")),
    }
}

fn fit_list(pattern: &Value, items: &[Value]) -> Result<(), String> {
    let mut rest: Vec<&Value> = items.iter().collect();
    let (wanted, reach) = match pattern.get("$first") {
        Some(first) => (first, 1),
        None => (&pattern["$among"], items.len()),
    };
    for wanted in wanted.as_array().unwrap() {
        let places = &rest[..reach.min(rest.len())];
        let place = places.iter().position(|item| fit(wanted, item).is_ok());
        rest.remove(place.ok_or_else(|| format!("{wanted} is missing from {}", json!(places)))?);
    }
    let stray = rest.into_iter().find(|item| fit(&pattern["$rest"], item).is_err());
    stray.map_or(Ok(()), |item| Err(format!("{item} is new")))
}

fn number(cell: &Value) -> Option<f64> {
    cell.as_f64().or_else(|| cell.as_str()?.replace(',', ".").parse().ok())
}

#[test]
fn a_pattern_allows_only_what_it_says() {
    let (first, among) =
        (json!({"$first": [1, 2], "$rest": {}}), json!({"$among": [1, 2], "$rest": 0}));
    for (pattern, kept, broken) in [
        (json!({"a": 1}), json!({"a": 1, "b": 2}), json!({"b": 1})),
        (json!({"a": {}}), json!({"a": null}), json!({})),
        (json!({"a": "1"}), json!({"a": "1"}), json!({"a": 1})),
        (json!([1]), json!([1]), json!([1, 1])),
        (json!({"$between": [0, 1]}), json!("0,5"), json!(1.5)),
        (json!({"$between": [0, 1]}), json!(1), json!("")),
        (first.clone(), json!([1, 2, 3]), json!([2, 1])),
        (first, json!([1, 2]), json!([1])),
        (among.clone(), json!([2, 0, 1]), json!([2, 3, 1])),
        (among, json!([1, 2]), json!([1, 0])),
    ] {
        assert_eq!(fit(&pattern, &kept), Ok(()));
        assert!(fit(&pattern, &broken).is_err(), "{pattern} allows {broken}");
    }
}
