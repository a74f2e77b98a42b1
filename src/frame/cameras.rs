//! The cameras that decide which plays are seen, and how far away they are.

use glam::Vec3;

use super::view::planes_of;
use crate::limits;
use crate::simd::{F4, V3, transpose};

/// Four planes that face inward, one per lane.
#[derive(Clone, Copy, Default)]
struct Planes {
    normal: V3,
    distance: F4,
}

impl Planes {
    #[inline(never)]
    fn new(planes: [F4; 4]) -> Planes {
        let [x, y, z, distance] = transpose(planes);
        Planes { normal: V3::new(x, y, z), distance }
    }

    #[inline(always)]
    fn shut_out(&self, centre: V3, half: V3) -> bool {
        let V3 { x, y, z } = self.normal;
        (self.normal.dot(centre) + V3::new(x.abs(), y.abs(), z.abs()).dot(half) + self.distance).lt(F4::ZERO).bits()
            != 0
    }
}

#[derive(Clone, Copy, Default)]
struct Camera {
    position: Vec3,
    /// Its sides, and then its near and far ends.
    planes: [Planes; 2],
}

#[derive(Default)]
pub struct Cameras {
    list: [Camera; limits::CAMERAS],
    pub count: usize,
}

impl Cameras {
    /// The columns of `view_projection` take the world into clip space.
    pub fn set(&mut self, index: usize, position: Vec3, view_projection: &[[f64; 4]; 4]) {
        let [right, left, top, bottom, far, near] = planes_of(view_projection);
        let planes = [Planes::new([right, left, top, bottom]), Planes::new([far, near, far, near])];
        self.list[index % limits::CAMERAS] = Camera { position, planes };
    }

    /// Without any, everything counts as seen.
    #[inline(always)]
    pub fn see(&self, (centre, half): (Vec3, Vec3)) -> bool {
        let (centre, half) = (V3::splat(centre), V3::splat(half));
        let sees = |camera: &Camera| !camera.planes.iter().any(|planes| planes.shut_out(centre, half));
        self.count == 0 || self.list.iter().take(self.count).any(sees)
    }

    /// From the nearest; 0 without any.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.list.iter().take(self.count).map(|camera| camera.position.distance(point)).reduce(f32::min).unwrap_or(0.0)
    }
}
