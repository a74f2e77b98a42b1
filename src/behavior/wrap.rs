//! Keeps particles in a box along the world's axes, by moving them whole box lengths.

use glam::Vec3;

use super::kernel::{Around, Block, Kernel};
use super::steering::{STEERED, Space, Viewpoint};
use crate::generator::Vector;
use crate::schema::{Range, Table, key, table};
use crate::simd::{F4, V3};
use crate::store::ColumnSet;

table! {
    /// Keeps particles in a box around the camera: one that leaves by a face comes in by the opposite one.
    pub struct Wrap = Table::typed("Wrap");
    keys {
        /// Its full extent along the world's axes. With 0, an axis does not wrap.
        size: Vector = key("size").of(Vector::EXTENT).default_parts(&[20.0; 3]).advised(Range::NOT_NEGATIVE).unit("units"),
        /// What the box follows.
        around: Around = key("around"),
        /// From that to the middle of the box, along the world's axes.
        offset: Vector = key("offset").default_parts(&[0.0; 3]).unit("units"),
    }
    derived(node) {
        viewpoint: Viewpoint = Viewpoint::new(node, Space::World, ""),
    }
}

impl Kernel for Wrap {
    fn writes(&self) -> ColumnSet {
        STEERED
    }

    fn follows_move(&self) -> bool {
        true
    }

    fn wraps_around(&self) -> Option<Around> {
        Some(self.around)
    }

    fn step(&self, block: &mut Block) {
        let Block { rows, uniforms, .. } = *block;
        let scale = uniforms.placement.motion_scale.factor;
        let size = self.size.get(rows.parameters()).abs() * scale;
        let per_size = V3::splat(Vec3::select(size.cmpgt(Vec3::ZERO), size.recip(), Vec3::ZERO));
        let followed = if self.around == Around::Camera { uniforms.camera } else { uniforms.placement.origin() };
        self.viewpoint.steer(followed + self.offset.get(rows.parameters()) * scale, block, &[], &mut |flight| {
            let V3 { x, y, z } = flight.to * per_size;
            let boxes = V3::new(x.round(), y.round(), z.round());
            flight.jump = boxes * V3::splat(-size);
            boxes.dot(boxes).gt(F4::ZERO).bits() != 0
        });
    }
}
