//! Generators of one number.

use std::cell::Cell;

use super::curve::Curve;
use crate::reader::{Fields, Json, Range};
use crate::simd::F4;
use crate::store::{BLOCK, Column, Rows};

pub const VALUE_KINDS: [&str; 4] = ["ConstantValue", "IntervalValue", "PiecewiseBezier", "RandomBetweenCurves"];

/// The column that holds a particle's sample. Generators sampled once per play have none.
type Slot = Option<Column<f32>>;

pub enum Value {
    Constant(f64),
    Interval(f64, f64, Slot),
    Curve(Box<Curve>),
    BetweenCurves(Box<[Curve; 2]>, Slot),
}

impl Value {
    /// A generator that each particle samples for itself.
    pub fn read<'a>(fields: &mut Fields<'a>, key: &'a str, default: f64) -> Value {
        Value::read_in(fields, key, default, Range::ANY)
    }

    /// As [`Value::read`]; code must keep constants and intervals within `range`.
    #[inline(never)]
    pub fn read_in<'a>(fields: &mut Fields<'a>, key: &'a str, default: f64, range: Range) -> Value {
        let mut value = Value::read_shared(fields, key, default, range);
        if let Value::Interval(_, _, slot) | Value::BetweenCurves(_, slot) = &mut value {
            *slot = Some(fields.reading.layout.borrow_mut().claim_slot());
        }
        value
    }

    /// A generator that the emitter samples once per play.
    #[inline(never)]
    pub fn read_shared<'a>(fields: &mut Fields<'a>, key: &'a str, default: f64, range: Range) -> Value {
        let range = fields.advised(range);
        let json = fields.take(key);
        let value = match json {
            Json::List(ends) if ends.len() == 2 => Value::Interval(
                fields.settle(key, &ends[0], 0.0, range),
                fields.settle(key, &ends[1], 0.0, range),
                None,
            ),
            Json::List(_) | Json::Numbers(_) => {
                fields.fail(key, "use a number, [a, b] or a generator");
                Value::Constant(default)
            }
            Json::Object(_) => {
                let mut inner = fields.open_as(key, json);
                let value = Value::read_object(&mut inner, range);
                fields.close(key, inner);
                value
            }
            _ => Value::Constant(fields.number_in(key, default, range)),
        };
        match value {
            Value::Constant(number) => fields.record(key, Json::Number(number)),
            Value::Interval(a, b, _) => fields.record(key, Json::numbers(&[a, b])),
            _ => {}
        }
        value
    }

    fn read_object(fields: &mut Fields, range: Range) -> Value {
        fields.null_is_zero = true;
        match fields.kind(&VALUE_KINDS, "read as 0") {
            Some("ConstantValue") => Value::Constant(fields.number_in("value", 0.0, range)),
            Some("IntervalValue") => {
                Value::Interval(fields.number_in("a", 0.0, range), fields.number_in("b", 0.0, range), None)
            }
            Some("PiecewiseBezier") => Value::Curve(Box::new(Curve::read(fields))),
            Some(_) => {
                let curves = ["curve1", "curve2"].map(|key| {
                    let mut inner = fields.open(key);
                    inner.take("type");
                    let curve = Curve::read(&mut inner);
                    fields.close(key, inner);
                    curve
                });
                Value::BetweenCurves(Box::new(curves), None)
            }
            None => Value::Constant(0.0),
        }
    }

    /// The value at `x` for the sample `sample`.
    #[inline]
    pub fn at(&self, x: f64, sample: f64) -> f64 {
        let (a, b) = match self {
            Value::Constant(value) => return *value,
            Value::Interval(a, b, _) => (*a, *b),
            Value::Curve(curve) => return curve.at(x),
            Value::BetweenCurves(curves, _) => (curves[0].at(x), curves[1].at(x)),
        };
        a + (b - a) * sample
    }

    /// Each row's sample; empty if the generator keeps none.
    pub fn samples<'a>(&self, rows: &Rows<'a>) -> &'a [Cell<f32>] {
        match self {
            Value::Interval(_, _, Some(slot)) | Value::BetweenCurves(_, Some(slot)) => rows.cells(*slot),
            _ => &[],
        }
    }

    /// The value at `x` for one row, in `f64`.
    #[inline]
    pub fn at_row(&self, x: f64, rows: &Rows, row: usize) -> f64 {
        self.at(x, self.samples(rows).get(row).map_or(0.0, |sample| f64::from(sample.get())))
    }

    pub fn constant(&self) -> Option<f64> {
        if let Value::Constant(value) = self { Some(*value) } else { None }
    }

    /// No value is above this.
    pub fn ceiling(&self) -> f64 {
        match self {
            Value::Constant(value) => *value,
            Value::Interval(a, b, _) => a.max(*b),
            Value::Curve(curve) => curve.hull.1,
            Value::BetweenCurves(curves, _) => curves[0].hull.1.max(curves[1].hull.1),
        }
    }

    /// Writes one value per row of a block into `out`, and returns the part written.
    #[inline(never)]
    pub fn fill<'o>(&self, xs: &[F4], rows: &Rows, out: &'o mut [F4]) -> &'o mut [F4] {
        let out = &mut out[..rows.group_count()];
        match self {
            Value::Constant(value) => out.fill(F4::splat(*value as f32)),
            Value::Interval(a, b, Some(slot)) => {
                let (low, width) = (F4::splat(*a as f32), F4::splat((b - a) as f32));
                for (out, sample) in out.iter_mut().zip(rows.groups(*slot)) {
                    *out = low + width * sample.get();
                }
            }
            Value::Curve(curve) => curve.fill(xs, out),
            Value::BetweenCurves(curves, Some(slot)) => {
                let mut second = [F4::ZERO; BLOCK / 4];
                curves[0].fill(xs, out);
                curves[1].fill(xs, &mut second[..out.len()]);
                for ((out, second), sample) in out.iter_mut().zip(second).zip(rows.groups(*slot)) {
                    *out = out.lerp(second, sample.get());
                }
            }
            Value::Interval(.., None) | Value::BetweenCurves(_, None) => out.fill(F4::ZERO),
        }
        out
    }
}
