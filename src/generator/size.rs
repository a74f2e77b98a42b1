//! Generators of a size: one value for all axes, or a `Vector3Function`.

use std::cell::Cell;

use super::value::{DrivenValue, Value, ValueLanes, vectors};
use crate::json::{Json, join};
use crate::schema::parameters::{ParameterType, check_reference, is_reference, type_named};
use crate::schema::{Cursor, Described, Either, Kind, Node, Setting, Shorthand, Table, key, table};
use crate::simd::{F4, V3};
use crate::store::{Column, Rows};

table! {
    /// A value for each axis.
    pub struct PerAxis = Table::typed("Vector3Function");
    keys {
        /// Along X.
        x: Value = key("x").default(1.0).enclosing_range(),
        /// Along Y.
        y: Value = key("y").default(1.0).enclosing_range(),
        /// Along Z.
        z: Value = key("z").default(1.0).enclosing_range(),
    }
}

pub enum Size {
    Uniform(Value),
    PerAxis(Box<PerAxis>),
}

fn is_per_axis(json: &Json) -> bool {
    json.is_a(PerAxis::TABLE.name) || json.find("x").is_some()
}

const DRIVEN_SIZE: Table = DrivenValue::TABLE.rule(spread_vector);

/// A vector parameter gives each axis its own part.
fn spread_vector(reference: &mut Json, at: &Cursor) {
    if type_named(reference, ParameterType::Number, at) != ParameterType::Vector {
        return check_reference(reference, ParameterType::Number, at);
    }
    let mut axes = Json::object().with("type", Json::text(PerAxis::TABLE.name));
    for axis in PerAxis::TABLE.keys {
        let part = reference.clone().with("name", Json::text(&join(&[reference.text_at("name"), ".", axis.name])));
        check_reference(&part, ParameterType::Number, at);
        axes.set(axis.name, part);
    }
    reference.replace(axes);
}

impl Setting for Size {
    const KIND: Kind = Kind::Either(&Either {
        name: "size",
        shorthands: &[
            Shorthand { fits: |json| json.len() == 3, kind: Kind::Tuple(PerAxis::TABLE) },
            Shorthand { fits: is_per_axis, kind: PerAxis::KIND },
            Shorthand { fits: is_reference, kind: Kind::Object(&DRIVEN_SIZE) },
        ],
        otherwise: Value::KIND,
    });

    #[inline(never)]
    fn compile(node: &Node) -> Size {
        if is_per_axis(node.json) {
            Size::PerAxis(Box::new(PerAxis::compile(node)))
        } else {
            Size::Uniform(Value::compile(node))
        }
    }
}

/// What a size generator is multiplied with, and where the product goes.
pub struct Scaling<'a> {
    pub base: &'a [Cell<[F4; 3]>],
    pub factor: f32,
    pub out: &'a [Cell<[F4; 3]>],
    /// Receives what `out` held.
    pub saved: Option<&'a [Cell<[F4; 3]>]>,
}

impl Size {
    /// Writes the size at `x` into `column`.
    pub fn fill(&self, xs: &[F4], rows: &Rows, column: Column<[f32; 3]>, work: &mut ValueLanes) {
        rows.fill(column, [F4::ONE; 3]);
        let out = rows.groups(column);
        self.scale(xs, rows, &Scaling { base: out, factor: 1.0, out, saved: None }, work);
    }

    /// `out = base · size(x) · factor` for each row of a block.
    #[inline(never)]
    pub fn scale(
        &self,
        xs: &[F4],
        rows: &Rows,
        &Scaling { base, factor, out, saved }: &Scaling,
        work: &mut ValueLanes,
    ) {
        for (saved, out) in saved.unwrap_or_default().iter().zip(out) {
            saved.set(out.get());
        }
        let groups = base.iter().zip(out);
        let product = |[a, b, c]: [F4; 3], [x, y, z]: [F4; 3]| [a * x, b * y, c * z];
        match self {
            Size::Uniform(value) => {
                for ((base, out), &mut size) in groups.zip(value.fill(xs, rows, &mut work[0])) {
                    out.set(product(base.get(), (size * factor).spread()));
                }
            }
            Size::PerAxis(axes) => {
                for ((base, out), size) in groups.zip(vectors([&axes.x, &axes.y, &axes.z], xs, rows, work)) {
                    out.set(product(base.get(), V3::pack(size * F4::splat(factor))));
                }
            }
        }
    }
}
