//! JSON text, for Rust callers. JavaScript passes objects, so none of this reaches the download.

use super::Json;
use crate::Error;

pub fn parse_json(text: &str) -> Result<Json, Error> {
    let parsed = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    parsed.map(convert).map_err(|error| Error::field("the text", "not valid JSON", &error.to_string()))
}

/// serde_json limits the depth, so this recursion is bounded.
fn convert(value: serde_json::Value) -> Json {
    use serde_json::Value;
    match value {
        Value::Null => Json::Null,
        Value::Bool(flag) => Json::Bool(flag),
        Value::Number(number) => Json::Number(number.as_f64().unwrap_or(f64::NAN)),
        Value::String(text) => Json::Text(text),
        Value::Array(items) => Json::List(items.into_iter().map(convert).collect()),
        Value::Object(entries) => Json::Object(entries.into_iter().map(|(key, value)| (key, convert(value))).collect()),
    }
}
