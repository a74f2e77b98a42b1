//! Colour and alpha keys, merged into straight RGBA spans.

use std::cell::Cell;

use super::segments::{CHUNK, Segments, locate};
use crate::limits;
use crate::reader::{Fields, Json};
use crate::simd::F4;
use crate::store::split_rows;

#[derive(Default)]
struct Keys {
    positions: Vec<f64>,
    values: Vec<[f64; 4]>,
}

impl Keys {
    /// Reads `{ keys: [{ pos, value }] }`, or the short form `[[value, pos], …]`.
    fn read<'a>(gradient: &mut Fields<'a>, key: &'a str) -> Keys {
        let expanded = expand_pairs(gradient.take(key));
        let mut fields = gradient.open_as(key, expanded.as_ref().unwrap_or(gradient.json.get(key)));
        fields.take("type");
        fields.take("subType");
        let mut keys = Keys::default();
        fields.each("keys", limits::CURVE_KEYS, &mut |entry| {
            let position = entry.number("pos", 0.0);
            if entry.is_code() && keys.positions.last().is_some_and(|&last| position < last) {
                entry.fail("pos", "list the keys in rising order");
            }
            keys.positions.push(position);
            keys.values.push(match key {
                "alpha" => [entry.number("value", 1.0); 4],
                _ => entry.color("value").as_dvec4().to_array(),
            });
            true
        });
        gradient.close(key, fields);
        keys
    }

    /// The line that holds at `inside`, evaluated at `x`. Outside all keys it is the first key.
    fn along(&self, inside: f64, x: f64) -> [f64; 4] {
        let Some(index) = locate(&self.positions, inside) else {
            return self.values.first().copied().unwrap_or([1.0; 4]);
        };
        let (from, start) = (self.values[index], self.positions[index]);
        match (self.values.get(index + 1), self.positions.get(index + 1)) {
            (Some(to), Some(end)) if end - start > 1e-12 => {
                std::array::from_fn(|part| from[part] + (to[part] - from[part]) * (x - start) / (end - start))
            }
            _ => from,
        }
    }
}

fn expand_pairs(json: &Json) -> Option<Json> {
    let Json::List(pairs) = json else { return None };
    let key = |pair: &Json| match pair.items() {
        [value, position] => Json::object([("pos", position.clone()), ("value", value.clone())]),
        _ => pair.clone(),
    };
    Some(Json::object([("keys", Json::List(pairs.iter().map(key).collect()))]))
}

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

impl Gradient {
    pub fn read(fields: &mut Fields) -> Gradient {
        let (color, alpha) = (Keys::read(fields, "color"), Keys::read(fields, "alpha"));
        let value = |inside, x| {
            let [r, g, b, _] = color.along(inside, x);
            [r, g, b, alpha.along(inside, x)[0]]
        };
        let cuts = [color.positions.as_slice(), &alpha.positions].concat();
        let mut lines = Vec::new();
        let segments = Segments::new(&cuts, &mut fields.reading.edges.borrow_mut(), &value, &mut |inside| {
            let origin = cuts.iter().copied().filter(|&cut| cut < inside).reduce(f64::max).unwrap_or(0.0);
            let (base, next) = (value(inside, origin), value(inside, origin + 1.0));
            lines.push(Line {
                origin: F4::splat(origin as f32),
                base: F4::new(base.map(|part| part as f32)),
                slope: F4::new(std::array::from_fn(|part| (next[part] - base[part]) as f32)),
            });
        });
        Gradient { segments, lines }
    }

    /// `out = base · colour(x) · tint`. What `out` held goes to `saved`. `xs` must be finite.
    #[inline(never)]
    pub fn shade(&self, xs: &[F4], base: &[Cell<[F4; 4]>], tint: F4, [out, saved]: [&[Cell<[F4; 4]>]; 2]) {
        let lines = self.lines.as_slice();
        for (chunk, xs) in xs[..out.len().min(xs.len())].chunks(CHUNK).enumerate() {
            let spans = self.segments.spans_of(xs);
            let (xs, spans): (&[[f32; 4]], &[[u32; 4]]) = (bytemuck::cast_slice(xs), bytemuck::cast_slice(&spans));
            let [base, out, saved] = [base, out, saved].map(|groups| &split_rows(groups)[chunk * CHUNK..][..xs.len()]);
            for (group, spans) in spans[..xs.len()].iter().enumerate() {
                for row in 0..4 {
                    let line = &lines[spans[row] as usize];
                    let color = line.base + (F4::splat(xs[group][row]) - line.origin) * line.slope;
                    let color = color * base[group][row].get() * tint;
                    saved[group][row].set(out[group][row].get());
                    out[group][row].set(color);
                }
            }
        }
    }
}
