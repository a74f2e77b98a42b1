//! What importing and validating have to say: the first fault, and the warnings.

use std::cell::{OnceCell, RefCell};

use super::Range;
use super::path::{Path, Step};
use crate::json::{Json, count_to_text, join};
use crate::{Error, memory};

const MAX_WARNINGS: usize = 1000;
/// Compiling holds two copies of a list of numbers, and what follows from them.
const COPIES_TO_COMPILE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// Written by a person: what is most likely a slip, such as a negative radius, is an error.
    Written,
    /// Saved by a program: whatever can be played is accepted.
    Saved,
}

pub struct Report {
    pub strictness: Strictness,
    /// The declarations that references may name, by name.
    pub(super) parameters: RefCell<Json>,
    fault: OnceCell<Error>,
    warnings: RefCell<Vec<String>>,
}

impl Report {
    pub fn new(strictness: Strictness) -> Report {
        let parameters = RefCell::new(Json::object());
        Report { strictness, parameters, fault: OnceCell::new(), warnings: RefCell::default() }
    }

    /// `label` begins every path.
    #[inline(never)]
    pub fn at<'a>(&'a self, label: &'a str) -> Cursor<'a> {
        Cursor { path: Path::root(label), report: self, range: Range::ANY, root: None }
    }

    pub fn has_failed(&self) -> bool {
        self.fault.get().is_some()
    }

    #[inline(never)]
    pub fn check(&self) -> Result<(), Error> {
        self.fault.get().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Whether there is memory for plain allocations of `bytes`. If not, that is a fault.
    #[inline(never)]
    pub fn has_room(&self, bytes: usize) -> bool {
        memory::require(bytes).map_err(|shortage| self.fault.set(shortage)).is_ok()
    }

    /// As [`Report::check`], before `json` is compiled. That may take `more` bytes than its size suggests.
    #[inline(never)]
    pub fn require_room_to_compile(&self, json: &Json, more: usize) -> Result<(), Error> {
        self.has_room(json.bytes().saturating_mul(COPIES_TO_COMPILE).saturating_add(more));
        self.check()
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner()
    }
}

/// The place of the value that is being checked.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    path: Path<'a>,
    pub report: &'a Report,
    /// The numbers that may stand here.
    pub range: Range,
    /// The outermost object, as far as it has been checked.
    pub root: Option<&'a Json>,
}

impl<'a> Cursor<'a> {
    #[inline(never)]
    pub fn key(&'a self, name: &'a str) -> Cursor<'a> {
        Cursor { path: self.path.then(Step::Key(name)), ..*self }
    }

    #[inline(never)]
    pub fn index(&'a self, index: usize) -> Cursor<'a> {
        Cursor { path: self.path.then(Step::Index(index)), ..*self }
    }

    pub fn is_written(&self) -> bool {
        self.report.strictness == Strictness::Written
    }

    /// A key of the outermost object that comes earlier in its table.
    #[inline(never)]
    pub fn earlier(&self, key: &str) -> &'a Json {
        self.root.map_or(&Json::Null, |root| root.get(key))
    }

    /// Reports "`path` is `state`; `remedy`", unless there is a fault already.
    #[inline(never)]
    pub fn fail_as(&self, state: &str, remedy: &str) {
        if !self.report.has_failed() {
            let path = self.path.text();
            let path = if path.is_empty() { "the description" } else { &path };
            self.report.fault.get_or_init(|| Error::field(path, state, remedy));
        }
    }

    #[inline(never)]
    pub fn fail(&self, value: &Json, remedy: &str) {
        self.fail_as(&value.describe(), remedy);
    }

    /// Refuses what `object` holds at `key`.
    #[inline(never)]
    pub fn fail_key(&self, object: &Json, key: &str, remedy: &str) {
        match object.find(key) {
            Some(value) => self.key(key).fail(value, remedy),
            None => self.key(key).fail_as("missing", remedy),
        }
    }

    #[inline(never)]
    pub fn fail_limit(&self, value: &Json, limit: usize, unit: &str) {
        self.fail(value, &join(&["the limit is ", &count_to_text(limit), unit]));
    }

    #[inline(never)]
    pub fn warn(&self, message: &str) {
        let mut warnings = self.report.warnings.borrow_mut();
        if warnings.len() < MAX_WARNINGS && self.report.has_room(0) {
            warnings.push(join(&[&self.path.text(), " ", message]));
        }
    }

    /// Warns that "`path` is `value`; `outcome`".
    #[inline(never)]
    pub fn warn_of(&self, value: &Json, outcome: &str) {
        self.warn(&join(&["is ", &value.describe(), "; ", outcome]));
    }
}
