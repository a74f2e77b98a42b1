//! Takes births to the mesh that their play has been given. That is in the world, wherever the emitter is.

use std::rc::Rc;

use glam::{Mat3, Vec3};

use super::{Emitter, Identity};
use crate::effect::EmitterSpec;
use crate::leg::Spacing;
use crate::limits::{MAGNITUDE, STEPS_PER_UPDATE};
use crate::memory;
use crate::placement::Placement;
use crate::shape::{Draw, Model, PosedMesh, Spot};
use crate::simd::F4;
use crate::store::columns::*;
use crate::store::{BLOCK, Rows};

const LIMIT: f32 = MAGNITUDE as f32;

impl Emitter {
    /// Poses its mesh for the moment `lead` steps after its latest. See [`PosedMesh::set`].
    /// Without the memory for a new mesh it has none, and so no births.
    #[inline(never)]
    pub fn pose_mesh(&mut self, model: &Rc<Model>, pose: &[F4], duration: f32, lead: f32) {
        if !self.mesh.as_ref().is_some_and(|mesh| Rc::ptr_eq(&mesh.model, model)) {
            self.mesh = memory::has_room(PosedMesh::bytes_for(pose)).then(|| Box::new(PosedMesh::new(model, pose)));
        }
        let Some(mesh) = &mut self.mesh else { return };
        mesh.set(pose, duration);
        mesh.steps = self.identity.steps;
        mesh.lead = lead;
    }
}

/// One block of births.
pub(super) struct OnMesh<'a> {
    pub spec: &'a EmitterSpec,
    pub rows: Rows<'a>,
    pub placement: &'a Placement,
    pub speeds: &'a [F4],
    /// `None` puts all of them on the latest pose.
    pub moments: Option<Spacing>,
    pub emitter_velocity: Vec3,
}

impl OnMesh<'_> {
    #[inline(never)]
    pub fn bear(&self, mesh: &PosedMesh, identity: Identity, dt: f32) {
        let OnMesh { spec, ref rows, placement, .. } = *self;
        let Some(shape) = &spec.birth.shape.mesh else { return };
        let mut draws: [Draw; BLOCK] = bytemuck::Zeroable::zeroed();
        let draws = &mut draws[..rows.len()];
        mesh.draw(identity.seed, rows.groups(ID), draws);
        // Local particles go along with their emitter, which stands where it does at the end of the step.
        let moments =
            self.moments.filter(|_| mesh.is_steady).map(|it| if spec.world_space { it } else { Spacing::all_at(1.0) });
        let step_start = identity.steps.wrapping_sub(mesh.steps) as f32 - mesh.lead;
        let velocity_share = shape.velocity_share.get(rows.parameters());
        let inward = placement.world_to_local();
        let speeds: &[f32] = bytemuck::cast_slice(self.speeds);
        let cells = rows.cells(POSITION).iter().zip(rows.cells(VELOCITY)).zip(rows.cells(START_COLOR));

        for (row, ((draw, &speed), ((place, velocity), start_color))) in draws.iter().zip(speeds).zip(cells).enumerate()
        {
            let Spot { mut position, motion, mut normal, color } = mesh.spot(draw, shape.inherits_color);
            if let Some(moments) = moments {
                position += motion * F4::splat(moments.of(row) + step_start).clamp(STEPS_PER_UPDATE as f32);
            }
            let mut inherited = motion * dt.recip();
            if !spec.world_space {
                let local = transformed(&inward, position, placement.origin());
                inherited = transformed(&inward, inherited, self.emitter_velocity);
                normal = transformed(&inward, normal, Vec3::ZERO);
                match spec.trail().and_then(|trail| trail.origin) {
                    Some(origin) => rows.cells(origin)[row].set(bounded(local)),
                    None => position = local,
                }
            }
            let [x, y, z, _] = (normal * normal).broadcast();
            let launch = normal * speed / (x + y + z + f32::MIN_POSITIVE).sqrt();
            place.set(bounded(position));
            velocity.set(bounded(launch + inherited * velocity_share));
            if shape.inherits_color {
                start_color.set((F4::new(start_color.get()) * color).clamp(LIMIT).to_array());
            }
        }
    }
}

#[inline(never)]
fn transformed(matrix: &Mat3, vector: F4, origin: Vec3) -> F4 {
    F4::new((*matrix * (Vec3::from_slice(&vector.to_array()) - origin)).extend(0.0).to_array())
}

#[inline(always)]
fn bounded(vector: F4) -> [f32; 3] {
    let [x, y, z, _] = vector.clamp(LIMIT).to_array();
    [x, y, z]
}
