//! Generators of one number.

use std::cell::Cell;

use super::curve::Curve;
use super::dial::{Dial, FROM, NAME, SCALE, TO};
use crate::json::Json;
use crate::limits::MAGNITUDE;
use crate::random::{SampleKey, Seed};
use crate::schema::parameters::{OPERANDS, PARAMETER, ParameterType, check_reference, is_reference};
use crate::schema::{
    Cursor, Either, Kind, Nested, Node, Range, Setting, Shorthand, Table, Unread, key, table, variants,
};
use crate::simd::{F4, V3};
use crate::store::{BLOCK, Column, Lanes, Parameters, Rows};

/// Room for the values a kernel evaluates before its loop.
pub type ValueLanes = [Lanes; 4];

table! {
    /// Always the same number.
    struct ConstantValue = Table::typed("ConstantValue").rule(|json, _| json.replace(json.get("value").clone()));
    keys {
        /// That number.
        value: f64 = key("value").default(0.0).enclosing_range(),
    }
}

table! {
    /// A random number between two.
    struct IntervalValue = Table::typed("IntervalValue")
        .rule(|json, _| json.replace(Json::numbers(&[json.number_at("a"), json.number_at("b")])));
    keys {
        /// One end.
        a: f64 = key("a").default(0.0).enclosing_range(),
        /// The other end.
        b: f64 = key("b").default(0.0).enclosing_range(),
    }
}

table! {
    /// A random blend of two curves.
    pub struct BetweenCurves = Table::typed("RandomBetweenCurves");
    keys {
        /// One curve.
        first: Curve = key("curve1"),
        /// The other curve.
        second: Curve = key("curve2"),
    }
}

table! {
    /// A number that the game sets, or a value that it scales or blends.
    pub struct DrivenValue = Table::typed(PARAMETER).rule(|json, at| check_reference(json, ParameterType::Number, at));
    keys {
        /// A number, or one part of a vector or colour, as in `'wind.x'`.
        _name: Unread<String> = NAME,
        /// The result at the parameter's `min`.
        _from: Nested<Formula> = FROM,
        /// The result at its `max`.
        _to: Nested<Formula> = TO,
        /// Without those two, it is multiplied by this.
        _scale: Nested<Formula> = SCALE,
    }
    derived(node) {
        dial: Dial = Dial::new(node),
        /// A scale is a blend from 0 that does not end.
        from: Formula = node.get("from"),
        to: Formula = node.get::<Option<Formula>>(if dial.blends() { "to" } else { "scale" }).unwrap_or(Formula::Constant(1.0)),
    }
}

impl DrivenValue {
    #[inline(never)]
    fn at(&self, x: f64, sample: f64, parameters: &Parameters) -> f64 {
        let from = self.from.at(x, sample, parameters);
        let to = self.to.at(x, sample, parameters);
        Range::ANY.nearest(from + (to - from) * self.dial.number(parameters))
    }

    #[inline(never)]
    fn fill(&self, xs: &[F4], samples: &[Cell<F4>], parameters: &Parameters, out: &mut [F4]) {
        let amount = F4::splat(self.dial.number(parameters) as f32);
        self.to.fill(xs, samples, parameters, out);
        if !self.dial.blends() {
            return out.iter_mut().for_each(|out| *out = (*out * amount).clamp(MAGNITUDE as f32));
        }
        let mut from = [F4::ZERO; BLOCK / 4];
        self.from.fill(xs, samples, parameters, &mut from[..out.len()]);
        for (out, from) in out.iter_mut().zip(&from) {
            *out = from.lerp(*out, amount).clamp(MAGNITUDE as f32);
        }
    }
}

/// A number as a function of `x`, a sample and the play's parameters.
pub enum Formula {
    Constant(f64),
    Interval(f64, f64),
    Curve(Box<Curve>),
    BetweenCurves(Box<BetweenCurves>),
    Driven(Box<DrivenValue>),
}

variants! {
    pub const VALUE_GENERATORS = "value" for Formula {
        ConstantValue => |constant| Formula::Constant(constant.value),
        IntervalValue => |interval| Formula::Interval(interval.a, interval.b),
        Curve => |curve| Formula::Curve(Box::new(curve)),
        BetweenCurves => |curves| Formula::BetweenCurves(Box::new(curves)),
        DrivenValue => |driven| Formula::Driven(Box::new(driven)),
    }
}

