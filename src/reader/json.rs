//! A JSON-like tree that can also hold what JavaScript has and JSON lacks: NaN and typed arrays.

use crate::platform::{number_to_text, text_to_number};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    /// A long list of numbers, stored flat.
    Numbers(Vec<f32>),
    Object(Vec<(String, Json)>),
}

impl Json {
    #[inline(never)]
    pub fn object<const N: usize>(entries: [(&str, Json); N]) -> Json {
        let mut object = Json::Object(Vec::new());
        for (key, value) in entries {
            object.set(key, value);
        }
        object
    }

    #[inline(never)]
    pub fn text(text: &str) -> Json {
        Json::Text(text.into())
    }

    #[inline(never)]
    pub fn numbers(numbers: &[f64]) -> Json {
        Json::List(numbers.iter().map(|&number| Json::Number(number)).collect())
    }

    #[inline(never)]
    pub fn find(&self, key: &str) -> Option<&Json> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The value at `key`, or null.
    #[inline(never)]
    pub fn get(&self, key: &str) -> &Json {
        self.find(key).unwrap_or(&Json::Null)
    }

    #[inline(never)]
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Json> {
        let Json::Object(entries) = self else { return None };
        entries.iter_mut().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    #[inline(never)]
    pub fn set(&mut self, key: &str, value: Json) {
        if let Some(old) = self.get_mut(key) {
            *old = value;
        } else if let Json::Object(entries) = self {
            entries.push((key.into(), value));
        }
    }

    #[inline(never)]
    pub fn remove(&mut self, key: &str) {
        if let Json::Object(entries) = self {
            entries.retain(|(name, _)| name != key);
        }
    }

    pub fn entries(&self) -> &[(String, Json)] {
        if let Json::Object(entries) = self { entries } else { &[] }
    }

    pub fn items(&self) -> &[Json] {
        if let Json::List(items) = self { items } else { &[] }
    }

    pub fn as_text(&self) -> &str {
        if let Json::Text(text) = self { text } else { "" }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Json::Null)
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Json::Object(_))
    }

    pub fn kind(&self) -> &str {
        self.get("type").as_text()
    }

    /// A number, also one saved as text.
    #[inline(never)]
    pub fn loose_number(&self) -> Option<f64> {
        match self {
            Json::Number(number) => Some(*number).filter(|number| !number.is_nan()),
            Json::Text(text) => text_to_number(text.trim_ascii()),
            _ => None,
        }
    }

    /// The number at `key`, or `default` if there is none.
    #[inline(never)]
    pub fn number_or(&self, key: &str, default: f64) -> f64 {
        self.get(key).loose_number().unwrap_or(default)
    }

    /// The items as numbers; anything else becomes NaN.
    pub fn floats(&self) -> Vec<f32> {
        match self {
            Json::Numbers(numbers) => numbers.clone(),
            _ => self.items().iter().map(|item| item.loose_number().map_or(f32::NAN, |number| number as f32)).collect(),
        }
    }

    /// A short rendering for messages.
    #[inline(never)]
    pub fn describe(&self) -> String {
        match self {
            Json::Null => "null".into(),
            Json::Bool(flag) => (if *flag { "true" } else { "false" }).into(),
            Json::Number(number) => number_to_text(*number),
            Json::Text(text) => quoted(text),
            Json::List(items) => format!("a list of {}", items.len()),
            Json::Numbers(numbers) => format!("a list of {}", numbers.len()),
            Json::Object(_) => "an object".into(),
        }
    }
}

#[inline(never)]
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.chars().take(60).collect::<String>())
}
