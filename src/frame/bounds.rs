//! Boxes around particles, and whether a camera sees one.

use glam::{Vec3, Vec4};

use super::records::{Format, Part, RecordKind, Segment, Sprite, Stretch};
use crate::simd::{F4, shuffle};
use crate::store::ParticleStore;
use crate::store::columns::*;

/// The fourth lanes mean nothing.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: F4,
    pub max: F4,
}

/// The largest of the first three lanes, in the first three.
#[inline(always)]
fn largest(size: F4) -> F4 {
    let size = size.abs();
    size.max(shuffle::<1, 2, 0, 3>(size, size)).max(shuffle::<2, 0, 1, 3>(size, size))
}

#[inline(always)]
fn half_width(point: F4) -> F4 {
    let [.., width] = point.broadcast();
    width.abs() * 0.5
}

impl Bounds {
    pub const EMPTY: Bounds = Bounds { min: F4::splat(f32::INFINITY), max: F4::splat(f32::NEG_INFINITY) };

    #[inline(always)]
    pub fn with(self, center: F4, radius: F4) -> Bounds {
        Bounds { min: self.min.min(center - radius), max: self.max.max(center + radius) }
    }

    /// Grows to hold the records, however a camera turns them. `reach` is the radius of their geometry.
    #[inline(never)]
    pub fn around(self, records: &[F4], format: &Format, reach: f32) -> Bounds {
        records.chunks_exact(format.stride).fold(self, |bounds, record| match format.kind {
            RecordKind::Sprite | RecordKind::Mesh => {
                let (sprite, _) = Sprite::split(record);
                bounds.with(sprite.position, largest(sprite.size) * reach)
            }
            RecordKind::Stretched => {
                let (sprite, rest) = Sprite::split(record);
                let stretch = Vec4::from(Stretch::split(rest).0.velocity.to_array());
                let length = (stretch.truncate().length() + stretch.w).abs();
                bounds.with(sprite.position, largest(sprite.size) * (reach + (reach + 0.5) * length))
            }
            RecordKind::Trail | RecordKind::Ribbon | RecordKind::Blade => {
                let (segment, _) = Segment::split(record);
                bounds.with(segment.start, half_width(segment.start)).with(segment.end, half_width(segment.end))
            }
        })
    }

    pub fn meets(&self, planes: &[F4; 6]) -> bool {
        planes.iter().all(|&plane| {
            let furthest = plane.gt(F4::ZERO).select(self.max, self.min);
            let [x, y, z, _] = (furthest * plane).to_array();
            let [.., distance] = plane.to_array();
            x + y + z + distance >= 0.0
        })
    }
}

/// The box around a store's own columns, in their own space, with room for a whole step fraction either way.
pub fn column_bounds(store: &ParticleStore, reach: f32) -> Bounds {
    let lanes = |vector: [f32; 3]| F4::new(Vec3::from(vector).extend(0.0).to_array());
    let moves = store.column(POSITION).iter().zip(store.column(PREVIOUS_POSITION));
    moves.zip(store.column(SIZE)).fold(Bounds::EMPTY, |bounds, ((&now, &before), &size)| {
        bounds.with(lanes(now), (lanes(now) - lanes(before)).abs() * 0.5 + largest(lanes(size)) * reach)
    })
}
