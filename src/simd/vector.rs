//! Four vectors or quaternions at once, one per lane.

use std::ops::{Add, Mul, Sub};

use glam::{Mat3, Quat, Vec3};

use super::{F4, shuffle, transpose};

#[derive(Clone, Copy, Default)]
pub struct V3 {
    pub x: F4,
    pub y: F4,
    pub z: F4,
}

impl V3 {
    pub const ZERO: V3 = V3::new(F4::ZERO, F4::ZERO, F4::ZERO);
    pub const X: V3 = V3::new(F4::ONE, F4::ZERO, F4::ZERO);
    pub const Y: V3 = V3::new(F4::ZERO, F4::ONE, F4::ZERO);
    pub const Z: V3 = V3::new(F4::ZERO, F4::ZERO, F4::ONE);

    #[inline(always)]
    pub const fn new(x: F4, y: F4, z: F4) -> V3 {
        V3 { x, y, z }
    }

    #[inline(always)]
    pub fn splat(vector: Vec3) -> V3 {
        V3::new(F4::splat(vector.x), F4::splat(vector.y), F4::splat(vector.z))
    }

    /// From four rows of a three-wide column.
    #[inline(always)]
    pub fn unpack([a, b, c]: [F4; 3]) -> V3 {
        let (front, back) = (shuffle::<1, 2, 4, 5>(a, b), shuffle::<2, 3, 5, 6>(b, c));
        V3::new(shuffle::<0, 3, 4, 6>(a, back), shuffle::<0, 2, 5, 7>(front, back), shuffle::<1, 3, 4, 7>(front, c))
    }

    /// To four rows of a three-wide column.
    #[inline(always)]
    pub fn pack(self) -> [F4; 3] {
        let xy = shuffle::<0, 2, 4, 6>(self.x, self.y);
        let yz = shuffle::<1, 3, 5, 7>(self.y, self.z);
        let zx = shuffle::<0, 2, 5, 7>(self.z, self.x);
        [shuffle::<0, 2, 4, 6>(xy, zx), shuffle::<0, 2, 5, 7>(yz, xy), shuffle::<1, 3, 5, 7>(zx, yz)]
    }

    #[inline(always)]
    pub fn dot(self, other: V3) -> F4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: V3) -> V3 {
        V3::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length(self) -> F4 {
        self.dot(self).sqrt()
    }

    /// Clamps each part to `±limit`; NaN gives 0.
    #[inline(always)]
    pub fn clamp(self, limit: f32) -> V3 {
        V3::new(self.x.clamp(limit), self.y.clamp(limit), self.z.clamp(limit))
    }

    /// The unit vector, or `fallback` where there is no direction.
    #[inline(always)]
    pub fn unit_or(self, fallback: V3) -> V3 {
        let length = self.length();
        let usable = length.gt(F4::splat(1e-18)) & length.lt(F4::splat(f32::MAX));
        V3::select(usable, self * (F4::ONE / length), fallback)
    }

    #[inline(always)]
    pub fn select(mask: F4, yes: V3, no: V3) -> V3 {
        V3::new(mask.select(yes.x, no.x), mask.select(yes.y, no.y), mask.select(yes.z, no.z))
    }

    #[inline(always)]
    pub fn transform(self, matrix: &Mat3) -> V3 {
        V3::splat(matrix.x_axis) * self.x + V3::splat(matrix.y_axis) * self.y + V3::splat(matrix.z_axis) * self.z
    }

    /// Turns anticlockwise about a unit axis.
    #[inline(always)]
    pub fn turn(self, axis: V3, angle: F4) -> V3 {
        let (sin, cos) = angle.sin_cos();
        let along = axis * axis.dot(self);
        along + (self - along) * cos + axis.cross(self) * sin
    }
}

macro_rules! per_axis {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for V3 {
            type Output = V3;
            #[inline(always)]
            fn $method(self, other: V3) -> V3 {
                V3::new(self.x.$method(other.x), self.y.$method(other.y), self.z.$method(other.z))
            }
        }
    )*};
}
per_axis!(Add add, Sub sub, Mul mul);

impl Mul<F4> for V3 {
    type Output = V3;
    #[inline(always)]
    fn mul(self, factor: F4) -> V3 {
        V3::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Q4 {
    pub v: V3,
    pub w: F4,
}

impl Q4 {
    pub const IDENTITY: Q4 = Q4 { v: V3::ZERO, w: F4::ONE };

    pub fn splat(rotation: Quat) -> Q4 {
        Q4 { v: V3::splat(rotation.xyz()), w: F4::splat(rotation.w) }
    }

    #[inline(always)]
    pub fn unpack(rows: [F4; 4]) -> Q4 {
        let [x, y, z, w] = transpose(rows);
        Q4 { v: V3::new(x, y, z), w }
    }

    #[inline(always)]
    pub fn pack(self) -> [F4; 4] {
        transpose([self.v.x, self.v.y, self.v.z, self.w])
    }

    pub fn about(axis: V3, angle: F4) -> Q4 {
        let (sin, cos) = (angle * 0.5).sin_cos();
        Q4 { v: axis * sin, w: cos }
    }

    /// Turns -Z along `direction`, with Y up.
    pub fn facing(direction: V3) -> Q4 {
        let back = (V3::ZERO - direction).unit_or(V3::Z);
        let level = V3::new(back.x, F4::ZERO, back.z).unit_or(V3::Z);
        // Both turns are built from half-way vectors, which needs no inverse trigonometry.
        let yaw = (level + V3::Z).unit_or(V3::X);
        let pitch = V3::new(F4::ZERO, -back.y, back.dot(level) + 1.0).unit_or(V3::Z);
        Q4 { v: V3::Y * yaw.x, w: yaw.z } * Q4 { v: V3::X * pitch.y, w: pitch.z }
    }

    pub fn conjugate(self) -> Q4 {
        Q4 { v: V3::ZERO - self.v, w: self.w }
    }

    pub fn length_squared(self) -> F4 {
        self.v.dot(self.v) + self.w * self.w
    }

    /// The unit quaternion, or the identity where there is none.
    pub fn unit(self) -> Q4 {
        let length = self.length_squared().sqrt();
        let usable = length.gt(F4::splat(1e-18)) & length.lt(F4::splat(f32::MAX));
        Q4::select(usable, Q4 { v: self.v * (F4::ONE / length), w: self.w / length }, Q4::IDENTITY)
    }

    pub fn select(mask: F4, yes: Q4, no: Q4) -> Q4 {
        Q4 { v: V3::select(mask, yes.v, no.v), w: mask.select(yes.w, no.w) }
    }
}

impl Mul for Q4 {
    type Output = Q4;
    #[inline(never)]
    fn mul(self, other: Q4) -> Q4 {
        Q4 { v: other.v * self.w + self.v * other.w + self.v.cross(other.v), w: self.w * other.w - self.v.dot(other.v) }
    }
}
