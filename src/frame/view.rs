//! What a draw list knows of its camera.

use crate::simd::F4;

#[derive(Clone, Copy, Default)]
pub struct View {
    /// To sort: the direction towards the camera, so that a point's dot product with it is least when it is furthest.
    pub backward: Option<F4>,
    /// To cull: the planes around what is seen, facing inward.
    pub frustum: Option<[F4; 6]>,
}

impl View {
    /// `forward` is where the camera looks, and the columns of `view_projection` take the world into clip space.
    pub fn new(forward: Option<[f64; 3]>, view_projection: Option<&[[f64; 4]; 4]>) -> View {
        View {
            backward: forward.map(|[x, y, z]| -F4::new([x as f32, y as f32, z as f32, 0.0])),
            frustum: view_projection.map(planes_of),
        }
    }
}

/// The planes of `-w ≤ x, y, z ≤ w`, which holds every depth range. In `f32`, the far plane would cancel to noise.
#[inline(never)]
pub fn planes_of(columns: &[[f64; 4]; 4]) -> [F4; 6] {
    const W: usize = 3;
    std::array::from_fn(|plane| {
        let axis = plane / 2;
        let side = if plane % 2 == 0 { -1.0 } else { 1.0 };
        F4::new(columns.map(|column| (column[W] + side * column[axis]) as f32))
    })
}
