//! One record per trail segment, with the neighbours a shader needs to join it to the next.

use super::sprites::Transform;
use crate::effect::EmitterSpec;
use crate::emitter::{Emitter, Sample};
use crate::simd::{F4, with_last};
use crate::store::Column;
use crate::store::columns::*;

pub const STRIDE: usize = 6;
/// A segment's place is `number + samples · PLACE_BASE`, which an `f32` holds exactly.
const PLACE_BASE: f32 = 4096.0;

pub fn count(emitter: &Emitter, rings: Column<u32>) -> usize {
    emitter.store.column(rings).iter().map(|&ring| emitter.trails.count_and_length(ring).0.saturating_sub(1)).sum()
}

pub fn write(
    emitter: &mut Emitter,
    spec: &EmitterSpec,
    rings: Column<u32>,
    fraction: f32,
    out: &mut [F4],
    stride: usize,
) {
    if stride != STRIDE {
        return;
    }
    let mut out = out.as_chunks_mut::<STRIDE>().0;
    let rows = emitter.store.rows();
    let mean_scale = if spec.world_space { 1.0 } else { emitter.placement.scale.abs().element_sum() / 3.0 };
    for (row, ring) in rows.cells(rings).iter().enumerate() {
        let (older, newer) = emitter.trails.history(ring.get());
        let samples = older.len() + newer.len();
        if samples < 2 {
            continue;
        }
        let segments;
        (segments, out) = out.split_at_mut(samples - 1);
        let tile = F4::splat(rows.cells(UV_TILE)[row].get());
        link(older, newer, tile, segments);

        let [age, life, _] = rows.cells(SCALARS)[row].get();
        if age <= life && fraction != 0.0 {
            let sample = |position: Column<[f32; 3]>, size: Column<[f32; 3]>, color: Column<[f32; 4]>| {
                let [x, y, z] = rows.cells(position)[row].get();
                [F4::new([x, y, z, rows.cells(size)[row].get()[0]]), F4::new(rows.cells(color)[row].get())]
            };
            continue_head(
                segments,
                sample(POSITION, SIZE, COLOR),
                sample(PREVIOUS_POSITION, PREVIOUS_SIZE, PREVIOUS_COLOR),
                fraction,
            );
        }

        let run = spec.anchor.and_then(|anchor| emitter.runs.drawn_matrix(rows.cells(anchor)[row].get(), fraction));
        if !spec.world_space {
            let matrix =
                if spec.world_positions { glam::Affine3A::IDENTITY } else { run.unwrap_or(emitter.placement.matrix) };
            let (transform, widen) =
                (Transform::new(&matrix), F4::new([1.0, 1.0, 1.0, run.map_or(mean_scale, |_| 1.0)]));
            for [before, start, end, after, ..] in segments {
                (*before, *after) = (transform.point(*before), transform.point(*after));
                (*start, *end) = (transform.point(*start) * widen, transform.point(*end) * widen);
            }
        }
    }
}

/// At either end of the trail, the missing neighbour is the end itself.
#[inline(always)]
fn link(older: &[Sample], newer: &[Sample], tile: F4, segments: &mut [[F4; STRIDE]]) {
    let at = |index: usize| if index < older.len() { older[index] } else { newer[index - older.len()] };
    let last = segments.len();
    let mut place = F4::splat((last + 1) as f32 * PLACE_BASE);
    let (mut before, mut start, mut end) = (at(0)[0], at(0), at(1));
    for (index, segment) in segments.iter_mut().enumerate() {
        let after = at((index + 2).min(last));
        *segment = [with_last(before, tile), start[0], end[0], with_last(after[0], place), start[1], end[1]];
        (before, start, end) = (start[0], end, after);
        place += F4::ONE;
    }
}

fn continue_head(segments: &mut [[F4; STRIDE]], now: Sample, before: Sample, fraction: f32) {
    let [.., last] = segments else { return };
    let floor = F4::new([f32::MIN, f32::MIN, f32::MIN, 0.0]);
    let head = (last[2] + (now[0] - before[0]) * fraction).max(floor);
    let ceiling = now[1].max(before[1]).max(-floor);
    last[5] = (last[5] + (now[1] - before[1]) * fraction).max(F4::ZERO).min(ceiling);
    (last[2], last[3]) = (head, with_last(head, last[3]));
    if let [.., earlier, _] = segments {
        earlier[3] = with_last(head, earlier[3]);
    }
}
