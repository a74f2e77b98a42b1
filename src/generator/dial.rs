//! What a reference to a parameter reads of the play.

use glam::Vec4;

use crate::schema::parameters::{ParameterType, default_of, range_of, split_name};
use crate::schema::{Key, Node, Range, key};
use crate::store::Parameters;

pub const NAME: Key = key("name").expected();
pub const FROM: Key = key("from").enclosing_range();
pub const TO: Key = key("to").enclosing_range();
pub const SCALE: Key = key("scale");

#[derive(Clone, Copy)]
pub struct Dial {
    slot: usize,
    /// `None` for a whole vector or colour.
    part: Option<usize>,
    /// For a blend: the values that stand for its two ends.
    ends: Option<Range>,
    /// What the parameter may be, and its default.
    pub range: Range,
    pub usual: f64,
}

impl Dial {
    /// `node` is a checked reference.
    #[inline(never)]
    pub fn new(node: &Node) -> Dial {
        let compiler = node.compiler;
        compiler.references.update(|count| count + 1);
        let (name, part) = split_name(node.json.text_at("name"));
        let declaration = compiler.parameters.get(name);
        let part = part.or((ParameterType::of(declaration) == ParameterType::Number).then_some(0));
        let low = declaration.number_or("min", 0.0);
        Dial {
            slot: compiler.parameters.entries().iter().position(|(other, _)| other == name).unwrap_or_default(),
            part,
            ends: node.json.find("to").map(|_| Range::new(low, declaration.number_or("max", low + 1.0))),
            range: if declaration.is_null() { Range::new(0.0, 0.0) } else { range_of(declaration) },
            usual: default_of(declaration)[part.unwrap_or(0)],
        }
    }

    pub fn blends(&self) -> bool {
        self.ends.is_some()
    }

    /// The factor; or for a blend, the share of `to`.
    #[inline(never)]
    pub fn number(&self, parameters: &Parameters) -> f64 {
        let value = parameters.get(self.slot)[self.part.unwrap_or(0)];
        let share = |Range { low, high }| if high > low { ((value - low) / (high - low)).clamp(0.0, 1.0) } else { 1.0 };
        self.ends.map_or(value, share)
    }

    /// As [`Dial::number`], for each part. A number stands for all.
    #[inline(never)]
    pub fn parts(&self, parameters: &Parameters) -> Vec4 {
        match self.part {
            Some(_) => Vec4::splat(self.number(parameters) as f32),
            None => parameters.get(self.slot).map(|part| part as f32).into(),
        }
    }
}
