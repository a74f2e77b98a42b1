//! Taking the vectors of a record into the world.

use glam::Affine3A;

use crate::simd::{F4, with_last};

/// An affine matrix that leaves the fourth number of a `vec4` alone.
pub struct Transform {
    axes: [F4; 3],
    origin: F4,
}

impl Transform {
    #[inline(always)]
    pub fn new(matrix: &Affine3A) -> Transform {
        let [axes @ .., origin] = matrix.to_cols_array_2d().map(|[x, y, z]| F4::new([x, y, z, 0.0]));
        Transform { axes, origin }
    }

    #[inline(always)]
    pub fn direction(&self, vector: F4) -> F4 {
        let [x, y, z, _] = vector.broadcast();
        let [x_axis, y_axis, z_axis] = self.axes;
        with_last(x_axis * x + y_axis * y + z_axis * z, vector)
    }

    #[inline(always)]
    pub fn point(&self, point: F4) -> F4 {
        self.direction(point) + self.origin
    }
}
