//! Opens sub-emitter runs, and keeps them with their parent particles while rows move.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::Emitter;
use super::context::{Context, Firing};
use crate::behavior::Trigger;
use crate::collision::Impact;
use crate::effect::{EmitterSpec, RenderMode};
use crate::placement::bounded;
use crate::simd::{U4, sin_cos};
use crate::store::columns::*;
use crate::store::{Basis, Column, EmissionClock, Heritage, Run};
use crate::{limits, memory};

/// Where a parent finds one of its runs, among those of all the target's parents.
#[derive(Clone, Copy)]
pub struct OpenedRun {
    pub(super) target: usize,
    index: usize,
}

impl Emitter {
    /// Fires each link of this trigger for one row.
    #[inline(never)]
    pub(super) fn fire(
        &mut self,
        spec: &EmitterSpec,
        trigger: Trigger,
        row: usize,
        impact: Option<&Impact>,
        context: &mut Context,
    ) {
        let [age, life, _] = self.store.get(SCALARS, row);
        // Neither a particle that never lived nor the trail of a dead one fires.
        if (life <= 0.0 && row >= self.first_newborn) || (trigger == Trigger::Step && age >= life + context.dt) {
            return;
        }
        let id = self.store.get(ID, row);
        // A particle is born once and dies once. It may fire the other triggers on any step.
        let occasion = match trigger {
            Trigger::Birth | Trigger::Death | Trigger::Arrival => 0,
            Trigger::Step | Trigger::Collision => self.identity.steps,
        };
        for link in spec.behaviors.links.iter().filter(|link| link.trigger == trigger) {
            let chance = link.chance.and(id).and(occasion);
            // A stopped play must end.
            if self.is_stopped && link.leads_back {
                continue;
            }
            let [rolled, ..] =
                self.identity.seed.of_particles(U4::splat(id)).sample(link.chance.and(occasion)).to_array();
            if f64::from(rolled) >= link.probability {
                continue;
            }
            if context.budget.runs >= limits::RUNS || !memory::reserve(&mut context.scratch.firings, 1) {
                context.budget.dropped += 1.0;
                continue;
            }
            context.budget.runs += 1;
            // A particle that dies in this step is last seen where the step began.
            let place = if age >= life { PREVIOUS_POSITION } else { POSITION };
            let (mut matrix, velocity) = self.pose(spec, row, place, link.basis);
            if let Some(&Impact { point, normal, .. }) = impact {
                if link.basis == Basis::Own {
                    let (across, along) = normal.any_orthonormal_pair();
                    matrix.matrix3 =
                        (Mat3::from_cols(across, along, normal) * self.placement.motion_scale.factor).into();
                }
                matrix.translation = (point + normal * 1e-4).into();
            }
            let run = Run {
                clock: EmissionClock { round: self.identity.seed.bits(chance), ..EmissionClock::default() },
                matrix: bounded(matrix),
                previous_origin: bounded(matrix).translation.into(),
                velocity,
                parent: 0,
                basis: link.basis,
                late: link.late_births,
                row: (age < life && impact.is_none()).then_some(row as u32),
                id,
                emitting: true,
                children: 0,
                ends_with_parent: link.ends_with_parent && matches!(trigger, Trigger::Birth | Trigger::Step),
                traits: link.traits.0,
            };
            let heritage =
                if run.traits == 0 { Heritage::default() } else { self.heritage(spec, row, &context.controls) };
            context.scratch.firings.push(Firing { target: link.target, run, heritage });
        }
    }