impl Setting for Formula {
    const KIND: Kind = Kind::Either(&Either {
        name: "value",
        shorthands: &[
            Shorthand { fits: Json::is_list, kind: Kind::Interval },
            Shorthand { fits: Json::is_object, kind: Kind::Union(VALUE_GENERATORS) },
        ],
        otherwise: Kind::Number,
    });

    #[inline(never)]
    fn compile(node: &Node) -> Formula {
        match node.json.items() {
            [a, b] => Formula::Interval(a.as_number(), b.as_number()),
            _ if node.json.is_object() => Formula::compile_variant(node),
            _ => Formula::Constant(node.json.as_number()),
        }
    }
}

/// The rule of a value that is never read at another `x` than 0.
pub fn read_at_zero(json: &mut Json, at: &Cursor) {
    // Constants and intervals are numbers and lists by now.
    if is_reference(json) {
        for key in OPERANDS {
            json.get_mut(key).into_iter().for_each(|operand| read_at_zero(operand, &at.key(key)));
        }
    } else if json.is_object() {
        at.warn("is a curve, but only its value at 0 is used; give a number or [a, b]");
    }
}

impl Formula {
    #[inline]
    pub fn at(&self, x: f64, sample: f64, parameters: &Parameters) -> f64 {
        let (a, b) = match self {
            Formula::Constant(value) => return *value,
            Formula::Interval(a, b) => (*a, *b),
            Formula::Curve(curve) => return curve.at(x),
            Formula::BetweenCurves(curves) => (curves.first.at(x), curves.second.at(x)),
            Formula::Driven(driven) => return driven.at(x, sample, parameters),
        };
        a + (b - a) * sample
    }

    pub fn constant(&self) -> Option<f64> {
        if let Formula::Constant(value) = self { Some(*value) } else { None }
    }

    /// It depends on `x`.
    pub fn is_curved(&self) -> bool {
        match self {
            Formula::Constant(_) | Formula::Interval(..) => false,
            Formula::Curve(_) | Formula::BetweenCurves(_) => true,
            Formula::Driven(driven) => driven.from.is_curved() || driven.to.is_curved(),
        }
    }

    fn is_random(&self) -> bool {
        match self {
            Formula::Constant(_) | Formula::Curve(_) => false,
            Formula::Interval(..) | Formula::BetweenCurves(_) => true,
            Formula::Driven(driven) => driven.from.is_random() || driven.to.is_random(),
        }
    }

    /// No value is above this.
    pub fn ceiling(&self) -> f64 {
        self.highest(&|dial| dial.range)
    }

    /// The same while the parameters that scale it have their defaults.
    pub fn usual_ceiling(&self) -> f64 {
        self.highest(&|dial| Range::new(dial.usual, dial.usual))
    }

    #[inline(never)]
    fn highest(&self, range_of: &dyn Fn(&Dial) -> Range) -> f64 {
        match self {
            Formula::Constant(value) => *value,
            Formula::Interval(a, b) => a.max(*b),
            Formula::Curve(curve) => curve.ceiling,
            Formula::BetweenCurves(curves) => curves.first.ceiling.max(curves.second.ceiling),
            Formula::Driven(driven) => {
                let Range { low, high } = range_of(&driven.dial);
                let to = driven.to.highest(range_of);
                if driven.dial.blends() { to.max(driven.from.highest(range_of)) } else { (to * low).max(to * high) }
            }
        }
    }

    /// `samples` may be empty unless it is random.
    #[inline(never)]
    fn fill(&self, xs: &[F4], samples: &[Cell<F4>], parameters: &Parameters, out: &mut [F4]) {
        match self {
            Formula::Constant(value) => out.fill(F4::splat(*value as f32)),
            Formula::Interval(a, b) => {
                let low = F4::splat(*a as f32);
                let width = F4::splat((b - a) as f32);
                for (out, sample) in out.iter_mut().zip(samples) {
                    *out = low + width * sample.get();
                }
            }
            Formula::Curve(curve) => curve.fill(xs, out),
            Formula::BetweenCurves(curves) => {
                let mut second = [F4::ZERO; BLOCK / 4];
                curves.first.fill(xs, out);
                curves.second.fill(xs, &mut second[..out.len()]);
                for ((out, second), sample) in out.iter_mut().zip(&second).zip(samples) {
                    *out = out.lerp(*second, sample.get());
                }
            }
            Formula::Driven(driven) => driven.fill(xs, samples, parameters, out),
        }
    }
}

