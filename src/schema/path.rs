//! Where a value stands in a description. It is spelt out only when a message or a column needs a name.

use crate::json::{count_to_text, join};

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

#[derive(Clone, Copy)]
pub struct Path<'a> {
    parent: Option<&'a Path<'a>>,
    step: Step<'a>,
}

impl<'a> Path<'a> {
    pub fn root(label: &'a str) -> Path<'a> {
        Path { parent: None, step: Step::Key(label) }
    }

    pub fn then(&'a self, step: Step<'a>) -> Path<'a> {
        Path { parent: Some(self), step }
    }

    /// Such as `behaviors[2].size`.
    #[inline(never)]
    pub fn text(&self) -> String {
        let before = self.parent.map(Path::text).unwrap_or_default();
        match self.step {
            Step::Key(key) => join(&[&before, if before.is_empty() { "" } else { "." }, key]),
            Step::Index(index) => join(&[&before, "[", &count_to_text(index), "]"]),
        }
    }
}
