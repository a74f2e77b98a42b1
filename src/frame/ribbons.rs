//! One record per trail segment, with the neighbours a shader needs to join it to the next.

use glam::Affine3A;

use super::records::{PLACE_BASE, Part, Segment};
use super::transform::Transform;
use crate::effect::EmitterSpec;
use crate::emitter::Emitter;
use crate::simd::{F4, with_last};
use crate::store::columns::*;
use crate::store::{Column, Rows, Sample};

#[inline(always)]
pub fn sample_of(rows: &Rows, row: usize, [position, size]: [Column<[f32; 3]>; 2], color: Column<[f32; 4]>) -> Sample {
    let [x, y, z] = rows.cells(position)[row].get();
    let [width, ..] = rows.cells(size)[row].get();
    Sample { place: F4::new([x, y, z, width]), color: F4::new(rows.cells(color)[row].get()) }
}

pub fn count(emitter: &mut Emitter, rings: Column<u32>) -> usize {
    let rings = emitter.store.rows().cells(rings);
    rings.iter().map(|ring| emitter.trails.count_and_length(ring.get()).0.saturating_sub(1)).sum()
}

pub fn write(emitter: &mut Emitter, spec: &EmitterSpec, rings: Column<u32>, fraction: f32, out: &mut [F4]) {
    let mut out: &mut [Segment] = bytemuck::cast_slice_mut(out.as_chunks_mut::<{ Segment::VECTORS }>().0);
    let rows = emitter.store.rows();
    let factors = emitter.trails.factors;
    let mean_scale = if spec.world_space { 1.0 } else { emitter.placement.scale.abs().element_sum() / 3.0 };
    for (row, ring) in rows.cells(rings).iter().enumerate() {
        let (older, newer) = emitter.trails.history(ring.get());
        let samples = older.len() + newer.len();
        if samples < 2 {
            continue;
        }
        let (segments, rest) = out.split_at_mut(samples - 1);
        out = rest;
        link(older, newer, factors, F4::splat(rows.cells(UV_TILE)[row].get()), segments);

        let [age, life, _] = rows.cells(SCALARS)[row].get();
        if age <= life && fraction != 0.0 {
            let now = sample_of(&rows, row, [POSITION, SIZE], COLOR);
            let before = sample_of(&rows, row, [PREVIOUS_POSITION, PREVIOUS_SIZE], PREVIOUS_COLOR);
            continue_head(segments, now, before, fraction);
        }

        if !spec.world_space {
            let run = spec.anchor.and_then(|anchor| emitter.runs.drawn_matrix(rows.cells(anchor)[row].get(), fraction));
            let matrix =
                if spec.world_positions { Affine3A::IDENTITY } else { run.unwrap_or(emitter.placement.matrix) };
            // The children of a run keep their own width.
            place(segments, &matrix, if run.is_some() { 1.0 } else { mean_scale });
        }
    }
}

/// Makes a segment of each two neighbouring samples.
#[inline(always)]
fn link(older: &[Sample], newer: &[Sample], factors: Sample, tile: F4, segments: &mut [Segment]) {
    let at = |index: usize| {
        let sample = if index < older.len() { older[index] } else { newer[index - older.len()] };
        Sample { place: sample.place * factors.place, color: sample.color * factors.color }
    };
    let last = segments.len();
    let mut place = F4::splat((last + 1) as f32 * PLACE_BASE);
    let mut start = at(0);
    let mut end = at(1);
    let mut before = start.place;
    for (index, segment) in segments.iter_mut().enumerate() {
        let after = at((index + 2).min(last));
        *segment = Segment {
            before: with_last(before, tile),
            start: start.place,
            end: end.place,
            after: with_last(after.place, place),
            start_color: start.color,
            end_color: end.color,
        };
        before = start.place;
        start = end;
        end = after;
        place += F4::ONE;
    }
}

/// A particle's sample, `fraction` of a step past the latest.
pub fn continued_sample(now: Sample, before: Sample, fraction: f32) -> Sample {
    continued_from(now, now, before, fraction)
}

#[inline(always)]
fn continued_from(head: Sample, now: Sample, before: Sample, fraction: f32) -> Sample {
    let rgb_is_free = F4::new([f32::MAX, f32::MAX, f32::MAX, 0.0]);
    let ceiling = now.color.max(before.color).max(rgb_is_free);
    let moved = head.place + (now.place - before.place) * fraction;
    // A width may be negative, but one that shrinks to nothing does not come out on the other side.
    let keeps_sign = (moved * head.place).gt(F4::ZERO) | (moved * before.place).gt(F4::ZERO);
    let color = (head.color + (now.color - before.color) * fraction).max(F4::ZERO).min(ceiling);
    Sample { place: with_last(moved, moved & keeps_sign), color }
}

/// Moves the newest point on by `fraction` of the particle's latest step.
fn continue_head(segments: &mut [Segment], now: Sample, before: Sample, fraction: f32) {
    let [.., last] = segments else { return };
    let Sample { place: head, color } =
        continued_from(Sample { place: last.end, color: last.end_color }, now, before, fraction);
    last.end = head;
    last.after = with_last(head, last.after);
    last.end_color = color;
    if let [.., earlier, _] = segments {
        earlier.after = with_last(head, earlier.after);
    }
}

/// Takes local-space segments into the world.
fn place(segments: &mut [Segment], matrix: &Affine3A, width_scale: f32) {
    let transform = Transform::new(matrix);
    let widen = F4::new([1.0, 1.0, 1.0, width_scale]);
    for segment in segments {
        segment.before = transform.point(segment.before);
        segment.start = transform.point(segment.start) * widen;
        segment.end = transform.point(segment.end) * widen;
        segment.after = transform.point(segment.after);
    }
}
