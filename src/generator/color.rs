//! Generators of a colour.

use std::cell::Cell;

use super::dial::{Dial, FROM, NAME, SCALE, TO};
use super::gradient::Gradient;
use crate::json::Json;
use crate::limits::MAGNITUDE;
use crate::random::{SampleKey, Seed};
use crate::schema::parameters::{PARAMETER, ParameterType, check_reference};
use crate::schema::{
    Described, Either, Kind, Nested, Node, Rgba, Setting, Shorthand, Table, Unread, key, table, variants,
};
use crate::simd::{F4, per_row};
use crate::store::columns::ID;
use crate::store::{BLOCK, Column, Rows};

const WHITE: &[f64] = &[1.0; 4];

table! {
    /// Always the same colour.
    struct ConstantColor = Table::typed("ConstantColor");
    keys {
        /// That colour.
        color: Rgba = key("color").default_parts(WHITE),
    }
}

table! {
    /// A random blend of two colours.
    pub struct ColorRange = Table::typed("ColorRange");
    keys {
        /// One colour.
        a: Rgba = key("a").default_parts(WHITE),
        /// The other colour.
        b: Rgba = key("b").default_parts(WHITE),
    }
    derived(node) {
        samples: Column<f32> = node.sample_column(),
    }
}

table! {
    /// A blend of two colours that is rolled again on every step.
    pub struct RandomColor = Table::typed("RandomColor");
    keys {
        /// One colour.
        a: Rgba = key("a").default_parts(WHITE),
        /// The other colour.
        b: Rgba = key("b").default_parts(WHITE),
    }
    derived(node) {
        key: SampleKey = node.sample_key(),
    }
}

table! {
    /// A random blend of two gradients.
    pub struct BetweenGradients = Table::typed("RandomColorBetweenGradient");
    keys {
        /// One gradient.
        first: Gradient = key("gradient1"),
        /// The other gradient.
        second: Gradient = key("gradient2"),
    }
    derived(node) {
        samples: Column<f32> = node.sample_column(),
    }
}

table! {
    /// A colour that the game sets, or a blend of two by a number that it sets.
    pub struct DrivenColor = Table::typed(PARAMETER).rule(|json, at| check_reference(json, ParameterType::Color, at));
    keys {
        /// A colour; with `from` and `to`, a number.
        _name: Unread<String> = NAME,
        /// The result at the parameter's `min`.
        _from: Nested<Color> = FROM,
        /// The result at its `max`.
        _to: Nested<Color> = TO,
        /// Without those two, it is multiplied by this.
        _scale: Nested<Color> = SCALE,
    }
    derived(node) {
        dial: Dial = Dial::new(node),
        from: Option<Color> = node.get("from"),
        to: Color = node
            .get::<Option<Color>>(if dial.blends() { "to" } else { "scale" })
            .unwrap_or(Color::Constant(Rgba(glam::Vec4::ONE))),
    }
}

pub enum Color {
    Constant(Rgba),
    Range(ColorRange),
    Random(RandomColor),
    Gradient(Box<Gradient>),
    BetweenGradients(Box<BetweenGradients>),
    Driven(Box<DrivenColor>),
}

variants! {
    pub const COLOR_GENERATORS = "colour" for Color {
        ConstantColor => |constant| Color::Constant(constant.color),
        ColorRange => Color::Range,
        RandomColor => Color::Random,
        Gradient => |gradient| Color::Gradient(Box::new(gradient)),
        BetweenGradients => |gradients| Color::BetweenGradients(Box::new(gradients)),
        DrivenColor => |driven| Color::Driven(Box::new(driven)),
    }
}

impl Setting for Color {
    const KIND: Kind = Kind::Either(&Either {
        name: "colour",
        shorthands: &[
            Shorthand { fits: |json: &Json| json.len() == 2, kind: Kind::Tuple(ColorRange::TABLE) },
            Shorthand { fits: |json| json.find("type").is_some(), kind: Kind::Union(COLOR_GENERATORS) },
        ],
        otherwise: Kind::Color,
    });

    #[inline(never)]
    fn compile(node: &Node) -> Color {
        if node.json.is_object() { Color::compile_variant(node) } else { Color::Constant(Rgba::compile(node)) }
    }
}

