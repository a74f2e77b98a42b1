//! How a key's doc, default and range are put into words, wherever they are shown.

use std::f64::consts::{FRAC_PI_6, TAU};

use crate::schema::{Condition, Fallback, Key, Kind, Range};

pub const NOTICE: &str = "Generated from the tables in src/ by `npm run generate`. Change those instead.";

/// Doc comments arrive as their lines run together, each with its leading space.
pub fn sentence(doc: &str) -> &str {
    doc.trim()
}

/// The doc of a key, and when it applies.
pub fn meaning(key: &Key) -> String {
    let doc = sentence(key.manual.doc);
    match key.condition {
        Condition::Among { words: [word], .. } => format!("Mode `'{word}'`. {doc}"),
        Condition::Among { words, .. } => format!("Modes `{}`. {doc}", quoted_words(words).join("`, `")),
        Condition::Always | Condition::Unless(_) => doc.into(),
    }
}

/// Keys that are accepted only because three.quarks writes them are shown nowhere but in the JSON Schema.
pub fn is_shown(key: &Key) -> bool {
    !matches!(key.kind, Kind::Ignored) || key.manual.typescript.is_some()
}

pub fn quoted_words(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| format!("'{word}'")).collect()
}

/// The default as Markdown, if the table holds one.
pub fn default(key: &Key) -> Option<String> {
    let is_extent = matches!(key.kind, Kind::Either(either) if either.name.ends_with("extent"));
    let code = match (key.fallback, key.kind) {
        (Fallback::Number(TAU), _) => return Some("2π".into()),
        (Fallback::Number(FRAC_PI_6), _) => return Some("π/6".into()),
        (Fallback::Number(number), _) if key.range == Some(Range::MASK) && number == Range::MASK.high => {
            return Some("every bit".into());
        }
        (Fallback::Word(name), Kind::Union(_)) => return Some(format!("a {name}")),
        (Fallback::Number(number), _) => number.to_string(),
        (Fallback::Flag(flag), _) => flag.to_string(),
        (Fallback::Word(word), _) | (Fallback::Empty, Kind::Choice(&[word, ..])) => format!("'{word}'"),
        (Fallback::Parts([first, rest @ ..]), _) if is_extent && rest.iter().all(|part| part == first) => {
            first.to_string()
        }
        (Fallback::Parts(parts), _) => format!("[{}]", parts.iter().map(f64::to_string).collect::<Vec<_>>().join(", ")),
        (Fallback::Empty, Kind::Flag) => "false".into(),
        (Fallback::Empty, Kind::List(_)) => "[]".into(),
        (Fallback::Empty | Fallback::Absent | Fallback::Derived, _) => return None,
    };
    Some(format!("`{code}`"))
}

/// The unit and the range, as far as they say anything.
pub fn bounds(key: &Key) -> Vec<String> {
    let unit = Some(key.manual.unit).filter(|unit| !unit.is_empty()).map(|unit| format!("in {unit}"));
    let range = key.range.filter(|range| ![Range::ANY, Range::MASK].contains(range)).map(|Range { low, high }| {
        if high == Range::ANY.high { format!("{low} or more") } else { format!("from {low} to {high}") }
    });
    unit.into_iter().chain(range).collect()
}