/// A generator that an emitter samples once per play.
pub struct PlayValue {
    pub formula: Formula,
    key: SampleKey,
}

impl Setting for PlayValue {
    const KIND: Kind = Formula::KIND;

    fn compile(node: &Node) -> PlayValue {
        PlayValue { formula: Formula::compile(node), key: node.sample_key() }
    }
}

impl PlayValue {
    #[inline(always)]
    pub fn at(&self, x: f64, seed: Seed, parameters: &Parameters) -> f64 {
        self.formula.constant().unwrap_or_else(|| self.varying_at(x, seed, parameters))
    }

    #[inline(never)]
    fn varying_at(&self, x: f64, seed: Seed, parameters: &Parameters) -> f64 {
        self.formula.at(x, if self.formula.is_random() { seed.sample(self.key) } else { 0.0 }, parameters)
    }
}

/// A generator that each particle samples for itself.
pub struct Value {
    pub formula: Formula,
    /// There if the formula is random.
    samples: Option<Column<f32>>,
}

impl Setting for Value {
    const KIND: Kind = Formula::KIND;

    #[inline(never)]
    fn compile(node: &Node) -> Value {
        let formula = Formula::compile(node);
        Value { samples: formula.is_random().then(|| node.sample_column()), formula }
    }
}

impl Value {
    /// Each row's sample; empty if the generator keeps none.
    pub fn samples<'a>(&self, rows: &Rows<'a>) -> &'a [Cell<f32>] {
        self.samples.map_or(&[], |column| rows.cells(column))
    }

    /// The value at `x` for one row, in `f64`.
    #[inline]
    pub fn at_row(&self, x: f64, rows: &Rows, row: usize) -> f64 {
        self.formula.at(x, self.samples(rows).get(row).map_or(0.0, |sample| f64::from(sample.get())), rows.parameters())
    }

    /// The value at four `x` for one row.
    #[inline(never)]
    pub fn for_row(&self, xs: F4, rows: &Rows, row: usize) -> F4 {
        let mut out = [F4::ZERO];
        let sample = F4::splat(self.samples(rows).get(row).map_or(0.0, Cell::get));
        self.formula.fill(&[xs], &[Cell::new(sample)], rows.parameters(), &mut out);
        out[0]
    }

    /// Writes one value per row of a block into `column`.
    #[inline(never)]
    pub fn fill_column(&self, xs: &[F4], rows: &Rows, column: Column<f32>, work: &mut Lanes) {
        for (cell, &mut lanes) in rows.groups(column).iter().zip(self.fill(xs, rows, work)) {
            cell.set(lanes);
        }
    }

    /// Writes one value per row of a block into `out`, and returns the part written.
    #[inline(never)]
    pub fn fill<'o>(&self, xs: &[F4], rows: &Rows, out: &'o mut [F4]) -> &'o mut [F4] {
        let out = &mut out[..rows.group_count()];
        let samples = self.samples.map_or(&[][..], |column| rows.groups(column));
        self.formula.fill(xs, samples, rows.parameters(), out);
        out
    }
}

/// Evaluates three generators over a block, as one vector per group.
#[inline(always)]
pub fn vectors<'w>(
    [x, y, z]: [&Value; 3],
    xs: &[F4],
    rows: &Rows,
    [x_out, y_out, z_out, _]: &'w mut ValueLanes,
) -> impl Iterator<Item = V3> + use<'w> {
    let x = x.fill(xs, rows, x_out);
    let y = y.fill(xs, rows, y_out);
    let z = z.fill(xs, rows, z_out);
    x.iter().zip(y).zip(z).map(|((x, y), z)| V3::new(*x, *y, *z))
}