/// What a colour generator is multiplied with, and where the product goes.
pub struct Shading<'a> {
    pub base: &'a [Cell<[F4; 4]>],
    pub tint: F4,
    pub out: &'a [Cell<[F4; 4]>],
    /// Receives what `out` held.
    pub saved: Option<&'a [Cell<[F4; 4]>]>,
    /// With the step, this decides a `RandomColor`.
    pub seed: Seed,
    pub step: u32,
}

impl Color {
    /// The default of a colour key.
    pub const WHITE: &[f64] = WHITE;

    /// True if it depends on the seed and the step.
    pub fn flickers(&self) -> bool {
        match self {
            Color::Driven(driven) => driven.to.flickers() || driven.from.as_ref().is_some_and(Color::flickers),
            _ => matches!(self, Color::Random(_)),
        }
    }

    /// Writes the colour at `x` into `column`.
    #[inline(never)]
    pub fn fill(&self, xs: &[F4], rows: &Rows, column: Column<[f32; 4]>, seed: Seed, step: u32) {
        rows.fill(column, [F4::ONE; 4]);
        let out = rows.groups(column);
        self.shade(xs, rows, &Shading { base: out, tint: F4::ONE, out, saved: None, seed, step });
    }

    /// `out = base · colour(x) · tint` for each row of a block.
    #[inline(never)]
    pub fn shade(&self, xs: &[F4], rows: &Rows, shading: &Shading) {
        let &Shading { base, tint, out, saved, seed, step } = shading;
        for (saved, out) in saved.unwrap_or_default().iter().zip(out) {
            saved.set(out.get());
        }
        let (from, to) = match self {
            Color::Gradient(gradient) => return gradient.shade(xs, base, tint, out),
            Color::BetweenGradients(pair) => return pair.shade(rows.groups(pair.samples), xs, base, tint, out),
            Color::Driven(driven) => return driven.shade(xs, rows, &Shading { saved: None, ..*shading }),
            Color::Constant(color) => (color, color),
            Color::Range(ColorRange { a, b, .. }) | Color::Random(RandomColor { a, b, .. }) => (a, b),
        };
        let [from, to] = [from, to].map(|color| F4::new(color.0.to_array()));
        for (group, (base, out)) in base.iter().zip(out).enumerate() {
            let amounts = match self {
                Color::Range(range) => rows.groups(range.samples)[group].get(),
                Color::Random(random) => {
                    seed.of_particles(rows.groups(ID)[group].get().to_bits()).sample(random.key.and(step))
                }
                _ => F4::ZERO,
            };
            let base = base.get();
            let amounts = amounts.broadcast();
            out.set(per_row(|row| from.lerp(to, amounts[row]) * base[row] * tint));
        }
    }
}

impl DrivenColor {
    #[inline(never)]
    fn shade(&self, xs: &[F4], rows: &Rows, shading: &Shading) {
        let amount = F4::new(self.dial.parts(rows.parameters()).to_array());
        let mut from = [const { Cell::new([F4::ZERO; 4]) }; BLOCK / 4];
        // This comes first, because `out` may be `base`.
        if let Some(color) = &self.from {
            color.shade(xs, rows, &Shading { out: &from[..shading.out.len()], ..*shading });
        }
        self.to.shade(xs, rows, shading);
        for (out, from) in shading.out.iter().zip(&mut from) {
            let [from, to] = [from.get(), out.get()];
            out.set(per_row(|row| from[row].lerp(to[row].clamp(MAGNITUDE as f32), amount).clamp(MAGNITUDE as f32)));
        }
    }
}

impl BetweenGradients {
    #[inline(never)]
    fn shade(&self, samples: &[Cell<F4>], xs: &[F4], base: &[Cell<[F4; 4]>], tint: F4, out: &[Cell<[F4; 4]>]) {
        let mut second = [const { Cell::new([F4::ZERO; 4]) }; 8];
        for (((samples, xs), base), out) in samples.chunks(8).zip(xs.chunks(8)).zip(base.chunks(8)).zip(out.chunks(8)) {
            // The second comes first, because `out` may be `base`.
            self.second.shade(xs, base, tint, &second[..xs.len().min(out.len())]);
            self.first.shade(xs, base, tint, out);
            for ((out, second), sample) in out.iter().zip(&mut second).zip(samples) {
                let first = out.get();
                let second = second.get();
                let amounts = sample.get().broadcast();
                out.set(per_row(|row| first[row].lerp(second[row], amounts[row])));
            }
        }
    }
}
