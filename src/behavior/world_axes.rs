//! Changes along the world's axes, for particles that each follow their own sub-emitter run.

use glam::{Mat3, Vec3};

use super::kernel::{Uniforms, add_to};
use crate::placement::inverse_or_zero;
use crate::simd::V3;
use crate::store::{Column, MaybeIndex, Rows, Runs};

/// The spaces of a block's rows.
pub struct RunSpaces<'a> {
    pub anchor: Column<MaybeIndex>,
    pub runs: &'a Runs,
    pub uniforms: &'a Uniforms<'a>,
}

impl RunSpaces<'_> {
    /// `column += change · dt`, with each change taken from the world into its row's space.
    #[inline(never)]
    pub fn add(&self, rows: &Rows, column: Column<[f32; 3]>, changes: &mut dyn Iterator<Item = V3>) {
        let mut latest = None;
        let mut to_local = Mat3::ZERO;
        let mut localise = |anchor: MaybeIndex, change: Vec3| {
            if latest.replace(anchor) != Some(anchor) {
                to_local = match self.runs.matrix_of(anchor) {
                    Some(matrix) => inverse_or_zero(matrix.matrix3.into()),
                    None => self.uniforms.placement.force_to_local(),
                };
            }
            to_local * change * (self.uniforms.dt * self.uniforms.placement.motion_scale.factor)
        };
        let local = changes.zip(rows.groups(self.anchor)).map(|(change, anchors)| {
            let anchors: [MaybeIndex; 4] = bytemuck::cast(anchors.get());
            let changes: [Vec3; 4] = bytemuck::cast(change.pack());
            V3::unpack(bytemuck::cast([0, 1, 2, 3].map(|lane| localise(anchors[lane], changes[lane]))))
        });
        add_to(rows, column, local);
    }
}
