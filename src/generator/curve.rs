//! A piecewise cubic Bézier: 0 outside its pieces.

use super::segments::{Segments, end_of, locate, require_rising};
use crate::json::Json;
use crate::limits;
use crate::schema::{Cursor, Described, Kind, Node, Setting, Table, key, table};
use crate::simd::{F4, per_row, transpose};

table! {
    /// The control values of one cubic piece.
    struct Bezier = Table::named("Bezier");
    keys {
        /// The value at its start.
        p0: f64 = key("p0").default(0.0),
        /// The first handle.
        p1: f64 = key("p1").default(0.0),
        /// The second handle.
        p2: f64 = key("p2").default(0.0),
        /// The value at its end.
        p3: f64 = key("p3").default(0.0),
    }
}

table! {
    /// A part of a curve.
    struct Piece = Table::named("curve piece");
    keys {
        /// The `t` at which it begins. It ends where the next begins, or at 1.
        start: f64 = key("start").default(0.0),
        /// Its shape.
        bezier: Bezier = key("function"),
    }
}

table! {
    /// A curve of cubic pieces, and 0 outside them.
    struct Pieces = Table::typed("PiecewiseBezier");
    keys {
        /// The pieces, by rising `start`.
        list: Vec<Piece> = key("functions").limit(limits::CURVE_KEYS).rule(check_pieces),
    }
}

fn check_pieces(pieces: &mut Json, at: &Cursor) {
    require_rising(pieces, "start", at);
    if pieces.len() == 0 && at.is_written() {
        at.fail(pieces, "give at least one { start, function: { p0, p1, p2, p3 } }");
    }
}

/// A piece in powers of `k = (x - start) · scale`. A flat one is then exactly its value.
#[derive(Clone, Copy, Default)]
struct Cubic {
    terms: [f64; 4],
    start: f64,
    scale: f64,
}

impl Cubic {
    fn at(&self, x: f64) -> f64 {
        let [c0, c1, c2, c3] = self.terms;
        let k = if self.scale == 0.0 { 0.0 } else { (x - self.start) * self.scale };
        c0 + k * (c1 + k * (c2 + k * c3))
    }
}

/// A [`Cubic`] as the kernel loads it.
#[derive(Clone, Copy)]
struct CubicLanes {
    terms: F4,
    start_and_scale: F4,
}

pub struct Curve {
    starts: Vec<f64>,
    cubics: Vec<Cubic>,
    segments: Segments,
    spans: Vec<CubicLanes>,
    /// The highest control point, or 0.
    pub ceiling: f64,
}

#[inline(never)]
fn cubic_at(starts: &[f64], cubics: &[Cubic], inside: f64) -> Cubic {
    locate(starts, inside).map_or_else(Cubic::default, |piece| cubics[piece])
}

impl Described for Curve {
    const TABLE: &Table = Pieces::TABLE;
}

impl Setting for Curve {
    const KIND: Kind = Pieces::KIND;

    #[inline(never)]
    fn compile(node: &Node) -> Curve {
        let pieces = Pieces::compile(node).list;
        let starts: Vec<f64> = pieces.iter().map(|piece| piece.start).collect();
        let mut cubics = Vec::new();
        let mut ceiling = 0.0f64;
        for (index, &Piece { start, bezier: Bezier { p0, p1, p2, p3 } }) in pieces.iter().enumerate() {
            let width = end_of(&starts, index) - start;
            let terms = [p0, 3.0 * (p1 - p0), 3.0 * ((p2 - p1) - (p1 - p0)), (p3 - p0) + 3.0 * (p1 - p2)];
            cubics.push(Cubic { terms, start, scale: if width > 1e-30 { 1.0 / width } else { 0.0 } });
            ceiling = ceiling.max(p0).max(p1).max(p2).max(p3);
        }
        let mut spans = Vec::new();
        let value = |inside, x| [cubic_at(&starts, &cubics, inside).at(x), 0.0, 0.0, 0.0];
        let segments = Segments::new(&starts, &mut node.compiler.edges.borrow_mut(), &value, &mut |inside| {
            let Cubic { terms, start, scale } = cubic_at(&starts, &cubics, inside);
            spans.push(CubicLanes {
                terms: F4::new(terms.map(|term| term as f32)),
                start_and_scale: F4::new([start as f32, scale as f32, 0.0, 0.0]),
            });
        });
        Curve { starts, cubics, segments, spans, ceiling }
    }
}

impl Curve {
    #[inline(never)]
    pub fn at(&self, x: f64) -> f64 {
        if x.is_nan() { 0.0 } else { cubic_at(&self.starts, &self.cubics, x).at(x) }
    }

    #[inline(never)]
    pub fn fill(&self, xs: &[F4], out: &mut [F4]) {
        if let ([0.0], [_before, only, _after]) = (self.starts.as_slice(), self.spans.as_slice()) {
            let [c0, c1, c2, c3] = only.terms.broadcast();
            for (&k, out) in xs.iter().zip(out) {
                *out = (c0 + k * (c1 + k * (c2 + k * c3))) & k.ge(F4::ZERO) & k.le(F4::ONE);
            }
            return;
        }
        let finder = self.segments.finder(&xs[..out.len().min(xs.len())]);
        let lanes = self.spans.as_slice();
        for (&x, out) in xs.iter().zip(out) {
            let spans = finder.spans_of(x);
            let cubics = per_row(|row| &lanes[spans[row] as usize]);
            let [c0, c1, c2, c3] = transpose(per_row(|row| cubics[row].terms));
            let [start, scale, ..] = transpose(per_row(|row| cubics[row].start_and_scale));
            let k = ((x - start) * scale).saturate(F4::ONE);
            *out = c0 + k * (c1 + k * (c2 + k * c3));
        }
    }
}
