//! Generators of a size: one value for all axes, or a `Vector3Function`.

use super::{Value, ValueLanes};
use crate::reader::{Fields, Json, Range};
use crate::simd::{F4, V3};
use crate::store::{Column, Rows};

type Vector = Column<[f32; 3]>;

pub enum Size {
    Uniform(Value),
    PerAxis(Box<[Value; 3]>),
}

impl Size {
    #[inline(never)]
    pub fn read<'a>(parent: &mut Fields<'a>, key: &'a str, range: Range) -> Size {
        let json = parent.take(key);
        let listed;
        let mut fields = match json.items() {
            [x, y, z] => {
                listed = Json::object([("x", x.clone()), ("y", y.clone()), ("z", z.clone())]);
                parent.open_as(key, &listed)
            }
            _ if json.kind() == "Vector3Function" || json.find("x").is_some() => parent.open_as(key, json),
            _ => return Size::Uniform(Value::read_in(parent, key, 1.0, range)),
        };
        fields.take("type");
        fields.record("type", Json::text("Vector3Function"));
        let axes = ["x", "y", "z"].map(|axis| Value::read_in(&mut fields, axis, 1.0, range));
        parent.close(key, fields);
        Size::PerAxis(Box::new(axes))
    }

    /// `out = base · size(x) · factor` for each row of a block. What `out` held goes to `saved`, which may be `out`.
    #[inline(never)]
    pub fn scale(&self, xs: &[F4], rows: &Rows, [base, out, saved]: [Vector; 3], factor: f32, work: &mut ValueLanes) {
        let groups = rows.groups(base).iter().zip(rows.groups(out)).zip(rows.groups(saved));
        let product = |[a, b, c]: [F4; 3], [x, y, z]: [F4; 3]| [a * x, b * y, c * z];
        match self {
            Size::Uniform(value) => {
                for (((base, out), saved), &mut size) in groups.zip(value.fill(xs, rows, &mut work[0])) {
                    saved.set(out.get());
                    out.set(product(base.get(), (size * factor).spread()));
                }
            }
            Size::PerAxis(axes) => {
                for (((base, out), saved), size) in groups.zip(super::vectors(axes, xs, rows, work)) {
                    saved.set(out.get());
                    out.set(product(base.get(), V3::pack(size * F4::splat(factor))));
                }
            }
        }
    }
}