    /// A particle's matrix and velocity in the world.
    #[inline(never)]
    fn pose(&self, spec: &EmitterSpec, row: usize, place: Column<[f32; 3]>, basis: Basis) -> (Affine3A, Vec3) {
        let velocity = Vec3::from(self.store.get(VELOCITY, row)).clamp(Vec3::splat(-1e16), Vec3::splat(1e16));
        // In the world, no matrix holds the play's scale.
        let scale = if spec.world_positions { self.placement.motion_scale.factor } else { 1.0 };
        let axes = match spec.mode {
            _ if basis == Basis::Looking => {
                let Mat3 { x_axis, y_axis, z_axis } = basis_along(velocity.normalize_or(Vec3::NEG_Z));
                Mat3::from_cols(x_axis, -y_axis, -z_axis)
            }
            RenderMode::Trail(_) => basis_along(velocity / scale),
            _ if basis == Basis::Velocity => basis_along(velocity / scale),
            RenderMode::Mesh { quaternion, .. } => {
                let is_mirrored =
                    spec.world_space && spec.mirrors && Vec3::from(self.store.get(START_SIZE, row)).max_element() < 0.0;
                Mat3::from_quat(Quat::from_array(self.store.get(quaternion, row)))
                    * if is_mirrored { -1.0 } else { 1.0 }
            }
            _ => {
                let (sin, cos) = sin_cos(self.store.get(ROTATION, row));
                Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z)
            }
        };
        let own = Affine3A::from_mat3_translation(axes * scale, self.store.get(place, row).into());
        if spec.world_positions {
            return (bounded(own), velocity);
        }
        let space = self.space_of(spec, row);
        (bounded(space * own), space.transform_vector3(velocity))
    }
}

/// Z is the velocity itself, so a fast parent stretches its children, as in three.quarks.
#[inline(never)]
fn basis_along(velocity: Vec3) -> Mat3 {
    if velocity == Vec3::ZERO {
        return Mat3::IDENTITY;
    }
    let across = Vec3::Z.cross(velocity).normalize_or(Vec3::X);
    Mat3::from_cols(across, velocity.cross(across).normalize_or(Vec3::Y), velocity)
}

/// After the step of `parent`: hands its new runs to their targets, and moves all its runs to their particles.
#[inline(never)]
pub fn settle_links(emitters: &mut [Emitter], spec: &EmitterSpec, parent: usize, context: &mut Context) {
    let scratch = &mut *context.scratch;
    let moved_to = |row: u32| {
        let found = scratch.moves.binary_search_by(|moved| row.cmp(&moved.from));
        found.map_or(row, |index| scratch.moves[index].to)
    };
    let mut opened = std::mem::take(&mut emitters[parent].opened_runs);
    opened.retain(|&OpenedRun { target, index }| {
        // Since its last step, a run may have closed, and another parent may have taken its place.
        let is_own = |run: &&Run| run.parent as usize == parent && run.is_open();
        let Some(run) = emitters[target].runs.list.get(index).filter(is_own) else { return false };
        let source = &emitters[parent];
        let row = run.row.map(moved_to).filter(|&row| {
            run.emitting
                && (row as usize) < source.store.count()
                && source.store.get(ID, row as usize) == run.id
                && matches!(source.store.get(SCALARS, row as usize), [age, life, _] if age < life)
        });
        let pose = row.map(|row| source.pose(spec, row as usize, POSITION, run.basis));
        let heritage =
            row.filter(|_| run.traits != 0).map(|row| source.heritage(spec, row as usize, &context.controls));
        let jumped = row.filter(|_| source.jump_depth > 0 && !spec.world_space);
        // After a wrap, the step began on the new side.
        let start = jumped
            .or(row.filter(|_| spec.behaviors.wraps))
            .map(|row| source.pose(spec, row as usize, PREVIOUS_POSITION, Basis::Own).0);
        if jumped.is_some() {
            emitters[target].jump_depth = emitters[target].jump_depth.max(source.jump_depth - 1);
        }
        if let Some(heritage) = heritage {
            emitters[target].runs.heritages[index] = heritage;
        }
        let run = &mut emitters[target].runs.list[index];
        run.previous_origin = start.unwrap_or(run.matrix).translation.into();
        run.row = row;
        if let Some((matrix, velocity)) = pose {
            run.matrix = matrix;
            run.velocity = velocity;
        }
        true
    });
    for Firing { target, run, heritage } in scratch.firings.drain(..) {
        let run = Run { parent: parent as u32, row: run.row.map(moved_to), late: run.late && target < parent, ..run };
        if let Some(index) =
            memory::reserve(&mut opened, 1).then(|| emitters[target].runs.open(run, &heritage)).flatten()
        {
            opened.push(OpenedRun { target, index });
        } else {
            context.budget.runs -= 1;
            context.budget.dropped += 1.0;
        }
    }
    emitters[parent].opened_runs = opened;
}
