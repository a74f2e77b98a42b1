//! One record per particle, continued past the latest step by the step fraction.

use std::cell::Cell;

use glam::Affine3A;

use crate::effect::{EmitterSpec, RenderMode};
use crate::emitter::{Emitter, Placement};
use crate::random::hashed_lanes;
use crate::simd::{F4, Q4, progress_of, transpose, with_last};
use crate::store::columns::*;
use crate::store::{Rows, rows_of};

/// Four rows of a three-wide column, continued by `ahead` steps.
#[inline(always)]
fn continued(now: &Cell<[F4; 3]>, before: &Cell<[F4; 3]>, ahead: F4) -> [F4; 4] {
    let (now, before) = (rows_of(now), rows_of(before));
    [0, 1, 2, 3].map(|row| now[row] + (now[row] - before[row]) * ahead)
}

/// Writes whole groups, so `out` needs three spare records.
pub fn write(emitter: &mut Emitter, spec: &EmitterSpec, fraction: f32, out: &mut [F4], stride: usize) {
    let (all, layout) = emitter.store.rows_and_layout();
    let ahead = F4::splat(fraction);
    for rows in all.blocks() {
        let out = &mut out[rows.start() * stride..][..rows.group_count() * 4 * stride];
        write_common(&rows, ahead, out, stride);
        let mut put = |place: usize, group: usize, values: [F4; 4]| {
            for (row, value) in values.into_iter().enumerate() {
                out[(group * 4 + row) * stride + place] = value;
            }
        };
        match spec.mode {
            RenderMode::Stretched { speed_factor, length_factor } => {
                let before = rows.groups(layout.previous_velocity.unwrap_or(VELOCITY));
                for (group, (now, before)) in rows.groups(VELOCITY).iter().zip(before).enumerate() {
                    put(
                        3,
                        group,
                        continued(now, before, ahead)
                            .map(|velocity| with_last(velocity * speed_factor, F4::splat(length_factor))),
                    );
                }
            }
            RenderMode::Mesh { quaternion, previous } => {
                for (group, (now, before)) in rows.groups(quaternion).iter().zip(rows.groups(previous)).enumerate() {
                    put(3, group, continue_turn(Q4::unpack(now.get()), Q4::unpack(before.get()), ahead).pack());
                }
            }
            _ => {}
        }
        if stride > super::base_stride(spec) {
            for (group, (scalars, ids)) in rows.scalar_groups().iter().zip(rows.groups(ID)).enumerate() {
                put(
                    stride - 1,
                    group,
                    transpose([progress_of(scalars), hashed_lanes(ids.get().to_bits(), 0), F4::ZERO, F4::ZERO]),
                );
            }
        }
        if spec.world_positions {
            continue;
        }
        let Some(anchor) = spec.anchor else {
            place(&mut out[..rows.len() * stride], stride, spec, &emitter.placement, true);
            continue;
        };
        let mut of_run = Placement::IDENTITY;
        for (record, run) in out.chunks_exact_mut(stride).zip(rows.cells(anchor)) {
            let matrix = emitter.runs.drawn_matrix(run.get(), fraction);
            of_run.set(matrix.unwrap_or(emitter.placement.matrix));
            place(record, stride, spec, &of_run, matrix.is_none());
        }
    }
}

/// Position, size and colour. Each has its own loop, since one loop would run out of registers.
#[inline(never)]
fn write_common(rows: &Rows, ahead: F4, out: &mut [F4], stride: usize) {
    #[inline(always)]
    fn put(out: &mut [F4], stride: usize, place: usize, groups: impl Iterator<Item = [F4; 4]>) {
        assert!(place < stride && stride <= 8);
        for (records, values) in out.chunks_exact_mut(4 * stride).zip(groups) {
            for (row, value) in values.into_iter().enumerate() {
                records[row * stride + place] = value;
            }
        }
    }
    let pairs = |now, before| rows.groups::<[f32; 3]>(now).iter().zip(rows.groups::<[f32; 3]>(before));
    let joined = |vectors: [F4; 4], lasts: F4| {
        let lasts = lasts.broadcast();
        [0, 1, 2, 3].map(|row| with_last(vectors[row], lasts[row]))
    };
    let angles = rows.groups(ROTATION).iter().zip(rows.groups(PREVIOUS_ROTATION));
    let places = pairs(POSITION, PREVIOUS_POSITION).zip(angles).map(|((now, before), (angle, earlier))| {
        joined(continued(now, before, ahead), angle.get() + (angle.get() - earlier.get()) * ahead)
    });
    put(out, stride, 0, places);
    let sizes = pairs(SIZE, PREVIOUS_SIZE).zip(rows.groups(UV_TILE));
    put(
        out,
        stride,
        1,
        sizes.map(|((now, before), tile)| {
            joined(continued(now, before, ahead).map(|size| size.max(F4::ZERO)), tile.get())
        }),
    );
    let rgb_is_free = F4::new([f32::MAX, f32::MAX, f32::MAX, 0.0]);
    let colors = rows.groups(COLOR).iter().zip(rows.groups(PREVIOUS_COLOR)).map(|(now, before)| {
        let (now, before) = (now.get(), before.get());
        [0, 1, 2, 3].map(|row| {
            let ceiling = now[row].max(before[row]).max(rgb_is_free);
            (now[row] + (now[row] - before[row]) * ahead).max(F4::ZERO).min(ceiling)
        })
    });
    put(out, stride, 2, colors);
}

/// Goes on along the chord between two quaternions, and keeps the length of the later one.
fn continue_turn(now: Q4, before: Q4, ahead: F4) -> Q4 {
    let side = F4::ONE | ((now.v.dot(before.v) + now.w * before.w) & -0.0);
    let turned =
        Q4 { v: now.v + (now.v - before.v * side) * ahead, w: now.w + (now.w - before.w * side) * ahead }.unit();
    let length = now.length_squared().sqrt();
    Q4 { v: turned.v * length, w: turned.w * length }
}

/// An affine matrix that leaves the fourth number of a `vec4` alone.
pub struct Transform([F4; 4]);

impl Transform {
    #[inline(always)]
    pub fn new(matrix: &Affine3A) -> Transform {
        Transform(matrix.to_cols_array_2d().map(|[x, y, z]| F4::new([x, y, z, 0.0])))
    }

    #[inline(always)]
    pub fn direction(&self, vector: F4) -> F4 {
        let [x, y, z, _] = vector.broadcast();
        with_last(self.0[0] * x + self.0[1] * y + self.0[2] * z, vector)
    }

    #[inline(always)]
    pub fn point(&self, point: F4) -> F4 {
        self.direction(point) + self.0[3]
    }
}

/// Takes local-space records into the world. The children of a run keep their own size.
#[inline(never)]
fn place(records: &mut [F4], stride: usize, spec: &EmitterSpec, placement: &Placement, scales: bool) {
    let transform = Transform::new(&placement.matrix);
    let scale = if scales { F4::new(placement.scale.abs().extend(1.0).to_array()) } else { F4::ONE };
    for record in records.chunks_exact_mut(stride) {
        record[0] = transform.point(record[0]);
        record[1] = record[1] * scale;
        match spec.mode {
            RenderMode::Stretched { .. } => record[3] = transform.direction(record[3]),
            RenderMode::Mesh { .. } => {
                record[3] = F4::new((placement.rotation * glam::Quat::from_array(record[3].to_array())).to_array());
            }
            _ => {}
        }
    }
}
