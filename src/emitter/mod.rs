//! A playing emitter: its particles, its clock and its place in the world.

mod by_hand;
mod clock;
mod contact;
mod context;
mod events;
mod factors;
mod motion;
mod spawn;
mod step;
mod sub_emitters;

pub use by_hand::Overrides;
pub use context::{Budget, Context, Controls, Scratch};
pub use events::{EventLog, EventSource, EventSpan};
use glam::{Affine3A, Vec3, Vec3A};
use sub_emitters::OpenedRun;
pub use sub_emitters::settle_links;

use crate::Error;
use crate::behavior::{Uniforms, add_uniform};
use crate::collision::Pace;
use crate::effect::EmitterSpec;
use crate::placement::Placement;
use crate::random::Seed;
use crate::store::columns::{POSITION, PREVIOUS_POSITION};
use crate::store::{EmissionClock, ParticleStore, Runs, Trails};

/// Small, unless the first step is sure to need more.
fn first_capacity(spec: &EmitterSpec) -> usize {
    let emission = &spec.emission;
    let opening = emission.cycles.first().filter(|cycle| cycle.time <= 0.0 && !emission.only_for_others);
    opening.map_or(0, |cycle| emission.bursts[cycle.burst].count.formula.ceiling() as usize).clamp(4, 256)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// With the seconds left.
    Delayed(f64),
    Emitting,
    /// Its duration ran out. As in three.quarks, that also ends the rates of runs on it.
    Elapsed,
    /// Stopped, between the tracks of a timeline, or emitting only for others.
    Silent,
}

/// What makes this play of the emitter, and this step of it, differ from others.
#[derive(Clone, Copy, Default)]
struct Identity {
    seed: Seed,
    steps: u32,
    steps_before_loop: u32,
    /// The id of the latest loop's first birth.
    first_of_loop: u32,
}

impl Identity {
    #[inline(always)]
    fn uniforms<'s, 'c: 's>(
        self,
        spec: &EmitterSpec,
        placement: &'s Placement,
        velocity: Vec3,
        context: &Context<'c>,
    ) -> Uniforms<'s> {
        Uniforms {
            dt: context.dt as f32,
            elapsed: f64::from(self.steps) * context.dt,
            looped: f64::from(self.steps.wrapping_sub(self.steps_before_loop)) * context.dt,
            first_of_loop: self.first_of_loop,
            seed: self.seed,
            step: self.steps,
            placement,
            world_space: spec.world_positions,
            velocity,
            origin: if spec.world_positions { context.origin } else { Vec3::ZERO },
            tint: context.controls.tint,
            size_scale: context.controls.size_scale,
            fields: context.fields,
        }
    }
}

#[derive(Clone)]
pub struct Emitter {
    pub store: ParticleStore,
    pub phase: Phase,
    clock: EmissionClock,
    sweep_phase: f64,
    identity: Identity,
    born: u32,
    /// Rows from here on have not been stepped yet.
    first_newborn: usize,
    /// One bit per [`EventKind`] that someone listens to.
    pub listens: u8,
    previous_origin: Option<Vec3>,
    velocity: Vec3,
    pub placement: Placement,
    /// Relative to the instance.
    pub local_matrix: Affine3A,
    /// The runs that emit on this emitter.
    pub runs: Runs,
    /// The runs that its particles have opened.
    opened_runs: Vec<OpenedRun>,
    pub trails: Trails,
    pub pace: Pace,
}

impl Emitter {
    /// Call [`Emitter::rewind`] before the first step.
    pub fn new(spec: &EmitterSpec) -> Result<Emitter, Error> {
        Ok(Emitter {
            store: ParticleStore::with_layout(spec.layout.clone(), first_capacity(spec))?,
            phase: Phase::Silent,
            clock: EmissionClock::default(),
            sweep_phase: 0.0,
            identity: Identity::default(),
            born: 0,
            first_newborn: 0,
            listens: 0,
            previous_origin: None,
            velocity: Vec3::ZERO,
            placement: Placement::IDENTITY,
            local_matrix: spec.matrix,
            runs: Runs::default(),
            opened_runs: Vec::new(),
            pace: Pace::NONE,
            trails: spec.trail().map_or_else(Trails::default, |trail| Trails::new(trail.length.formula.ceiling())),
        })
    }

    /// Back to before the first step. The store keeps its capacity.
    pub fn rewind(&mut self, spec: &EmitterSpec, seed: u64, budget: &mut Budget) {
        self.identity = Identity { seed: Seed(seed), ..Identity::default() };
        self.clock = EmissionClock::default();
        self.born = 0;
        self.sweep_phase = 0.0;
        self.forget_path();
        self.start_over(spec, budget);
        if !spec.emission.tracks.is_empty() {
            self.phase = Phase::Silent;
        }
    }

    /// Clears the particles and starts the emission from its beginning.
    pub fn start_over(&mut self, spec: &EmitterSpec, budget: &mut Budget) {
        self.clear(budget);
        self.clock = EmissionClock { round: self.clock.round, ..EmissionClock::default() };
        self.begin_loop();
        self.phase = match spec.emission.only_for_others {
            true => Phase::Silent,
            false => Phase::Delayed(spec.emission.delay.at(0.0, self.identity.seed)),
        };
    }

    pub fn clear(&mut self, budget: &mut Budget) {
        budget.particles -= self.store.count();
        budget.runs -= self.runs.open_count();
        self.store.set_count(0);
        self.first_newborn = 0;
        self.runs.clear();
        self.trails.clear();
    }

    /// Makes the next move a jump, with no births along the way.
    pub fn forget_path(&mut self) {
        self.previous_origin = None;
        self.velocity = Vec3::ZERO;
    }

    /// Reads fields from all over the struct; see [`ParticleStore::prefetch`].
    #[inline(always)]
    pub fn prefetch(&self) -> u32 {
        let counts = self.store.count()
            ^ self.first_newborn
            ^ self.clock.next_cycle
            ^ self.runs.open_count()
            ^ self.trails.widths.len();
        let places = self.placement.matrix.translation.x + self.placement.scale.x + self.velocity.x;
        counts as u32 ^ places.to_bits() ^ u32::from(self.listens) ^ self.identity.steps
    }

    pub fn seed(&self) -> Seed {
        self.identity.seed
    }

    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Elapsed | Phase::Silent) && self.store.count() == 0 && self.runs.open_count() == 0
    }

    pub fn bytes(&self) -> usize {
        let runs = size_of_val(self.runs.list.as_slice()) + size_of_val(self.opened_runs.as_slice());
        size_of::<Emitter>() + self.store.bytes() + self.trails.bytes() + runs
    }

    /// The matrix that takes a row's position into the world.
    pub fn space_of(&self, spec: &EmitterSpec, row: usize) -> Affine3A {
        if spec.world_positions {
            return Affine3A::IDENTITY;
        }
        spec.anchor
            .and_then(|anchor| self.runs.matrix_of(self.store.column(anchor)[row]))
            .unwrap_or(self.placement.matrix)
    }

    /// Moves everything that is kept in world space.
    pub fn shift(&mut self, spec: &EmitterSpec, offset: Vec3) {
        self.placement.matrix.translation += Vec3A::from(offset);
        self.previous_origin = self.previous_origin.map(|origin| origin + offset);
        for run in &mut self.runs.list {
            run.matrix.translation += Vec3A::from(offset);
            run.previous_origin += offset;
        }
        if spec.world_positions {
            for column in [POSITION, PREVIOUS_POSITION] {
                add_uniform(&self.store.rows(), column, offset);
            }
            self.trails.shift(offset);
        }
    }
}
