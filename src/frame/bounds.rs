//! Boxes around particles, and whether a camera sees one.

use glam::{Vec3, Vec4};

use crate::effect::{EmitterSpec, RenderMode};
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
    size.max(shuffle::<1, 2, 0, 3>(size, size)).max(shuffle::<2, 0, 1, 3>(size, size))
}

impl Bounds {
    pub const EMPTY: Bounds = Bounds { min: F4::splat(f32::INFINITY), max: F4::splat(f32::NEG_INFINITY) };

    #[inline(always)]
    fn with(self, center: F4, radius: F4) -> Bounds {
        Bounds { min: self.min.min(center - radius), max: self.max.max(center + radius) }
    }

    /// Grows to hold the records, however a camera turns them. `reach` is the radius of their geometry.
    #[inline(never)]
    pub fn around(self, records: &[F4], stride: usize, spec: &EmitterSpec, reach: f32) -> Bounds {
        records.chunks_exact(stride.max(1)).fold(self, |bounds, record| match spec.mode {
            RenderMode::Trail(_) => {
                record[1..3].iter().fold(bounds, |bounds, end| bounds.with(*end, end.broadcast()[3].abs() * 0.5))
            }
            RenderMode::Stretched { .. } => {
                let stretch = Vec4::from(record[3].to_array());
                let length = (stretch.truncate().length() + stretch.w).abs();
                bounds.with(record[0], largest(record[1]) * (reach + (reach + 0.5) * length))
            }
            _ => bounds.with(record[0], largest(record[1]) * reach),
        })
    }

    pub fn meets(&self, planes: &[F4; 6]) -> bool {
        planes.iter().all(|&plane| {
            let furthest = plane.gt(F4::ZERO).select(self.max, self.min);
            let [x, y, z, _] = (furthest * plane).to_array();
            x + y + z + plane.to_array()[3] >= 0.0
        })
    }
}

/// The box around a store's own columns, in their own space, with room for a whole step fraction either way.
pub fn column_bounds(store: &ParticleStore, reach: f32) -> Bounds {
    let lanes = |vector: [f32; 3]| F4::new(Vec3::from(vector).extend(0.0).to_array());
    let moves = store.column(POSITION).iter().zip(store.column(PREVIOUS_POSITION));
    moves.zip(store.column(SIZE)).fold(Bounds::EMPTY, |bounds, ((&now, &before), &size)| {
        bounds.with(lanes(now), (lanes(now) - lanes(before)).abs() * 0.5 + largest(lanes(size).abs()) * reach)
    })
}
