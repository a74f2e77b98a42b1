//! One record per particle, continued past the latest step by the step fraction.

use std::cell::Cell;

use glam::Quat;

use super::records::{Format, Orientation, Part, Progress, RecordKind, Sprite, Stretch, vector_of};
use super::transform::Transform;
use crate::effect::{EmitterSpec, RenderMode};
use crate::emitter::Emitter;
use crate::placement::Placement;
use crate::random::SampleKey;
use crate::simd::{F4, Q4, per_row, progress_of, transpose, with_last};
use crate::store::columns::*;
use crate::store::{Rows, rows_of};

const RANDOM: SampleKey = SampleKey::named("particleRandom");

/// Four rows of a three-wide column, continued by `ahead` steps.
#[inline(always)]
fn continued(now: &Cell<[F4; 3]>, before: &Cell<[F4; 3]>, ahead: F4) -> [F4; 4] {
    let [now, before] = [rows_of(now), rows_of(before)];
    per_row(|row| now[row] + (now[row] - before[row]) * ahead)
}

/// Writes one `vec4` of each record, four records at a time.
#[inline(always)]
fn put(out: &mut [F4], stride: usize, vector: usize, groups: impl Iterator<Item = [F4; 4]>) {
    // This lets the compiler drop the checks within the loop.
    assert!(vector < stride && stride <= 8);
    for (records, values) in out.chunks_exact_mut(4 * stride).zip(groups) {
        for (row, value) in values.into_iter().enumerate() {
            records[row * stride + vector] = value;
        }
    }
}

/// Writes whole groups, so `out` needs three spare records.
pub fn write(emitter: &mut Emitter, spec: &EmitterSpec, fraction: f32, format: &Format, out: &mut [F4]) {
    let seed = emitter.seed();
    let (all, layout) = emitter.store.rows_and_layout();
    let ahead = F4::splat(fraction);
    let stride = format.stride;
    for rows in all.blocks() {
        let out = &mut out[rows.start() * stride..][..rows.group_count() * 4 * stride];
        write_sprites(&rows, ahead, out, stride);
        match spec.mode {
            RenderMode::Stretched { speed_factor, length_factor } => {
                let stretch = |velocity: F4| with_last(velocity * speed_factor, F4::splat(length_factor));
                let velocities =
                    rows.groups(VELOCITY).iter().zip(rows.groups(layout.previous_velocity.unwrap_or(VELOCITY)));
                let stretches = velocities.map(|(now, before)| continued(now, before, ahead).map(stretch));
                put(out, stride, Sprite::VECTORS + vector_of!(Stretch, velocity), stretches);
            }
            RenderMode::Mesh { quaternion, previous } => {
                let turns =
                    rows.groups(quaternion).iter().zip(rows.groups(previous)).map(|(now, before)| {
                        continue_turn(Q4::unpack(now.get()), Q4::unpack(before.get()), ahead).pack()
                    });
                put(out, stride, Sprite::VECTORS + vector_of!(Orientation, quaternion), turns);
            }
            RenderMode::Sprite | RenderMode::Trail(_) => {}
        }
        if format.has_progress {
            let progress = rows.scalar_groups().iter().zip(rows.groups(ID)).map(|(scalars, ids)| {
                transpose([
                    progress_of(scalars),
                    seed.of_particles(ids.get().to_bits()).sample(RANDOM),
                    F4::ZERO,
                    F4::ZERO,
                ])
            });
            put(out, stride, stride - Progress::VECTORS + vector_of!(Progress, progress), progress);
        }
        if spec.world_positions {
            continue;
        }
        let Some(anchor) = spec.anchor else {
            place(&mut out[..rows.len() * stride], format, &emitter.placement, true);
            continue;
        };
        let mut of_run = Placement::IDENTITY;
        for (record, run) in out.chunks_exact_mut(stride).zip(rows.cells(anchor)) {
            let matrix = emitter.runs.drawn_matrix(run.get(), fraction);
            of_run.set(matrix.unwrap_or(emitter.placement.matrix));
            place(record, format, &of_run, matrix.is_none());
        }
    }
}

/// Position, size and colour. Each has its own loop, since one loop would run out of registers.
#[inline(never)]
fn write_sprites(rows: &Rows, ahead: F4, out: &mut [F4], stride: usize) {
    let pairs = |now, before| rows.groups::<[f32; 3]>(now).iter().zip(rows.groups::<[f32; 3]>(before));
    let joined = |vectors: [F4; 4], lasts: F4| {
        let lasts = lasts.broadcast();
        per_row(|row| with_last(vectors[row], lasts[row]))
    };
    let angles = rows.groups(ROTATION).iter().zip(rows.groups(PREVIOUS_ROTATION));
    let positions = pairs(POSITION, PREVIOUS_POSITION).zip(angles).map(|((now, before), (angle, earlier))| {
        joined(continued(now, before, ahead), angle.get() + (angle.get() - earlier.get()) * ahead)
    });
    put(out, stride, vector_of!(Sprite, position), positions);
    let sizes = pairs(SIZE, PREVIOUS_SIZE)
        .zip(rows.groups(UV_TILE))
        .map(|((now, before), tile)| joined(continued(now, before, ahead).map(|size| size.max(F4::ZERO)), tile.get()));
    put(out, stride, vector_of!(Sprite, size), sizes);
    let rgb_is_free = F4::new([f32::MAX, f32::MAX, f32::MAX, 0.0]);
    let colors = rows.groups(COLOR).iter().zip(rows.groups(PREVIOUS_COLOR)).map(|(now, before)| {
        let [now, before] = [now.get(), before.get()];
        per_row(|row| {
            let ceiling = now[row].max(before[row]).max(rgb_is_free);
            (now[row] + (now[row] - before[row]) * ahead).max(F4::ZERO).min(ceiling)
        })
    });
    put(out, stride, vector_of!(Sprite, color), colors);
}

/// Goes on along the chord between two quaternions, and keeps the length of the later one.
fn continue_turn(now: Q4, before: Q4, ahead: F4) -> Q4 {
    let side = F4::ONE | ((now.v.dot(before.v) + now.w * before.w) & -0.0);
    let turned =
        Q4 { v: now.v + (now.v - before.v * side) * ahead, w: now.w + (now.w - before.w * side) * ahead }.unit();
    let length = now.length_squared().sqrt();
    Q4 { v: turned.v * length, w: turned.w * length }
}

/// Takes local-space records into the world. The children of a run keep their own size.
#[inline(never)]
fn place(records: &mut [F4], format: &Format, placement: &Placement, scales: bool) {
    let transform = Transform::new(&placement.matrix);
    let scale = if scales { F4::new(placement.scale.abs().extend(1.0).to_array()) } else { F4::ONE };
    for record in records.chunks_exact_mut(format.stride) {
        let (sprite, rest) = Sprite::split_mut(record);
        sprite.position = transform.point(sprite.position);
        sprite.size = sprite.size * scale;
        match format.kind {
            RecordKind::Stretched => {
                let (Stretch { velocity }, _) = Stretch::split_mut(rest);
                *velocity = transform.direction(*velocity);
            }
            RecordKind::Mesh => {
                let (Orientation { quaternion }, _) = Orientation::split_mut(rest);
                *quaternion = F4::new((placement.rotation * Quat::from_array(quaternion.to_array())).to_array());
            }
            RecordKind::Sprite | RecordKind::Trail => {}
        }
    }
}
