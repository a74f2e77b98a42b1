//! One record per particle, continued past the latest step by the step fraction.

use std::cell::Cell;

use glam::{Quat, Vec2, Vec3};

use super::look::LookLanes;
use super::records::{Format, Orientation, Part, RecordKind, Sprite, Stretch, vector_of};
use super::stance;
use super::transform::Transform;
use crate::effect::{Alignment, EmitterSpec, RenderMode};
use crate::emitter::{Controls, Emitter, Ids};
use crate::placement::{HALF_TURN_ABOUT_X, Placement};
use crate::simd::{F4, Q4, per_row, with_last};
use crate::store::columns::*;
use crate::store::{BLOCK, ColumnSet, MaybeIndex, Rows, Runs, Triples};

/// One emitter of one play, as a frame draws it.
pub struct Subject<'a> {
    pub emitter: &'a mut Emitter,
    pub spec: &'a EmitterSpec,
    pub controls: &'a Controls,
    /// Of a step, past the latest.
    pub fraction: f32,
    /// The play's time, in steps.
    pub steps: f64,
}

/// Each row's size and colour, and what they are still to be multiplied by.
struct Look<'a> {
    sizes: Triples<'a>,
    colors: &'a [Cell<[F4; 4]>],
    size_scale: F4,
    tint: F4,
}

/// Writes one `vec4` of each record, four records at a time.
#[inline(always)]
fn put(out: &mut [F4], stride: usize, vector: usize, groups: impl Iterator<Item = [F4; 4]>) {
    // This lets the compiler drop the checks within the loop.
    assert!(vector < stride && stride <= 16);
    for (records, values) in out.chunks_exact_mut(4 * stride).zip(groups) {
        for (row, value) in values.into_iter().enumerate() {
            records[row * stride + vector] = value;
        }
    }
}

impl Subject<'_> {
    /// Writes the records of the block that begins at `first_row`. `out` begins with that of the store's first row, and
    /// needs three to spare. `lanes` holds the block's derived look from `first_lane` on, if it has one.
    #[inline(never)]
    pub fn write_block(
        &mut self,
        first_row: usize,
        lanes: &mut LookLanes,
        first_lane: usize,
        step: f32,
        format: &Format,
        out: &mut [F4],
    ) {
        let Subject { spec, controls, fraction, .. } = *self;
        let emitter = &mut *self.emitter;
        let seed = emitter.seed();
        let derived = emitter.store.unstored();
        let smoothed = emitter.changing_look(spec);
        let unborn = emitter.unborn(fraction).filter(|_| spec.world_space);
        let (all, layout) = emitter.store.rows_and_layout();
        let rows = all.part(first_row, BLOCK);
        let ahead = F4::splat(fraction);
        let stride = format.stride;
        let out = &mut out[first_row * stride..][..rows.group_count() * 4 * stride];

        if smoothed != ColumnSet::NONE {
            lanes.smooth(first_lane, &rows, smoothed, ahead);
        }
        let (sizes, colors) = lanes.read(first_lane, rows.group_count());
        let in_lanes = derived.union(smoothed);
        let look = Look {
            sizes: if in_lanes.has(SIZE) { sizes } else { rows.triples(SIZE) },
            colors: if in_lanes.has(COLOR) { colors } else { rows.groups(COLOR) },
            size_scale: F4::splat(if derived.has(SIZE) { controls.size_scale } else { 1.0 }),
            tint: if derived.has(COLOR) { controls.tint } else { F4::ONE },
        };
        write_sprites(&rows, &look, ahead, out, stride);
        if let Some(ids) = unborn {
            hide(&rows, ids, out, stride);
        }
        match spec.mode {
            RenderMode::Stretched { speed_factor, length_factor, follows_path, .. } => {
                let speed_factor = speed_factor / emitter.placement.motion_scale.factor;
                let now = rows.triples(VELOCITY);
                let before = rows.triples(layout.previous_velocity.unwrap_or(VELOCITY));
                let stretches = (0..rows.group_count()).map(|group| {
                    per_row(
                        #[inline(always)]
                        |row| {
                            let velocity = continued(now.get(group, row), before.get(group, row), ahead);
                            with_last(velocity * speed_factor, F4::splat(length_factor))
                        },
                    )
                });
                put(out, stride, Sprite::VECTORS + vector_of!(Stretch, velocity), stretches);
                if follows_path {
                    stance::follow_paths(&rows, speed_factor / step, stride, out);
                }
            }
            RenderMode::Mesh { quaternion, previous, .. } => {
                let turns =
                    rows.groups(quaternion).iter().zip(rows.groups(previous)).map(|(now, before)| {
                        continue_turn(Q4::unpack(now.get()), Q4::unpack(before.get()), ahead).pack()
                    });
                put(out, stride, Sprite::VECTORS + vector_of!(Orientation, quaternion), turns);
            }
            RenderMode::Sprite | RenderMode::Trail(_) => {}
        }
        if spec.stance.leaves_view() {
            stance::align(&rows, spec, &emitter.placement, stride, out);
        }
        match spec.anchor {
            _ if spec.world_positions => {}
            None => place(&mut out[..rows.len() * stride], format, &emitter.placement, true, spec),
            Some(anchor) => {
                place_by_runs(out, format, rows.cells(anchor), &emitter.runs, &emitter.placement, fraction, spec)
            }
        }
        if let RenderMode::Stretched { is_speed_absolute, head_offset, .. } = spec.mode
            && (is_speed_absolute || head_offset != 0.0)
        {
            stance::fit_stretches(is_speed_absolute, head_offset, stride, out);
        }
        if spec.stance.flip != Vec2::ZERO {
            stance::flip(&rows, spec, seed, format, out);
        }
    }
}

