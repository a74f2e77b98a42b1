//! Numbers and vectors that are the same for all of a play's particles, and that a parameter may stand for.

use glam::Vec3;

use super::dial::{Dial, FROM, NAME, SCALE, TO};
use crate::json::Json;
use crate::limits::MAGNITUDE;
use crate::schema::parameters::{PARAMETER, ParameterType, check_reference, is_reference};
use crate::schema::{Described, Either, Kind, Node, Setting, Shorthand, Table, Unread, table};
use crate::store::Parameters;

table! {
    /// In place of a number, such as a shape's size.
    pub struct NumberReference =
        Table::typed(PARAMETER).rule(|json, at| check_reference(json, ParameterType::Number, at));
    keys {
        /// A number, or one part of a vector or colour, as in `'wind.x'`.
        _name: Unread<String> = NAME,
        /// The result at the parameter's `min`.
        _from: Unread<f64> = FROM,
        /// The result at its `max`.
        _to: Unread<f64> = TO,
        /// Without those two, it is multiplied by this.
        _scale: Unread<f64> = SCALE,
    }
}

table! {
    /// In place of a vector.
    pub struct VectorReference =
        Table::typed(PARAMETER).rule(|json, at| check_reference(json, ParameterType::Vector, at));
    keys {
        /// A vector; or a number, if any other key is given.
        _name: Unread<String> = NAME,
        /// The result at the parameter's `min`.
        _from: Unread<Vec3> = FROM.of(Kind::EXTENT),
        /// The result at its `max`.
        _to: Unread<Vec3> = TO.of(Kind::EXTENT),
        /// Without those two, it is multiplied by this.
        _scale: Unread<Vec3> = SCALE.of(Kind::EXTENT),
    }
}

/// A vector, or a reference to a parameter.
pub struct Vector {
    /// The constant, the scale, or the end of the blend.
    to: Vec3,
    driven: Option<Box<Driven>>,
}

struct Driven {
    from: Vec3,
    dial: Dial,
}

const VECTOR_REFERENCE: &[Shorthand] = &[Shorthand { fits: is_reference, kind: Kind::Object(VectorReference::TABLE) }];

impl Setting for Vector {
    const KIND: Kind =
        Kind::Either(&Either { name: "live vector", shorthands: VECTOR_REFERENCE, otherwise: Vec3::KIND });

    #[inline(never)]
    fn compile(node: &Node) -> Vector {
        if !is_reference(node.json) {
            return Vector { to: Vec3::compile(node), driven: None };
        }
        let operand = |key| node.get::<Option<Vec3>>(key);
        Vector {
            to: operand("to").or(operand("scale")).unwrap_or(Vec3::ONE),
            driven: Some(Box::new(Driven { from: operand("from").unwrap_or_default(), dial: Dial::new(node) })),
        }
    }
}

impl Vector {
    /// For a key that also takes one number for all three axes.
    pub const EXTENT: Kind =
        Kind::Either(&Either { name: "live extent", shorthands: VECTOR_REFERENCE, otherwise: Kind::EXTENT });

    #[inline(always)]
    pub fn get(&self, parameters: &Parameters) -> Vec3 {
        self.driven.as_ref().map_or(self.to, |driven| driven.toward(self.to, parameters))
    }
}

impl Driven {
    #[inline(never)]
    fn toward(&self, to: Vec3, parameters: &Parameters) -> Vec3 {
        let limit = Vec3::splat(MAGNITUDE as f32);
        (self.from + (to - self.from) * self.dial.parts(parameters).truncate()).clamp(-limit, limit)
    }
}

/// A number, or a reference to a parameter.
pub struct Number(Vector);

impl Setting for Number {
    const KIND: Kind = Kind::Either(&Either {
        name: "live number",
        shorthands: &[Shorthand { fits: is_reference, kind: Kind::Object(NumberReference::TABLE) }],
        otherwise: Kind::Number,
    });

    fn compile(node: &Node) -> Number {
        Number(Vector::compile(node))
    }
}

impl Number {
    #[inline(always)]
    pub fn get(&self, parameters: &Parameters) -> f32 {
        self.0.get(parameters).x
    }

    /// A checked number or reference, times `factor`.
    pub fn times(json: &Json, factor: f64) -> Json {
        if !is_reference(json) {
            return Json::Number(factor * json.as_number());
        }
        let mut product = json.clone();
        for key in if json.find("to").is_some() { &["from", "to"][..] } else { &["scale"] } {
            product.set_number(key, factor * json.number_or(key, 1.0));
        }
        product
    }
}
