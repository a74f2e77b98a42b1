//! Kinds, keys and tables. They are one recursive type: a table has keys, whose kinds may be tables.

use super::range::Range;
use super::report::Cursor;
use crate::json::Json;

#[derive(Clone, Copy)]
pub enum Kind {
    Number,
    Whole,
    Flag,
    Text,
    /// One of some words, or a word's place among them.
    Choice(&'static [&'static str]),
    /// `[a, b]`.
    Interval,
    Parts(&'static Parts),
    /// A quaternion, or three Euler angles and, unless it is XYZ, their order.
    Orientation,
    Matrix,
    /// Linear parts, or an sRGB hex number or `#` text.
    Color,
    /// A long list of numbers.
    Numbers,
    List(&'static Kind),
    /// An object whose keys the user names.
    Map(&'static Kind),
    Object(&'static Table),
    /// A list of a table's values, in the order of its keys.
    Tuple(&'static Table),
    /// The value of a table's first key, standing for the whole object.
    FirstKey(&'static Table),
    Union(&'static Union),
    Either(&'static Either),
    /// A kind within itself, which a constant cannot name directly.
    Nested(fn() -> Kind),
    /// Another emitter of the effect.
    Link,
    /// Kept for a renderer, unread.
    Opaque,
    /// Accepted and dropped.
    Ignored,
}

/// A few numbers, as a list or as an object with one-letter keys.
pub struct Parts {
    pub letters: &'static [&'static str],
    /// How many must be given.
    pub least: usize,
    /// What the others are.
    pub rest: f64,
}

/// The keys of one kind of object.
#[derive(Clone, Copy)]
pub struct Table {
    pub name: &'static str,
    /// Its objects carry the name as their `type`.
    pub is_typed: bool,
    pub keys: &'static [Key],
    /// Checks what concerns several keys, once each has passed.
    pub rule: Option<Rule>,
    #[cfg(feature = "generate")]
    pub doc: &'static str,
}

/// Objects that are told apart by their `type`.
pub struct Union {
    pub name: &'static str,
    pub tables: &'static [&'static Table],
}

/// A kind that can be written in several ways.
pub struct Either {
    #[allow(dead_code, reason = "only the generated types and manual name it")]
    pub name: &'static str,
    /// The first that fits is taken.
    pub shorthands: &'static [Shorthand],
    pub otherwise: Kind,
}

pub struct Shorthand {
    pub fits: fn(&Json) -> bool,
    pub kind: Kind,
}

/// A further check of a value that has the right kind. It may also complete or shorten the value.
pub type Rule = fn(&mut Json, &Cursor);

/// What a missing key stands for.
#[derive(Clone, Copy)]
pub enum Fallback {
    /// Its kind's empty value: false, the first word, an empty list or object. Other kinds stay missing.
    Empty,
    /// It stays missing, whatever its kind.
    Absent,
    /// A rule works it out from other keys.
    Derived,
    Number(f64),
    Flag(bool),
    /// A choice, or the `type` of an object.
    Word(&'static str),
    Parts(&'static [f64]),
}

/// When a key means something.
#[derive(Clone, Copy)]
pub enum Condition {
    Always,
    /// An earlier key of the emitter holds one of these words.
    Among {
        key: &'static str,
        words: &'static [&'static str],
    },
    /// That earlier key, which would say the same, is not given.
    Unless(&'static str),
}

/// What only the generated types and manual need. It stays out of the download.
#[cfg(feature = "generate")]
#[derive(Clone, Copy)]
pub struct Manual {
    pub doc: &'static str,
    pub unit: &'static str,
    /// In place of the type that its kind has in TypeScript.
    pub typescript: Option<&'static str>,
    pub is_expected: bool,
    pub is_numbered: bool,
}

/// What differs from key to key lies together, so that the rest is one repeat to gzip.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Key {
    /// Empty for a group, whose keys stand among those of its parent.
    pub name: &'static str,
    pub kind: Kind,
    pub rule: Option<Rule>,
    pub fallback: Fallback,
    /// For a number, and the constants of a generator. `None` takes over the range of the enclosing key.
    pub range: Option<Range>,
    /// The wider range that a saved description may use.
    pub saved_range: Option<Range>,
    /// The most items of a list, or the largest number. No importer repairs its way past this.
    pub limit: Option<usize>,
    pub condition: Condition,
    #[cfg(feature = "generate")]
    pub manual: Manual,
}

impl Kind {
    /// The way in which `json` is written.
    #[inline(never)]
    pub fn form_of(mut self, json: &Json) -> Kind {
        if let Kind::Nested(kind) = self {
            self = kind();
        }
        while let Kind::Either(either) = self {
            let fitting = either.shorthands.iter().find(|shorthand| (shorthand.fits)(json));
            self = fitting.map_or(either.otherwise, |shorthand| shorthand.kind);
        }
        self
    }

    /// As [`Kind::form_of`], but writes a shorthand for an object out as that object.
    #[inline(never)]
    pub fn expand(self, json: &mut Json) -> Kind {
        let form = self.form_of(json);
        let (table, values) = match form {
            Kind::Tuple(table) => (table, json.items_mut()),
            Kind::FirstKey(table) => (table, std::slice::from_mut(json)),
            _ => return form,
        };
        let mut object = Json::object();
        for (key, value) in table.keys.iter().zip(values) {
            object.set(key.name, std::mem::take(value));
        }
        json.replace(object);
        Kind::Object(table)
    }

    /// Whether `json` is a null that counts as a missing key. For a number or a flag it is a mistake.
    pub fn is_absent(self, json: &Json) -> bool {
        json.is_null() && !matches!(self.form_of(json), Kind::Number | Kind::Whole | Kind::Flag)
    }
}

impl Table {
    pub const fn named(name: &'static str) -> Table {
        Table {
            name,
            is_typed: false,
            keys: &[],
            rule: None,
            #[cfg(feature = "generate")]
            doc: "",
        }
    }

    pub const fn typed(name: &'static str) -> Table {
        Table { is_typed: true, ..Table::named(name) }
    }

    pub const fn rule(self, rule: Rule) -> Table {
        Table { rule: Some(rule), ..self }
    }

    pub const fn with_keys(self, keys: &'static [Key], _doc: &'static str) -> Table {
        Table {
            keys,
            #[cfg(feature = "generate")]
            doc: _doc,
            ..self
        }
    }

    /// Visits each key, those of groups too, with the table that declares it.
    #[inline(never)]
    pub fn each_key(&'static self, visit: &mut dyn FnMut(&'static Table, &'static Key)) {
        for key in self.keys {
            match key.group() {
                Some(group) => group.each_key(visit),
                None => visit(self, key),
            }
        }
    }

    #[inline(never)]
    pub fn has_key(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.group().map_or(key.name == name, |group| group.has_key(name)))
    }
}

impl Union {
    /// The place of the table that `json` names.
    #[inline(never)]
    pub fn place_of(&self, json: &Json) -> Option<usize> {
        self.tables.iter().position(|table| json.is_a(table.name))
    }

    pub fn table_of(&self, json: &Json) -> Option<&'static Table> {
        self.tables.get(self.place_of(json)?).copied()
    }
}

impl Key {
    pub fn group(&self) -> Option<&'static Table> {
        match self.kind {
            Kind::Object(table) if self.name.is_empty() => Some(table),
            _ => None,
        }
    }

    /// The place of this key within `object`, the part of its parent that has been checked.
    #[inline(never)]
    pub fn cursor<'a>(&self, parent: &'a Cursor<'a>, object: &'a Json) -> Cursor<'a> {
        let mut at = parent.key(self.name);
        at.root = parent.root.or(Some(object));
        at.range = self.saved_range.filter(|_| !at.is_written()).or(self.range).unwrap_or(parent.range);
        at
    }

    /// Whether its condition holds.
    #[inline(never)]
    pub fn applies(&self, at: &Cursor) -> bool {
        match self.condition {
            Condition::Always => true,
            Condition::Among { key, words } => words.contains(&at.earlier(key).as_text()),
            Condition::Unless(key) => at.earlier(key).is_null(),
        }
    }

    /// Whether `json` is a list that is too long, or a number that is too large.
    #[inline(never)]
    pub fn exceeds_limit(&self, json: &Json) -> bool {
        self.limit.is_some_and(|limit| json.loose_number().unwrap_or(json.len() as f64) > limit as f64)
    }
}

impl Fallback {
    /// The value of a missing key of this kind. A derived one is null until its rule has run.
    #[inline(never)]
    pub fn to_json(self, kind: Kind) -> Option<Json> {
        Some(match (self, kind) {
            (Fallback::Absent, _) => return None,
            (Fallback::Derived, _) => Json::Null,
            (Fallback::Number(number), _) => Json::Number(number),
            (Fallback::Flag(flag), _) => Json::Bool(flag),
            (Fallback::Word(name), Kind::Union(_)) => Json::object().with("type", Json::text(name)),
            (Fallback::Word(word), _) | (Fallback::Empty, Kind::Choice(&[word, ..])) => Json::text(word),
            (Fallback::Parts(parts), _) => Json::numbers(parts),
            (Fallback::Empty, _) => match kind.form_of(&Json::Null) {
                Kind::Flag => Json::Bool(false),
                Kind::List(_) => Json::List(Vec::new()),
                Kind::Object(_) | Kind::Map(_) | Kind::Union(_) => Json::object(),
                _ => return None,
            },
        })
    }
}