#[inline(never)]
fn place_by_runs(
    out: &mut [F4],
    format: &Format,
    anchors: &[Cell<MaybeIndex>],
    runs: &Runs,
    own: &Placement,
    fraction: f32,
    spec: &EmitterSpec,
) {
    let mut of_run = own.clone();
    for (record, run) in out.chunks_exact_mut(format.stride).zip(anchors) {
        let matrix = runs.drawn_matrix(run.get(), fraction);
        match matrix {
            // Only a mesh needs the matrix taken apart.
            Some(matrix) if format.kind != RecordKind::Mesh => {
                let transform = Transform::new(&matrix);
                let (sprite, rest) = Sprite::split_mut(record);
                sprite.position = transform.point(sprite.position);
                if format.kind == RecordKind::Stretched {
                    let (Stretch { velocity }, _) = Stretch::split_mut(rest);
                    *velocity = transform.direction(*velocity);
                }
            }
            _ => {
                of_run.set(matrix.unwrap_or(own.matrix));
                place(record, format, &of_run, matrix.is_none(), spec);
            }
        }
    }
}

#[inline(always)]
fn continued(now: F4, before: F4, ahead: F4) -> F4 {
    now + (now - before) * ahead
}

#[inline(always)]
fn write_sprites(rows: &Rows, look: &Look, ahead: F4, out: &mut [F4], stride: usize) {
    let groups = rows.group_count();
    let (now, before) = (rows.triples(POSITION), rows.triples(PREVIOUS_POSITION));
    let (angles, earlier_angles, tiles) = (rows.groups(ROTATION), rows.groups(PREVIOUS_ROTATION), rows.groups(UV_TILE));
    // This lets the compiler drop the checks within the loop.
    assert!(look.sizes.len() == groups && look.colors.len() == groups && (Sprite::VECTORS..=16).contains(&stride));
    for (group, records) in (0..groups).zip(out.chunks_exact_mut(4 * stride)) {
        let angles = continued(angles[group].get(), earlier_angles[group].get(), ahead).broadcast();
        let (tiles, colors) = (tiles[group].get().broadcast(), look.colors[group].get());
        for row in 0..4 {
            *Sprite::split_mut(&mut records[row * stride..]).0 = Sprite {
                position: with_last(continued(now.get(group, row), before.get(group, row), ahead), angles[row]),
                size: with_last(look.sizes.get(group, row) * look.size_scale, tiles[row]),
                color: (colors[row] * look.tint).max(F4::ZERO),
            };
        }
    }
}

#[inline(never)]
fn hide(rows: &Rows, ids: Ids, out: &mut [F4], stride: usize) {
    for (row, _) in rows.cells(ID).iter().enumerate().filter(|(_, id)| ids.contains(id.get())) {
        let size = &mut Sprite::split_mut(&mut out[row * stride..]).0.size;
        *size = with_last(F4::ZERO, *size);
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

/// Takes local-space records into the world. The children of a run keep their own size.
#[inline(never)]
fn place(records: &mut [F4], format: &Format, placement: &Placement, scales: bool, spec: &EmitterSpec) {
    let transform = Transform::new(&placement.matrix);
    let mut scale = if scales { placement.scale.abs() } else { Vec3::ONE };
    let mut rotation = placement.rotation;
    if matches!(spec.stance.alignment, Alignment::World | Alignment::View) {
        rotation = Quat::IDENTITY;
    } else if spec.mirrors && format.kind == RecordKind::Mesh && placement.is_mirrored() {
        scale = -scale;
        rotation *= HALF_TURN_ABOUT_X;
    }
    let scale = F4::new(scale.extend(1.0).to_array());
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
                *quaternion = F4::new((rotation * Quat::from_array(quaternion.to_array())).to_array());
            }
            _ => {}
        }
    }
}
