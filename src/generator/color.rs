//! Generators of a colour.

use super::gradient::Gradient;
use crate::random::hashed_lanes;
use crate::reader::{Fields, Json};
use crate::simd::F4;
use crate::store::columns::ID;
use crate::store::{Column, Rows};

const KINDS: [&str; 5] = ["ConstantColor", "ColorRange", "RandomColor", "Gradient", "RandomColorBetweenGradient"];

type Rgba = Column<[f32; 4]>;

pub enum Color {
    Constant(F4),
    Range(F4, F4, Column<f32>),
    /// A new blend on every read, hashed from the particle and the step.
    Random(F4, F4),
    Gradient(Box<Gradient>),
    BetweenGradients(Box<[Gradient; 2]>, Column<f32>),
}

/// What a colour generator is multiplied with, and where the product goes.
pub struct Shading {
    pub base: Rgba,
    pub tint: F4,
    pub out: Rgba,
    /// Differs per emitter and step.
    pub noise_seed: u32,
}

impl Color {
    #[inline(never)]
    pub fn read<'a>(fields: &mut Fields<'a>, key: &'a str) -> Color {
        let json = fields.take(key);
        let range;
        let mut inner = match json {
            Json::List(ends) if ends.len() == 2 => {
                range =
                    Json::object([("type", Json::text("ColorRange")), ("a", ends[0].clone()), ("b", ends[1].clone())]);
                fields.open_as(key, &range)
            }
            _ if json.find("type").is_some() => fields.open_as(key, json),
            _ => return Color::Constant(F4::new(fields.color(key).to_array())),
        };
        inner.null_is_zero = true;
        let color = Color::read_object(&mut inner);
        fields.close(key, inner);
        if !KINDS.contains(&json.kind()) && json.is_object() {
            fields.record(key, Json::numbers(&[1.0; 4]));
        }
        color
    }

    fn read_object<'a>(fields: &mut Fields<'a>) -> Color {
        let reading = fields.reading;
        let slot = || reading.layout.borrow_mut().claim_slot();
        let color = |fields: &mut Fields<'a>, key| F4::new(fields.color(key).to_array());
        match fields.kind(&KINDS, "read as white") {
            Some("ConstantColor") => Color::Constant(color(fields, "color")),
            Some("ColorRange") => Color::Range(color(fields, "a"), color(fields, "b"), slot()),
            Some("RandomColor") => Color::Random(color(fields, "a"), color(fields, "b")),
            Some("Gradient") => Color::Gradient(Box::new(Gradient::read(fields))),
            Some(_) => {
                let gradients = ["gradient1", "gradient2"].map(|key| {
                    let mut inner = fields.open(key);
                    inner.take("type");
                    let gradient = Gradient::read(&mut inner);
                    fields.close(key, inner);
                    gradient
                });
                Color::BetweenGradients(Box::new(gradients), slot())
            }
            None => Color::Constant(F4::ONE),
        }
    }

    /// `out = base · colour(x) · tint` for each row of a block.
    #[inline(never)]
    pub fn shade(&self, xs: &[F4], rows: &Rows, shading: &Shading) {
        let groups = rows.groups(shading.base).iter().zip(rows.groups(shading.out)).zip(xs);
        let tint = shading.tint;
        let product =
            |base: [F4; 4], color: [F4; 4]| -> [F4; 4] { std::array::from_fn(|row| base[row] * color[row] * tint) };
        if let Color::Gradient(gradient) = self {
            for ((base, out), &x) in groups {
                out.set(product(base.get(), gradient.at(x)));
            }
            return;
        }
        for (group, ((base, out), &x)) in groups.enumerate() {
            let sample = |slot: &Column<f32>| rows.groups(*slot)[group].get();
            let (from, to, amount) = match self {
                Color::Constant(color) => ([*color; 4], [*color; 4], F4::ZERO),
                Color::Range(a, b, slot) => ([*a; 4], [*b; 4], sample(slot)),
                Color::Random(a, b) => {
                    ([*a; 4], [*b; 4], hashed_lanes(rows.groups(ID)[group].get().to_bits(), shading.noise_seed))
                }
                Color::BetweenGradients(pair, slot) => (pair[0].at(x), pair[1].at(x), sample(slot)),
                Color::Gradient(_) => return,
            };
            let amounts = amount.broadcast();
            out.set(product(base.get(), std::array::from_fn(|row| from[row].lerp(to[row], amounts[row]))));
        }
    }
}
