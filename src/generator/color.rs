//! Generators of a colour.

use std::cell::Cell;

use super::gradient::Gradient;
use crate::random::hashed_lanes;
use crate::reader::{Fields, Json};
use crate::simd::F4;
use crate::store::columns::ID;
use crate::store::{Column, Rows};

pub const COLOR_KINDS: [&str; 5] =
    ["ConstantColor", "ColorRange", "RandomColor", "Gradient", "RandomColorBetweenGradient"];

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
    /// Receives what `out` held. It may be `out` itself.
    pub saved: Rgba,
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
        if !COLOR_KINDS.contains(&json.kind()) && json.is_object() {
            fields.record(key, Json::numbers(&[1.0; 4]));
        }
        color
    }

    fn read_object<'a>(fields: &mut Fields<'a>) -> Color {
        let reading = fields.reading;
        let slot = || reading.layout.borrow_mut().claim_slot();
        let color = |fields: &mut Fields<'a>, key| F4::new(fields.color(key).to_array());
        match fields.kind(&COLOR_KINDS, "read as white") {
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
        let (base, out, tint) = (rows.groups(shading.base), rows.groups(shading.out), shading.tint);
        if !matches!(self, Color::Gradient(_)) {
            rows.copy(shading.out, shading.saved);
        }
        let (from, to) = match self {
            Color::Gradient(gradient) => return gradient.shade(xs, base, tint, [out, rows.groups(shading.saved)]),
            Color::BetweenGradients(pair, slot) => {
                return blend_gradients(pair, rows.groups(*slot), xs, base, tint, out);
            }
            Color::Constant(color) => (*color, *color),
            Color::Range(a, b, _) | Color::Random(a, b) => (*a, *b),
        };
        for (group, (base, out)) in base.iter().zip(out).enumerate() {
            let amounts = match self {
                Color::Range(.., slot) => rows.groups(*slot)[group].get(),
                _ => hashed_lanes(rows.groups(ID)[group].get().to_bits(), shading.noise_seed),
            };
            let (base, amounts) = (base.get(), amounts.broadcast());
            out.set([0, 1, 2, 3].map(|row| from.lerp(to, amounts[row]) * base[row] * tint));
        }
    }
}

#[inline(never)]
fn blend_gradients(
    pair: &[Gradient; 2],
    samples: &[Cell<F4>],
    xs: &[F4],
    base: &[Cell<[F4; 4]>],
    tint: F4,
    out: &[Cell<[F4; 4]>],
) {
    let mut second = [const { Cell::new([F4::ZERO; 4]) }; 8];
    for (((samples, xs), base), out) in samples.chunks(8).zip(xs.chunks(8)).zip(base.chunks(8)).zip(out.chunks(8)) {
        // The second comes first, because `out` may be `base`.
        pair[1].shade(xs, base, tint, [&second; 2]);
        pair[0].shade(xs, base, tint, [out; 2]);
        for ((out, second), sample) in out.iter().zip(&mut second).zip(samples) {
            let (first, second, amounts) = (out.get(), second.get(), sample.get().broadcast());
            out.set([0, 1, 2, 3].map(|row| first[row].lerp(second[row], amounts[row])));
        }
    }
}
