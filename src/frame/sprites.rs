//! One record per particle, continued past the latest step by the step fraction.

use std::cell::Cell;

use glam::Affine3A;

use crate::effect::{EmitterSpec, RenderMode};
use crate::emitter::{Emitter, Placement};
use crate::random::hashed_lanes;
use crate::simd::{F4, Q4, shuffle, transpose};
use crate::store::columns::*;
use crate::store::{Rows, progress_of};

#[inline(always)]
fn continued<const N: usize>(now: &Cell<[F4; N]>, before: &Cell<[F4; N]>, fraction: F4) -> [F4; N] {
    let (now, before) = (now.get(), before.get());
    std::array::from_fn(|part| now[part] + (now[part] - before[part]) * fraction)
}

/// Four rows of a three-wide column, each with its lane of `last` as the fourth number.
#[inline(always)]
fn with_last([a, b, c]: [F4; 3], last: F4) -> [F4; 4] {
    [
        shuffle::<0, 1, 2, 4>(a, last),
        shuffle::<0, 1, 2, 5>(shuffle::<3, 4, 5, 6>(a, b), last),
        shuffle::<0, 1, 2, 6>(shuffle::<2, 3, 4, 5>(b, c), last),
        shuffle::<1, 2, 3, 7>(c, last),
    ]
}

/// Writes whole groups, so `out` needs three spare records.
pub fn write(emitter: &mut Emitter, spec: &EmitterSpec, fraction: f32, out: &mut [F4], stride: usize) {
    let (all, layout) = emitter.store.rows_and_layout();
    let ahead = F4::splat(fraction);
    for rows in all.blocks() {
        let out = &mut out[rows.start() * stride..][..rows.group_count() * 4 * stride];
        match stride {
            3 => write_common::<3>(&rows, ahead, out),
            4 => write_common::<4>(&rows, ahead, out),
            _ => write_common::<5>(&rows, ahead, out),
        }
        let mut put = |place: usize, group: usize, values: [F4; 4]| {
            for (row, value) in values.into_iter().enumerate() {
                out[(group * 4 + row) * stride + place] = value;
            }
        };
        match spec.mode {
            RenderMode::Stretched { speed_factor, length_factor } => {
                let before = rows.groups(layout.previous_velocity.unwrap_or(VELOCITY));
                for (group, (now, before)) in rows.groups(VELOCITY).iter().zip(before).enumerate() {
                    let velocity = continued(now, before, ahead).map(|lanes| lanes * speed_factor);
                    put(3, group, with_last(velocity, F4::splat(length_factor)));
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
            for (group, (scalars, ids)) in rows.groups(SCALARS).iter().zip(rows.groups(ID)).enumerate() {
                put(
                    stride - 1,
                    group,
                    transpose([progress_of(scalars.get()), hashed_lanes(ids.get().to_bits(), 0), F4::ZERO, F4::ZERO]),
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

#[inline(never)]
fn write_common<const STRIDE: usize>(rows: &Rows, ahead: F4, out: &mut [F4]) {
    let out = out.as_chunks_mut::<STRIDE>().0.as_chunks_mut::<4>().0;
    let count = out.len().min(rows.group_count());
    let [position, previous_position, size, previous_size] =
        [POSITION, PREVIOUS_POSITION, SIZE, PREVIOUS_SIZE].map(|column| &rows.groups(column)[..count]);
    let [color, previous_color] = [COLOR, PREVIOUS_COLOR].map(|column| &rows.groups(column)[..count]);
    let [angle, previous_angle, tile] =
        [ROTATION, PREVIOUS_ROTATION, UV_TILE].map(|column| &rows.groups(column)[..count]);
    let rgb_is_free = F4::new([f32::MAX, f32::MAX, f32::MAX, 0.0]);
    for (group, records) in out[..count].iter_mut().enumerate() {
        let turned = angle[group].get() + (angle[group].get() - previous_angle[group].get()) * ahead;
        let places = with_last(continued(&position[group], &previous_position[group], ahead), turned);
        let sizes = continued(&size[group], &previous_size[group], ahead).map(|lanes| lanes.max(F4::ZERO));
        let sizes = with_last(sizes, tile[group].get());
        let (now, before) = (color[group].get(), previous_color[group].get());
        for (row, record) in records.iter_mut().enumerate() {
            let ceiling = now[row].max(before[row]).max(rgb_is_free);
            record[0] = places[row];
            record[1] = sizes[row];
            record[2] = (now[row] + (now[row] - before[row]) * ahead).max(F4::ZERO).min(ceiling);
        }
    }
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
        shuffle::<0, 1, 2, 7>(self.0[0] * x + self.0[1] * y + self.0[2] * z, vector)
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
