//! Generators of a colour.

use std::cell::Cell;

use super::gradient::Gradient;
use crate::json::Json;
use crate::random::{SampleKey, Seed};
use crate::schema::{Described, Either, Kind, Node, Rgba, Setting, Shorthand, Table, key, table, variants};
use crate::simd::{F4, per_row};
use crate::store::columns::ID;
use crate::store::{Column, Rows};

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

pub enum Color {
    Constant(Rgba),
    Range(ColorRange),
    Random(RandomColor),
    Gradient(Box<Gradient>),
    BetweenGradients(Box<BetweenGradients>),
}

variants! {
    pub const COLOR_GENERATORS = "colour" for Color {
        ConstantColor => |constant| Color::Constant(constant.color),
        ColorRange => Color::Range,
        RandomColor => Color::Random,
        Gradient => |gradient| Color::Gradient(Box::new(gradient)),
        BetweenGradients => |gradients| Color::BetweenGradients(Box::new(gradients)),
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
                Color::Constant(_) | Color::Gradient(_) | Color::BetweenGradients(_) => F4::ZERO,
            };
            let base = base.get();
            let amounts = amounts.broadcast();
            out.set(per_row(|row| from.lerp(to, amounts[row]) * base[row] * tint));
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
