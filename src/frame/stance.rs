//! Turns and mirrors the records of a block, as `renderAlignment` and `flip` ask.

use glam::Vec3;

use super::records::{Format, Orientation, Part, RecordKind, Sprite, Stretch};
use crate::effect::{Alignment, EmitterSpec, RenderMode};
use crate::placement::Placement;
use crate::random::{SampleKey, Seed};
use crate::simd::{F4, Q4, U4, V3, per_row, transpose, unit_of, with_last};
use crate::store::Rows;
use crate::store::columns::*;

const FLIP: SampleKey = SampleKey::named("flip");
/// A move that is less than this share of the position is mostly rounding.
const SURE_MOVE: f32 = 1e-5;
/// A smaller quad is stretched as if it had this size.
const LEAST_SIZE: f32 = 1e-4;

/// Gives records that are still in simulation space their orientation.
#[inline(never)]
pub fn align(rows: &Rows, spec: &EmitterSpec, placement: &Placement, stride: usize, out: &mut [F4]) {
    for (group, records) in out.chunks_exact_mut(4 * stride).enumerate() {
        let own = if let RenderMode::Mesh { .. } = spec.mode {
            Q4::unpack(per_row(|row| Orientation::split(Sprite::split(&records[row * stride..]).1).0.quaternion))
        } else {
            let [.., angles] = transpose(per_row(|row| Sprite::split(&records[row * stride..]).0.position));
            Q4::about(V3::Z, angles)
        };
        let axes = match spec.stance.alignment {
            Alignment::Velocity => {
                // Orbits and some other behaviours move a particle without changing its velocity.
                let [now, before, velocity] =
                    [POSITION, PREVIOUS_POSITION, VELOCITY].map(|column| V3::unpack(rows.groups(column)[group].get()));
                let back = before - now;
                let has_moved = back.dot(back).gt(now.dot(now) * (SURE_MOVE * SURE_MOVE));
                Q4::facing(V3::select(has_moved, back, V3::ZERO - velocity))
            }
            Alignment::Local if spec.world_positions => Q4::splat(placement.rotation),
            Alignment::Auto | Alignment::View | Alignment::World | Alignment::Local => Q4::IDENTITY,
        };
        for (record, quaternion) in records.chunks_exact_mut(stride).zip((axes * own).pack()) {
            *Orientation::split_mut(Sprite::split_mut(record).1).0 = Orientation { quaternion };
        }
    }
}

/// Stretches records that are still in simulation space along their latest move, if they have made one.
#[inline(never)]
pub fn follow_paths(rows: &Rows, factor: f32, stride: usize, out: &mut [F4]) {
    let places = rows.cells(POSITION).iter().zip(rows.cells(PREVIOUS_POSITION));
    for (record, (now, before)) in out.chunks_exact_mut(stride).zip(places) {
        let moved = (Vec3::from(now.get()) - Vec3::from(before.get())) * factor;
        if moved != Vec3::ZERO {
            let (Stretch { velocity }, _) = Stretch::split_mut(Sprite::split_mut(record).1);
            *velocity = with_last(F4::new(moved.extend(0.0).to_array()), *velocity);
        }
    }
}

/// `absoluteSpeed` and `headOffset`, for records that have their final size.
#[inline(never)]
pub fn fit_stretches(is_speed_absolute: bool, head_offset: f32, stride: usize, out: &mut [F4]) {
    for record in out.chunks_exact_mut(stride) {
        let (sprite, rest) = Sprite::split_mut(record);
        let (Stretch { velocity }, _) = Stretch::split_mut(rest);
        let [x, y, ..] = sprite.size.abs().broadcast();
        let size = (x + y) * 0.5;
        sprite.position = with_last(sprite.position + unit_of(*velocity) * size * head_offset, sprite.position);
        if is_speed_absolute {
            *velocity = with_last(*velocity / size.max(F4::splat(LEAST_SIZE)), *velocity);
        }
    }
}

/// Mirrors some of the records, which are in the world by now.
#[inline(never)]
pub fn flip(rows: &Rows, spec: &EmitterSpec, seed: Seed, format: &Format, out: &mut [F4]) {
    let chances = F4::new([spec.stance.flip.x, spec.stance.flip.y, 0.0, 0.0]);
    let axes = U4::from_array([0, 1 << 31, 0, 0]);
    for (record, id) in out.chunks_exact_mut(format.stride).zip(rows.cells(ID)) {
        let flips = seed.of_particles(U4::splat(id.get()) + axes).sample(FLIP).lt(chances);
        let (sprite, rest) = Sprite::split_mut(record);
        let [x, y, ..] = sprite.size.broadcast();
        sprite.size = sprite.size ^ (flips & -0.0);
        // Such a quad now points forward, so it must begin where it ended.
        if format.kind == RecordKind::Stretched && flips.bits() & 1 != 0 {
            let stretch = Stretch::split(rest).0.velocity;
            let [.., length_factor] = stretch.broadcast();
            let size = ((x.abs() + y.abs()) * 0.5) ^ (x & -0.0);
            let tail = sprite.position - (stretch + unit_of(stretch) * length_factor) * size;
            sprite.position = with_last(tail, sprite.position);
        }
    }
}
