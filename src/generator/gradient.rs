//! Colour and alpha keys, merged into straight RGBA spans.

use std::cell::Cell;

use super::segments::{Segments, locate, require_rising};
use crate::json::Json;
use crate::limits;
use crate::schema::{Described, Either, Kind, Node, Rgba, Setting, Shorthand, Table, Unread, key, table};
use crate::simd::{F4, per_row};

/// Declares the tables of one of a gradient's two lists, and `$kind`, which also takes `[[value, t], …]`.
macro_rules! key_list {
    ($kind:ident, $list:ident $list_name:literal, $key:ident $key_name:literal, $value:ty = $row:expr) => {
        table! {
            /// A point of a gradient.
            struct $key = Table::named($key_name);
            keys {
                /// What it is there.
                _value: Unread<$value> = $row,
                /// Its `t`.
                _position: Unread<f64> = key("pos").default(0.0),
            }
        }

        table! {
            /// Points that are joined by straight lines.
            struct $list = Table::named($list_name);
            keys {
                /// The points, by rising `pos`. Each may be written `[value, pos]`.
                _keys: () = key("keys")
                    .of(Kind::List(&Kind::Either(&Either {
                        name: $key_name,
                        shorthands: &[Shorthand { fits: |key| key.len() == 2, kind: Kind::Tuple($key::TABLE) }],
                        otherwise: $key::KIND,
                    })))
                    .limit(limits::CURVE_KEYS)
                    .rule(|keys, at| require_rising(keys, "pos", at)),
                /// Written by three.quarks.
                _type: () = key("type"),
                /// Written by three.quarks.
                _subtype: () = key("subType"),
            }
        }

        const $kind: Kind = Kind::Either(&Either {
            name: $list_name,
            shorthands: &[Shorthand { fits: Json::is_list, kind: Kind::FirstKey($list::TABLE) }],
            otherwise: $list::KIND,
        });
    };
}

key_list!(COLOR_KEYS, ColorKeys "colour keys", ColorKey "colour key", Rgba = key("value").default_parts(&[1.0; 4]));
key_list!(ALPHA_KEYS, AlphaKeys "alpha keys", AlphaKey "alpha key", f64 = key("value").default(1.0));

table! {
    /// Straight lines between keys.
    struct KeyLists = Table::typed("Gradient");
    keys {
        /// Red, green and blue. Without keys it is white.
        color: Keys = key("color").of(COLOR_KEYS),
        /// Without keys it is opaque.
        alpha: Keys = key("alpha").of(ALPHA_KEYS),
    }
}

/// Either list of a gradient. An alpha fills all four parts.
struct Keys {
    positions: Vec<f64>,
    values: Vec<[f64; 4]>,
}

impl Setting for Keys {
    const KIND: Kind = COLOR_KEYS;

    fn compile(node: &Node) -> Keys {
        let keys = node.json.get("keys").items();
        let value = |key| node.named("keys", key).get::<Rgba>("value").0.as_dvec4().to_array();
        Keys {
            positions: keys.iter().map(|key| key.number_at("pos")).collect(),
            values: keys.iter().map(value).collect(),
        }
    }
}

impl Keys {
    /// The line that holds at `inside`, evaluated at `x`. Outside all keys it is the first key.
    #[inline(never)]
    fn along(&self, inside: f64, x: f64) -> [f64; 4] {
        let Some(index) = locate(&self.positions, inside) else {
            return self.values.first().copied().unwrap_or([1.0; 4]);
        };
        let from = self.values[index];
        let start = self.positions[index];
        match (self.values.get(index + 1), self.positions.get(index + 1)) {
            (Some(to), Some(end)) if end - start > 1e-12 => {
                std::array::from_fn(|part| from[part] + (to[part] - from[part]) * (x - start) / (end - start))
            }
            _ => from,
        }
    }
}

type Colors = [Cell<[F4; 4]>];

#[derive(Clone, Copy)]
struct Line {
    origin: F4,
    base: F4,
    slope: F4,
}

pub struct Gradient {
    segments: Segments,
    lines: Vec<Line>,
}

impl Described for Gradient {
    const TABLE: &Table = KeyLists::TABLE;
}

impl Setting for Gradient {
    const KIND: Kind = KeyLists::KIND;

    #[inline(never)]
    fn compile(node: &Node) -> Gradient {
        let KeyLists { color, alpha } = KeyLists::compile(node);
        let value = |inside, x| {
            let [r, g, b, _] = color.along(inside, x);
            [r, g, b, alpha.along(inside, x)[0]]
        };
        let cuts = [color.positions.as_slice(), &alpha.positions].concat();
        let mut lines = Vec::new();
        let segments = Segments::new(&cuts, &mut node.compiler.edges.borrow_mut(), &value, &mut |inside| {
            let origin = cuts.iter().copied().filter(|&cut| cut < inside).reduce(f64::max).unwrap_or(0.0);
            let base = value(inside, origin);
            let next = value(inside, origin + 1.0);
            lines.push(Line {
                origin: F4::splat(origin as f32),
                base: F4::new(base.map(|part| part as f32)),
                slope: F4::new(std::array::from_fn(|part| (next[part] - base[part]) as f32)),
            });
        });
        Gradient { segments, lines }
    }
}

impl Gradient {
    /// `out = base · colour(x) · tint`. `xs` must be finite.
    #[inline(never)]
    pub fn shade(&self, xs: &[F4], base: &Colors, tint: F4, out: &Colors) {
        let lines = self.lines.as_slice();
        let finder = self.segments.finder(&xs[..out.len().min(xs.len())]);
        for ((&x, base), out) in xs.iter().zip(base).zip(out) {
            let (spans, xs, base) = (finder.spans_of(x), x.broadcast(), base.get());
            out.set(per_row(
                #[inline(always)]
                |row| {
                    let line = &lines[spans[row] as usize];
                    (line.base + (xs[row] - line.origin) * line.slope) * base[row] * tint
                },
            ));
        }
    }
}
