//! Typed, validated reading of a [`Json`] tree.
//!
//! Each read also records the value it settled on, defaults and repairs included. That record is the canonical
//! description which `toJSON` stores. The first fault is kept and reading goes on with defaults, so readers need no
//! error plumbing.

mod json;
mod suggest;
mod text;
mod values;

use std::cell::RefCell;

pub use json::{Json, quoted};
pub use suggest::remedy;
pub use text::parse_json;
pub use values::Range;

use crate::Error;
use crate::store::Layout;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Written by a person: every doubt is an error.
    Code,
    /// A three.quarks file: repaired where possible, with warnings.
    File,
    /// Written by `toJSON`: strict about keys and types, but it may hold whatever a file could.
    Stored,
}

const MAX_WARNINGS: usize = 1000;

/// What one reading shares.
pub struct Reading {
    pub source: Source,
    error: RefCell<Option<Error>>,
    pub warnings: RefCell<Vec<String>>,
    /// The columns of the emitter being read.
    pub layout: RefCell<Layout>,
    /// Where that emitter's curves and gradients jump, ascending.
    pub edges: RefCell<Vec<f64>>,
}

impl Reading {
    pub fn new(source: Source) -> Reading {
        Reading {
            source,
            error: RefCell::default(),
            warnings: RefCell::default(),
            layout: RefCell::default(),
            edges: RefCell::default(),
        }
    }

    #[inline(never)]
    pub fn fail(&self, path: &str, value: &str, remedy: &str) {
        self.error.borrow_mut().get_or_insert_with(|| Error::field(path, value, remedy));
    }

    #[inline(never)]
    pub fn warn(&self, path: &str, message: &str) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MAX_WARNINGS {
            warnings.push(format!("{path} {message}"));
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Starts on an object. `path` names it in messages.
    #[inline(never)]
    pub fn fields<'a>(&'a self, json: &'a Json, path: String) -> Fields<'a> {
        if !json.is_object() && !json.is_null() {
            self.fail(if path.is_empty() { "the description" } else { &path }, &json.describe(), "use an object");
        }
        Fields { reading: self, json, path, known: Vec::new(), record: Json::object([]), null_is_zero: false }
    }
}

/// One object being read.
pub struct Fields<'a> {
    pub reading: &'a Reading,
    pub json: &'a Json,
    pub path: String,
    known: Vec<&'a str>,
    record: Json,
    /// three.quarks computes with a `null` in a generator or behaviour, and so reads it as 0.
    pub null_is_zero: bool,
}

impl<'a> Fields<'a> {
    pub fn is_code(&self) -> bool {
        self.reading.source == Source::Code
    }

    pub fn is_file(&self) -> bool {
        self.reading.source == Source::File
    }

    /// `in_file` for a three.quarks file, otherwise `in_code`.
    pub fn either<T>(&self, in_code: T, in_file: T) -> T {
        if self.is_file() { in_file } else { in_code }
    }

    /// Marks `key` as known and returns its value, or null.
    #[inline(never)]
    pub fn take(&mut self, key: &'a str) -> &'a Json {
        self.known.push(key);
        self.json.get(key)
    }

    #[inline(never)]
    pub fn record(&mut self, key: &str, value: Json) {
        self.record.set(key, value);
    }

    /// Accepts and records `key` without looking at it.
    #[inline(never)]
    pub fn pass(&mut self, key: &'a str) {
        let value = self.take(key);
        if !value.is_null() {
            self.record(key, value.clone());
        }
    }

    #[inline(never)]
    pub fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { key.into() } else { format!("{}.{key}", self.path) }
    }

    #[inline(never)]
    pub fn fail(&self, key: &str, remedy: &str) {
        let value = self.json.find(key).map_or_else(|| "missing".into(), Json::describe);
        self.reading.fail(&self.path_to(key), &value, remedy);
    }

    #[inline(never)]
    pub fn warn(&self, key: &str, message: &str) {
        self.reading.warn(&self.path_to(key), message);
    }

    /// A warning in a file, where `repair` says what is done instead; an error anywhere else.
    #[inline(never)]
    pub fn object_to(&self, key: &str, remedy: &str, repair: &str) {
        if self.is_file() {
            self.warn(key, &format!("is {}; {repair}", self.json.get(key).describe()));
        } else {
            self.fail(key, remedy);
        }
    }

    /// Starts on the object at `key`. Hand it back to [`Fields::close`].
    #[inline(never)]
    pub fn open(&mut self, key: &'a str) -> Fields<'a> {
        let json = self.take(key);
        self.open_as(key, json)
    }

    #[inline(never)]
    pub fn open_as(&self, key: &str, json: &'a Json) -> Fields<'a> {
        Fields { null_is_zero: self.null_is_zero, ..self.reading.fields(json, self.path_to(key)) }
    }

    #[inline(never)]
    pub fn close(&mut self, key: &str, child: Fields) {
        let record = child.finish();
        self.record(key, record);
    }

    /// The items of the list at `key`.
    #[inline(never)]
    pub fn items(&mut self, key: &'a str, limit: usize) -> &'a [Json] {
        match self.take(key) {
            Json::List(items) if items.len() <= limit => return items,
            Json::List(_) => self.fail(key, &format!("the limit is {limit}")),
            Json::Null => {}
            _ => self.fail(key, "use a list"),
        }
        &[]
    }

    /// Reads each object of the list at `key`. Those for which `read` returns false are left out of the record.
    #[inline(never)]
    pub fn each(&mut self, key: &'a str, limit: usize, read: &mut dyn FnMut(&mut Fields<'a>) -> bool) {
        let mut records = Vec::new();
        for (index, item) in self.items(key, limit).iter().enumerate() {
            let mut fields = self.open_as(&format!("{key}[{index}]"), item);
            if read(&mut fields) {
                records.push(fields.finish());
            }
        }
        self.record(key, Json::List(records));
    }

    /// Refuses keys that nothing asked for, and returns the record.
    #[inline(never)]
    pub fn finish(self) -> Json {
        let mut keys = self.json.entries().iter().map(|(key, _)| key.as_str());
        if !self.is_file()
            && let Some(unknown) = keys.find(|key| !self.known.contains(key))
        {
            self.reading.fail(&self.path_to(unknown), "not a known key", &remedy(unknown, &self.known));
        }
        self.record
    }
}
