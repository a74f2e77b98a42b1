//! Opens sub-emitter runs, and keeps them with their parent particles while rows move.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::clock::Clock;
use super::runs::Run;
use super::{Context, Emitter, NONE, bounded};
use crate::behavior::Trigger;
use crate::effect::{EmitterSpec, RenderMode};
use crate::limits;
use crate::simd::sin_cos;
use crate::store::Column;
use crate::store::columns::*;

/// A run on its way to its target.
pub struct Firing {
    target: usize,
    run: Run,
}

impl Emitter {
    /// Fires each link of this trigger for one row. `surface` is a collision's point and normal.
    #[inline(never)]
    pub(super) fn fire(
        &mut self,
        spec: &EmitterSpec,
        trigger: Trigger,
        row: usize,
        surface: Option<[Vec3; 2]>,
        context: &mut Context,
    ) {
        let [age, life, _] = self.store.column(SCALARS)[row];
        // Neither a particle that never lived nor the trail of a dead one fires.
        if (life <= 0.0 && row >= self.first_newborn) || (trigger == Trigger::Step && age >= life + context.dt) {
            return;
        }
        for link in spec.behaviors.links.iter().filter(|link| link.trigger == trigger) {
            if link.probability < 1.0 && self.random.unit() >= link.probability {
                continue;
            }
            if context.budget.runs >= limits::RUNS {
                context.budget.dropped += 1.0;
                continue;
            }
            context.budget.runs += 1;
            // A particle that dies in this step is last seen where the step began.
            let place = if age >= life { PREVIOUS_POSITION } else { POSITION };
            let (mut matrix, velocity) = self.pose(spec, row, place, link.velocity_basis);
            if let Some([point, normal]) = surface {
                if !link.velocity_basis {
                    let (across, along) = normal.any_orthonormal_pair();
                    matrix.matrix3 = Mat3::from_cols(across, along, normal).into();
                }
                matrix.translation = point.into();
            }
            let run = Run {
                clock: Clock::default(),
                matrix: bounded(matrix),
                previous_origin: bounded(matrix).translation.into(),
                velocity,
                parent: 0,
                velocity_basis: link.velocity_basis,
                late: link.late_births,
                row: if age < life && surface.is_none() { row as u32 } else { NONE },
                id: self.store.column(ID)[row],
                emitting: true,
                children: 0,
            };
            context.scratch.firings.push(Firing { target: link.target, run });
        }
    }

    /// A particle's matrix and velocity in the world.
    #[inline(never)]
    fn pose(&self, spec: &EmitterSpec, row: usize, place: Column<[f32; 3]>, velocity_basis: bool) -> (Affine3A, Vec3) {
        let velocity = Vec3::from(self.store.column(VELOCITY)[row]).clamp(Vec3::splat(-1e16), Vec3::splat(1e16));
        let axes = match spec.mode {
            RenderMode::Trail(_) => basis_along(velocity),
            _ if velocity_basis => basis_along(velocity),
            RenderMode::Mesh { quaternion, .. } => {
                Mat3::from_quat(Quat::from_array(self.store.column(quaternion)[row]))
            }
            _ => {
                let (sin, cos) = sin_cos(self.store.column(ROTATION)[row]);
                Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z)
            }
        };
        let own = Affine3A::from_mat3_translation(axes, self.store.column(place)[row].into());
        if spec.world_positions {
            return (bounded(own), velocity);
        }
        let space = self.space_of(spec, row);
        (bounded(space * own), space.transform_vector3(velocity))
    }
}

/// Z is the velocity itself, so a fast parent stretches its children, as in three.quarks.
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
        let found = scratch.moves.binary_search_by(|(from, _)| row.cmp(from));
        found.map_or(row, |index| scratch.moves[index].1)
    };
    let links = &spec.behaviors.links;
    for (index, target) in links.iter().map(|link| link.target).enumerate() {
        if links[..index].iter().any(|earlier| earlier.target == target) {
            continue;
        }
        for index in 0..emitters[target].runs.list.len() {
            let run = &emitters[target].runs.list[index];
            if run.parent as usize != parent || !run.is_open() {
                continue;
            }
            let (source, row) = (&emitters[parent], moved_to(run.row) as usize);
            let follows = run.emitting
                && source.store.column(ID).get(row) == Some(&run.id)
                && matches!(source.store.column(SCALARS)[row], [age, life, _] if age < life);
            let pose = follows.then(|| source.pose(spec, row, POSITION, run.velocity_basis));
            let run = &mut emitters[target].runs.list[index];
            run.previous_origin = run.matrix.translation.into();
            run.row = if follows { row as u32 } else { NONE };
            if let Some(pose) = pose {
                (run.matrix, run.velocity) = pose;
            }
        }
    }
    for Firing { target, run } in scratch.firings.drain(..) {
        if !emitters[target].runs.open(Run {
            parent: parent as u32,
            row: moved_to(run.row),
            late: run.late && target < parent,
            ..run
        }) {
            context.budget.runs -= 1;
            context.budget.dropped += 1.0;
        }
    }
}
