//! Cuts the parameter axis into spans with one formula each, so that a kernel counts thresholds and never searches.

use crate::json::Json;
use crate::schema::Cursor;
use crate::simd::{F4, U4};

/// The piece that holds `x`, where piece `i` spans from `starts[i]` to the next start (the last: to 1).
///
/// This halves the list even when it is unsorted, because that decides how three.quarks plays such a curve.
pub fn locate(starts: &[f64], x: f64) -> Option<usize> {
    let mut candidates = 0..starts.len();
    while candidates.len() > 2 {
        let middle = (candidates.start + candidates.end - 1) / 2;
        if x < starts[middle] {
            candidates.end = middle;
        } else if x > end_of(starts, middle) {
            candidates.start = middle + 1;
        } else {
            return Some(middle);
        }
    }
    candidates.find(|&piece| starts[piece] <= x && x <= end_of(starts, piece))
}

pub fn end_of(starts: &[f64], piece: usize) -> f64 {
    starts.get(piece + 1).copied().unwrap_or(1.0)
}

/// Inserts `value` into an ascending list that holds each value once.
pub fn insert_sorted(list: &mut Vec<f64>, value: f64) {
    let index = list.partition_point(|&other| other < value);
    if list.get(index) != Some(&value) {
        list.insert(index, value);
    }
}

/// The rule of a list whose items must rise in `key`.
#[inline(never)]
pub fn require_rising(list: &Json, key: &str, at: &Cursor) {
    let items = list.items();
    let falls = |&index: &usize| items[index].number_at(key) < items[index - 1].number_at(key);
    if let Some(index) = (1..items.len()).find(falls).filter(|_| at.is_written()) {
        at.index(index).fail_key(&items[index], key, "list them in rising order");
    }
}

/// Span `i` begins at `thresholds[i - 1]`; span 0 has no beginning.
pub struct Segments {
    thresholds: Vec<f32>,
    within_unit: std::ops::Range<usize>,
}

impl Segments {
    /// `add_span(inside)` is called once per span with a point inside it. `value(inside, x)` is that span's formula
    /// at `x`, and must be the exact value at `x` when both are equal. `edges` gains each point where it jumps.
    pub fn new(
        starts: &[f64],
        edges: &mut Vec<f64>,
        value: &dyn Fn(f64, f64) -> [f64; 4],
        add_span: &mut dyn FnMut(f64),
    ) -> Segments {
        let mut cuts = vec![1.0];
        starts.iter().for_each(|&start| insert_sorted(&mut cuts, start));
        let mut segments = Segments { thresholds: Vec::new(), within_unit: 0..0 };
        let mut before = f64::MIN;
        add_span(before);
        for (index, &cut) in cuts.iter().enumerate() {
            let after = cuts.get(index + 1).map_or(f64::MAX, |next| (cut + next) / 2.0);
            let near = |a: [f64; 4], b: [f64; 4]| (0..4).all(|part| (a[part] - b[part]).abs() <= 1e-6);
            let jumps = !near(value(before, cut), value(after, cut));
            let stays_before = jumps && cut != 0.0 && near(value(before, cut), value(cut, cut));
            segments.thresholds.push(if stays_before || cut == 1.0 { (cut as f32).next_up() } else { cut as f32 });
            if jumps && cut > 0.0 && cut < 1.0 {
                insert_sorted(edges, cut);
            }
            add_span(after);
            before = after;
        }
        let passed_at = |x: f32| segments.thresholds.iter().filter(|&&threshold| threshold <= x).count();
        segments.within_unit = passed_at(0.0)..passed_at(1.0);
        segments
    }

    /// Readies the search for the spans of `xs`.
    #[inline(never)]
    pub fn finder(&self, xs: &[F4]) -> SpanFinder<'_> {
        // The thresholds at or below 0 and above 1 rarely matter.
        let (low, high) = xs.iter().fold((F4::ZERO, F4::ONE), |(low, high), &x| (low.min(x), high.max(x)));
        let is_inside = (low.ge(F4::ZERO) & high.le(F4::ONE)).bits() == 15;
        let range = if is_inside { self.within_unit.clone() } else { 0..self.thresholds.len() };
        SpanFinder { passed: range.start as u32, thresholds: &self.thresholds[range] }
    }
}

#[derive(Clone, Copy)]
pub struct SpanFinder<'a> {
    passed: u32,
    thresholds: &'a [f32],
}

impl SpanFinder<'_> {
    #[inline(always)]
    pub fn spans_of(self, x: F4) -> [u32; 4] {
        let count = |spans: U4, &threshold: &f32| spans - x.ge(F4::splat(threshold)).to_bits();
        self.thresholds.iter().fold(U4::splat(self.passed), count).to_array()
    }
}
