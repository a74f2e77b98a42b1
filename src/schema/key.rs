//! How a row of a table is written: `key("rate").default(1.0).unit("1/s")`.

use super::range::Range;
#[cfg(feature = "generate")]
use super::table::Manual;
use super::table::{Condition, Fallback, Key, Kind, Rule};

/// Begins a row. Its kind comes from the type of its field.
pub const fn key(name: &'static str) -> Key {
    Key {
        name,
        kind: Kind::Ignored,
        fallback: Fallback::Empty,
        range: Some(Range::ANY),
        saved_range: None,
        limit: None,
        condition: Condition::Always,
        rule: None,
        #[cfg(feature = "generate")]
        manual: Manual { doc: "", unit: "", typescript: None, is_expected: false, is_numbered: false },
    }
}

/// Takes in all the keys of the field's own table.
pub const fn group() -> Key {
    key("")
}

/// Declares setters that change nothing outside the generator of the types and the manual.
macro_rules! manual_setters {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty)?) => $field:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        #[cfg_attr(not(feature = "generate"), allow(unused_mut, unused_variables))]
        pub const fn $name(mut self $(, $argument: $type)?) -> Key {
            #[cfg(feature = "generate")]
            {
                self.manual.$field = $value;
            }
            self
        }
    )*};
}

impl Key {
    /// Gives it a kind, unless it has one.
    pub const fn of(self, kind: Kind) -> Key {
        if matches!(self.kind, Kind::Ignored) { Key { kind, ..self } } else { self }
    }

    pub const fn default(self, number: f64) -> Key {
        Key { fallback: Fallback::Number(number), ..self }
    }

    pub const fn default_true(self) -> Key {
        Key { fallback: Fallback::Flag(true), ..self }
    }

    pub const fn default_word(self, word: &'static str) -> Key {
        Key { fallback: Fallback::Word(word), ..self }
    }

    pub const fn default_parts(self, parts: &'static [f64]) -> Key {
        Key { fallback: Fallback::Parts(parts), ..self }
    }

    pub const fn default_derived(self) -> Key {
        Key { fallback: Fallback::Derived, ..self }
    }

    pub const fn optional(self) -> Key {
        Key { fallback: Fallback::Absent, ..self }
    }

    pub const fn range(self, range: Range) -> Key {
        Key { range: Some(range), ..self }
    }

    pub const fn saved_range(self, range: Range) -> Key {
        Key { saved_range: Some(range), ..self }
    }

    /// A range for written descriptions alone: any number can be played.
    pub const fn advised(self, range: Range) -> Key {
        self.range(range).saved_range(Range::ANY)
    }

    pub const fn enclosing_range(self) -> Key {
        Key { range: None, ..self }
    }

    pub const fn limit(self, limit: usize) -> Key {
        Key { limit: Some(limit), ..self }
    }

    pub const fn when_among(self, key: &'static str, words: &'static [&'static str]) -> Key {
        Key { condition: Condition::Among { key, words }, ..self }
    }

    pub const fn unless(self, key: &'static str) -> Key {
        Key { condition: Condition::Unless(key), ..self }
    }

    pub const fn rule(self, rule: Rule) -> Key {
        Key { rule: Some(rule), ..self }
    }

    manual_setters! {
        doc(doc: &'static str) => doc = doc;
        unit(unit: &'static str) => unit = unit;
        typescript(name: &'static str) => typescript = Some(name);
        /// The types insist on it.
        expected() => is_expected = true;
        /// The types also allow a word's number, which is how three.quarks writes it.
        numbered() => is_numbered = true;
    }
}
