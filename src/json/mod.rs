//! A JSON-like tree that can also hold what JavaScript has and JSON lacks: NaN and typed arrays.

mod text;

pub use text::parse_json;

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
    /// A list item that an importer has skipped. Later items keep their places in messages, and validation removes it.
    Skipped,
}

impl Json {
    pub const fn object() -> Json {
        Json::Object(Vec::new())
    }

    /// The object with one more key.
    #[inline(never)]
    pub fn with(mut self, key: &str, value: Json) -> Json {
        self.set(key, value);
        self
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
    fn place_of(&self, key: &str) -> Option<usize> {
        self.entries().iter().position(|(name, _)| name == key)
    }

    #[inline(never)]
    pub fn find(&self, key: &str) -> Option<&Json> {
        Some(&self.entries().get(self.place_of(key)?)?.1)
    }

    /// The value at `key`, or null.
    #[inline(never)]
    pub fn get(&self, key: &str) -> &Json {
        self.find(key).unwrap_or(&Json::Null)
    }

    #[inline(never)]
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Json> {
        let place = self.place_of(key)?;
        Some(&mut self.entries_mut().get_mut(place)?.1)
    }

    #[inline(never)]
    pub fn set(&mut self, key: &str, value: Json) {
        if let Some(old) = self.get_mut(key) {
            old.replace(value);
        } else if let Json::Object(entries) = self {
            entries.push((key.into(), value));
        }
    }

    /// Sets `key` if it is missing.
    #[inline(never)]
    pub fn set_default(&mut self, key: &str, value: Json) {
        if self.find(key).is_none() {
            self.set(key, value);
        }
    }

    #[inline(never)]
    pub fn set_number(&mut self, key: &str, number: f64) {
        self.set(key, Json::Number(number));
    }

    /// An assignment, as one function: each written out would add the code that frees the old value to the download.
    #[inline(never)]
    pub fn replace(&mut self, value: Json) {
        *self = value;
    }

    #[inline(never)]
    pub fn remove(&mut self, key: &str) -> Option<Json> {
        let place = self.place_of(key)?;
        let Json::Object(entries) = self else { return None };
        Some(entries.remove(place).1)
    }

    #[inline(never)]
    pub fn discard(&mut self, key: &str) {
        self.remove(key);
    }

    pub fn entries(&self) -> &[(String, Json)] {
        if let Json::Object(entries) = self { entries } else { &[] }
    }

    pub fn entries_mut(&mut self) -> &mut [(String, Json)] {
        if let Json::Object(entries) = self { entries } else { &mut [] }
    }

    pub fn items(&self) -> &[Json] {
        if let Json::List(items) = self { items } else { &[] }
    }

    pub fn items_mut(&mut self) -> &mut [Json] {
        if let Json::List(items) = self { items } else { &mut [] }
    }

    /// The items of the list at `key`.
    #[inline(never)]
    pub fn items_at(&mut self, key: &str) -> &mut [Json] {
        self.get_mut(key).map_or(&mut [], Json::items_mut)
    }

    pub fn as_numbers(&self) -> &[f32] {
        if let Json::Numbers(numbers) = self { numbers } else { &[] }
    }

    pub fn as_text(&self) -> &str {
        if let Json::Text(text) = self { text } else { "" }
    }

    /// The text at `key`, or `""`.
    #[inline(never)]
    pub fn text_at(&self, key: &str) -> &str {
        self.get(key).as_text()
    }

    pub fn as_number(&self) -> f64 {
        if let Json::Number(number) = self { *number } else { 0.0 }
    }

    /// The number at `key`, or 0.
    #[inline(never)]
    pub fn number_at(&self, key: &str) -> f64 {
        self.get(key).as_number()
    }

    pub fn as_flag(&self) -> Option<bool> {
        if let Json::Bool(flag) = self { Some(*flag) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Json::Null)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Json::Number(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Json::List(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Json::Object(_))
    }

    /// Whether its `type` is `name`.
    #[inline(never)]
    pub fn is_a(&self, name: &str) -> bool {
        self.text_at("type") == name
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

    /// The number at `key`, also one saved as text, or `default` if there is none.
    #[inline(never)]
    pub fn number_or(&self, key: &str, default: f64) -> f64 {
        self.get(key).loose_number().unwrap_or(default)
    }

    /// The items as numbers; anything else becomes NaN.
    #[inline(never)]
    pub fn floats(&self) -> Vec<f32> {
        match self {
            Json::Numbers(numbers) => numbers.clone(),
            _ => self.items().iter().map(|item| item.loose_number().map_or(f32::NAN, |number| number as f32)).collect(),
        }
    }

    /// The length of a list of either kind.
    #[inline(never)]
    pub fn len(&self) -> usize {
        if let Json::Numbers(numbers) = self { numbers.len() } else { self.items().len() }
    }

    /// About the memory it takes, with the allocator's share.
    #[inline(never)]
    pub fn bytes(&self) -> usize {
        const PER_VALUE: usize = 2 * size_of::<Json>();
        let own = match self {
            Json::Text(text) => text.len(),
            Json::Numbers(numbers) => size_of_val(numbers.as_slice()),
            _ => 0,
        };
        let keys = self.entries().iter().map(|(key, value)| PER_VALUE + key.len() + value.bytes());
        PER_VALUE + own + keys.sum::<usize>() + self.items().iter().map(Json::bytes).sum::<usize>()
    }

    /// A short rendering for messages.
    #[inline(never)]
    pub fn describe(&self) -> String {
        match self {
            Json::Number(number) => number_to_text(*number),
            Json::Text(text) => quoted(text),
            Json::List(_) | Json::Numbers(_) => join(&["a list of ", &count_to_text(self.len())]),
            Json::Null | Json::Skipped => join(&["null"]),
            Json::Bool(flag) => join(&[if *flag { "true" } else { "false" }]),
            Json::Object(_) => join(&["an object"]),
        }
    }
}

/// Concatenates. Each use is far smaller in the download than a `format!`.
#[inline(never)]
pub fn join(parts: &[&str]) -> String {
    let mut text = String::new();
    parts.iter().for_each(|part| text.push_str(part));
    text
}

#[inline(never)]
pub fn count_to_text(count: usize) -> String {
    number_to_text(count as f64)
}

#[inline(never)]
pub fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(60).map_or(text.len(), |(end, _)| end);
    join(&["\"", text.get(..end).unwrap_or(text), "\""])
}
