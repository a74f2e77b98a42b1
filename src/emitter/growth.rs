//! Keeps a local-space emitter that grows from flinging its particles.
//!
//! The world's forces are not scaled, so at a scale of 0.001 they give a particle a thousand times their due in its own
//! units. Growth would magnify that. So up to a scale of 1 it carries only a particle's launch, which is worked out
//! again from its id: an emitter that does not grow keeps no column for this.

use glam::Vec3;

use super::Emitter;
use crate::effect::EmitterSpec;
use crate::shape::{Launch, Placing, SweepState};
use crate::simd::{U4, V3};
use crate::store::columns::*;

/// Less growth than this waits for more. Turning alone changes a scale by its rounding.
const LEAST_GROWTH: f32 = 1.001;

impl Emitter {
    /// Its scale, as far as growing to it could fling.
    #[inline(always)]
    pub(super) fn small_scale(&self) -> Vec3 {
        self.placement.scale.abs().min(Vec3::ONE)
    }

    /// Comes once it is placed for a step, or has jumped.
    #[inline(always)]
    pub fn follow_scale(&mut self, spec: &EmitterSpec) {
        if self.small_scale() != self.settled_scale {
            self.follow_growth(spec);
            self.settled_scale = self.settled_scale.min(self.small_scale());
        }
    }

    /// Comes once it is placed for a frame, which may lie before its latest step.
    #[inline(never)]
    pub fn follow_growth(&mut self, spec: &EmitterSpec) {
        let scale = self.small_scale();
        if scale.cmpgt(self.settled_scale * LEAST_GROWTH).any() {
            let grown = scale.max(self.settled_scale);
            let kept = std::mem::replace(&mut self.settled_scale, grown) / grown.max(Vec3::splat(f32::MIN_POSITIVE));
            if !spec.world_positions && !self.placement.motion_scale.is_on && spec.behaviors.act_in_world() {
                (0..self.store.count()).for_each(|row| self.shrink_gains(spec, row, kept));
            }
        }
    }

    /// Leaves a particle the share `kept` of what it has gained since its launch.
    fn shrink_gains(&mut self, spec: &EmitterSpec, row: usize, kept: Vec3) {
        let run = spec.anchor.and_then(|anchor| self.runs.list.get(self.store.get(anchor, row).get()? as usize));
        // A run that has left its parent does not grow.
        if run.is_some_and(|run| run.row.is_none()) {
            return;
        }
        let [age, ..] = self.store.get(SCALARS, row);
        let (start, launch) = self.launch_of(spec, row, age);
        // What has held it back, such as drag, is its own doing and stays.
        let shrunk = |now: Vec3, own: Vec3| {
            let shrunk = own + (now - own) * kept;
            if shrunk.length_squared() < now.length_squared() { shrunk } else { now }
        };
        let [previous, position, velocity] =
            [PREVIOUS_POSITION, POSITION, VELOCITY].map(|column| Vec3::from(self.store.get(column, row)));
        let new_position = shrunk(position, start + launch * age as f32);
        let new_velocity = shrunk(velocity, launch);
        // The way it came shrinks as its speed does, or else as its place does.
        let slowing = match (new_velocity != velocity, new_position != position) {
            (true, _) => new_velocity.length() / velocity.length(),
            (false, true) => kept.min_element(),
            (false, false) => return,
        };
        let follow = |point: Vec3| new_position + (point - position) * slowing;

        let (rows, layout) = self.store.rows_and_layout();
        rows.cells(POSITION)[row].set(new_position.into());
        rows.cells(PREVIOUS_POSITION)[row].set(follow(previous).into());
        for column in [VELOCITY, layout.previous_velocity.unwrap_or(VELOCITY)] {
            rows.cells(column)[row].set(new_velocity.into());
        }
        if let Some(trail) = spec.trail().filter(|_| !spec.leaves_trails_behind()) {
            self.trails.move_points(rows.cells(trail.ring)[row].get(), &follow);
        }
    }

    /// The position and velocity that the description gives a particle of this id and age.
    fn launch_of(&mut self, spec: &EmitterSpec, row: usize, age: f64) -> (Vec3, Vec3) {
        let EmitterSpec { birth, emission, .. } = spec;
        let seed = self.seed();
        let id = self.store.get(ID, row);
        let fraction = emission.fraction(self.clock.time - age).rem_euclid(1.0);
        let parameters = &self.store.parameters;
        let burst = emission.bursts.first().map(|burst| burst.count.at(fraction, seed, parameters).ceil().max(1.0));
        let sweep = SweepState {
            phase: self.sweep_phase
                - birth.shape.sweep_speed().map_or(0.0, |speed| speed.at(fraction, seed, parameters)) * age,
            burst,
            first: id as usize % burst.map_or(1, |count| count as usize),
        };
        let Launch { position, heading } =
            birth.shape.launch(&Placing { seeds: seed.of_particles(U4::splat(id)), sweep, parameters });
        let first = |lanes: V3| bytemuck::cast::<_, [Vec3; 4]>(lanes.pack())[0];
        (first(position), first(heading) * birth.speed.at_row(fraction, &self.store.rows(), row) as f32)
    }
}
