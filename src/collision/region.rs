//! Boxes along the world's axes, which rule out distant colliders and fields.

use std::cell::Cell;

use glam::{Affine3A, Vec3};

use crate::simd::F4;

/// The fourth lanes are 0.
#[derive(Clone, Copy)]
pub struct Region {
    min: F4,
    max: F4,
}

#[inline(always)]
fn lanes(point: Vec3) -> F4 {
    F4::new([point.x, point.y, point.z, 0.0])
}

impl Region {
    pub const NOWHERE: Region = Region {
        min: F4::new([f32::INFINITY, f32::INFINITY, f32::INFINITY, 0.0]),
        max: F4::new([f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY, 0.0]),
    };
    pub const EVERYWHERE: Region = Region { min: Region::NOWHERE.max, max: Region::NOWHERE.min };

    #[inline(always)]
    pub fn between(first: Vec3, second: Vec3) -> Region {
        Region { min: lanes(first).min(lanes(second)), max: lanes(first).max(lanes(second)) }
    }

    #[inline(never)]
    pub fn about(centre: Vec3, half: Vec3) -> Region {
        Region::between(centre - half, centre + half).padded(0.0)
    }

    /// Around points that `space` takes into the world.
    #[inline(never)]
    pub fn of_points(points: &[Cell<[f32; 3]>], space: &Affine3A) -> Region {
        let mut own = Region::NOWHERE;
        for point in points {
            // Unlike `min` and `max`, these pass over a NaN on every platform.
            let point = lanes(point.get().into());
            own =
                Region { min: point.lt(own.min).select(point, own.min), max: point.gt(own.max).select(point, own.max) };
        }
        let (centre, half) = own.padded(0.0).centre_and_half();
        let (centre, half) = (space.transform_point3(centre), space.matrix3.abs() * half);
        if (centre + half).is_finite() { Region::about(centre, half) } else { Region::EVERYWHERE }
    }

    #[inline(always)]
    pub fn centre_and_half(self) -> (Vec3, Vec3) {
        let vector = |lanes: F4| Vec3::from_slice(&(lanes * 0.5).to_array());
        (vector(self.max + self.min), vector(self.max - self.min))
    }

    /// Wider by `margin`, and by more than rounding can move a point within it.
    #[inline(always)]
    pub fn padded(self, margin: f32) -> Region {
        let [x, y, z, _] = self.min.abs().max(self.max.abs()).broadcast();
        let margin = (x.max(y).max(z) * 1e-5 + margin) & F4::new([1.0, 1.0, 1.0, 0.0]).gt(F4::ZERO);
        Region { min: self.min - margin, max: self.max + margin }
    }

    /// Half as wide again.
    pub fn roomy(self) -> Region {
        let margin = (self.max - self.min) * 0.25;
        Region { min: self.min - margin, max: self.max + margin }
    }

    /// With no floor.
    pub fn bottomless(self) -> Region {
        Region { min: self.min - lanes(Vec3::new(0.0, f32::INFINITY, 0.0)), ..self }
    }

    #[inline(always)]
    pub fn union(self, other: Region) -> Region {
        Region { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn meets(&self, other: &Region) -> bool {
        (self.min.gt(other.max) | other.min.gt(self.max)).bits() == 0
    }

    #[inline(always)]
    pub fn holds(&self, other: &Region) -> bool {
        (self.min.gt(other.min) | other.max.gt(self.max)).bits() == 0
    }
}
