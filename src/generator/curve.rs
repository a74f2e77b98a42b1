//! A piecewise cubic Bézier: 0 outside its pieces.

use super::segments::{CHUNK, Segments, end_of, locate};
use crate::limits;
use crate::reader::{Fields, Range};
use crate::simd::{F4, transpose};

pub struct Curve {
    starts: Vec<f64>,
    /// Per piece, the cubic in powers of `k`. A flat piece is then exactly its value.
    cubics: Vec<[f64; 4]>,
    segments: Segments,
    /// Per span: the cubic, then `[start, 1 / width, 0, 0]`.
    spans: Vec<[F4; 2]>,
    /// The lowest and highest control point.
    pub hull: Range,
}

fn piece_at(starts: &[f64], cubics: &[[f64; 4]], inside: f64) -> ([f64; 4], f64, f64) {
    locate(starts, inside).map_or(([0.0; 4], 0.0, 0.0), |piece| {
        let width = end_of(starts, piece) - starts[piece];
        (cubics[piece], starts[piece], if width > 1e-30 { 1.0 / width } else { 0.0 })
    })
}

fn evaluate(([c0, c1, c2, c3], start, scale): ([f64; 4], f64, f64), x: f64) -> f64 {
    let k = if scale == 0.0 { 0.0 } else { (x - start) * scale };
    c0 + k * (c1 + k * (c2 + k * c3))
}

impl Curve {
    pub fn read(fields: &mut Fields) -> Curve {
        let (mut starts, mut cubics, mut hull) = (Vec::new(), Vec::new(), Range(0.0, 0.0));
        fields.each("functions", limits::CURVE_KEYS, &mut |piece| {
            let start = piece.number("start", 0.0);
            if piece.is_code() && starts.last().is_some_and(|&last| start < last) {
                piece.fail("start", "list the pieces in rising order");
            }
            let mut points = piece.open("function");
            let [p0, p1, p2, p3] = ["p0", "p1", "p2", "p3"].map(|key| points.number(key, 0.0));
            piece.close("function", points);
            hull = Range(hull.0.min(p0).min(p1).min(p2).min(p3), hull.1.max(p0).max(p1).max(p2).max(p3));
            starts.push(start);
            cubics.push([p0, 3.0 * (p1 - p0), 3.0 * ((p2 - p1) - (p1 - p0)), (p3 - p0) + 3.0 * (p1 - p2)]);
            true
        });
        if starts.is_empty() && fields.is_code() {
            fields.fail("functions", "give at least one { start, function: { p0, p1, p2, p3 } }");
        }
        let mut spans = Vec::new();
        let value = |inside, x| [evaluate(piece_at(&starts, &cubics, inside), x), 0.0, 0.0, 0.0];
        let segments = Segments::new(&starts, &mut fields.reading.edges.borrow_mut(), &value, &mut |inside| {
            let (cubic, start, scale) = piece_at(&starts, &cubics, inside);
            spans.push([F4::new(cubic.map(|term| term as f32)), F4::new([start as f32, scale as f32, 0.0, 0.0])]);
        });
        Curve { starts, cubics, segments, spans, hull }
    }

    pub fn at(&self, x: f64) -> f64 {
        if x.is_nan() { 0.0 } else { evaluate(piece_at(&self.starts, &self.cubics, x), x) }
    }

    #[inline(always)]
    pub fn fill(&self, xs: &[F4], out: &mut [F4]) {
        if let ([0.0], [_, [cubic, _], _]) = (self.starts.as_slice(), self.spans.as_slice()) {
            let [c0, c1, c2, c3] = cubic.broadcast();
            for (&k, out) in xs.iter().zip(out) {
                *out = (c0 + k * (c1 + k * (c2 + k * c3))) & k.ge(F4::ZERO) & k.le(F4::ONE);
            }
            return;
        }
        for (xs, out) in xs.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            for ((&x, out), spans) in xs.iter().zip(out).zip(&self.segments.spans_of(xs)) {
                let [a, b, c, d] = spans.as_array().map(|span| &self.spans[span as usize]);
                let [c0, c1, c2, c3] = transpose([a[0], b[0], c[0], d[0]]);
                let [start, scale, ..] = transpose([a[1], b[1], c[1], d[1]]);
                let k = ((x - start) * scale).saturate(F4::ONE);
                *out = c0 + k * (c1 + k * (c2 + k * c3));
            }
        }
    }
}
