//! A playing emitter: its particles, its clock and its place in the world.

mod block_pass;
mod by_hand;
mod clock;
mod contact;
mod context;
mod derived;
mod events;
mod factors;
mod growth;
mod heritage;
mod history;
mod motion;
mod on_mesh;
mod orders;
mod orient;
mod path;
mod remote;
mod spawn;
mod step;
mod sub_emitters;
mod succession;

pub use block_pass::{BlockPass, Shift};
pub use by_hand::Overrides;
use context::Ambient;
pub use context::{Budget, Context, Controls, Scratch};
pub use events::{EventLog, EventSource, EventSpan};
use glam::{Affine3A, Vec3, Vec3A};
pub use orders::{Act, Amendment, BirthOrder, Heading, OrderKind, PoseOrder};
pub use path::{Frame, Ids};
use path::{Path, RateBirths};
use remote::Remote;
use sub_emitters::OpenedRun;
pub use sub_emitters::settle_links;

use crate::behavior::{Uniforms, add_uniform};
use crate::collision::Pace;
use crate::effect::EmitterSpec;
use crate::leg::Spacing;
use crate::memory;
use crate::placement::Placement;
use crate::random::Seed;
use crate::shape::PosedMesh;
use crate::store::columns::*;
use crate::store::{ColumnSet, EmissionClock, Parameters, ParticleStore, Runs, Seat, Trails};

/// The bits of a strand that tell its source: the index of a run, or all of them for the emitter itself. The others tell
/// apart the runs that have had one index, and the stretches between the emitter's jumps.
pub const STRAND_SOURCE: u32 = (1 << STRAND_BITS) - 1;
const STRAND_BITS: u32 = 18;
const _: () = assert!(crate::limits::RUNS < STRAND_SOURCE as usize);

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
        step_move: Vec3,
        ambient: &Ambient<'c>,
    ) -> Uniforms<'s> {
        let motion_scale = &placement.motion_scale;
        Uniforms {
            exact_dt: ambient.dt,
            dt: ambient.dt as f32,
            elapsed: f64::from(self.steps) * ambient.dt,
            looped: f64::from(self.steps.wrapping_sub(self.steps_before_loop)) * ambient.dt,
            first_of_loop: self.first_of_loop,
            seed: self.seed,
            step: self.steps,
            placement,
            world_space: spec.world_positions,
            mirrors: spec.mirrors,
            step_move,
            velocity: Vec3::ZERO,
            births: Spacing::default(),
            origin: if spec.world_positions { motion_scale.apply(ambient.origin) } else { Vec3::ZERO },
            world_origin: ambient.origin,
            camera: ambient.camera,
            length_scale: if spec.world_positions { motion_scale.factor } else { 1.0 },
            width_scale: spec.size_scale(placement),
            trail_ring: spec.trail().map(|trail| trail.ring),
            leaves_trails_behind: spec.leaves_trails_behind(),
            tint: ambient.controls.tint,
            size_scale: ambient.controls.size_scale,
            fields: ambient.fields,
        }
    }
}

/// The fields that every step reads come first, and share few cache lines.
#[repr(C)]
pub struct Emitter {
    pub store: ParticleStore,
    pub phase: Phase,
    /// Its rows have had the running step's kernels already, as part of a crew.
    pub seat: Option<Seat>,
    /// Rows from here on have not been stepped yet.
    first_newborn: usize,
    /// One bit per [`EventKind`] that someone listens to.
    pub listens: u8,
    /// Its play has been stopped.
    pub is_stopped: bool,
    /// Its space has jumped since its latest step, and so will that of sub-emitters this many links down.
    pub jump_depth: u8,
    /// How often it has left its particles behind by a jump. It wraps.
    jumps: u8,
    born: u32,
    /// There while its particles are on a GPU.
    pub remote: Option<Box<Remote>>,
    /// The runs that emit on this emitter.
    pub runs: Runs,
    identity: Identity,
    clock: EmissionClock,
    rate_births: RateBirths,
    path: Option<Box<Path>>,
    /// In the world, during the latest step.
    velocity: Vec3,
    step_move: Vec3,
    pub placement: Placement,
    /// The scale, up to 1, that its particles' gains are right for.
    settled_scale: Vec3,
    sweep_phase: f64,
    /// Relative to the instance.
    pub local_matrix: Affine3A,
    /// The runs that its particles have opened.
    opened_runs: Vec<OpenedRun>,
    pub trails: Trails,
    pub pace: Pace,
    /// What a `mesh` shape bears on.
    pub mesh: Option<Box<PosedMesh>>,
}

impl Emitter {
    /// Call [`Emitter::rewind`] before the first step.
    pub fn new(spec: &EmitterSpec, parameters: &Parameters) -> Emitter {
        let unstored = spec.derived_look.as_ref().map_or(ColumnSet::NONE, |look| look.columns);
        let mut store = ParticleStore::empty(spec.layout.clone(), unstored);
        store.parameters = parameters.clone();
        Emitter {
            store,
            seat: None,
            phase: Phase::Silent,
            clock: EmissionClock::default(),
            sweep_phase: 0.0,
            identity: Identity::default(),
            born: 0,
            jumps: 0,
            first_newborn: 0,
            listens: 0,
            is_stopped: false,
            jump_depth: 0,
            rate_births: RateBirths::default(),
            path: None,
            step_move: Vec3::ZERO,
            velocity: Vec3::ZERO,
            placement: Placement::IDENTITY,
            settled_scale: Vec3::ONE,
            local_matrix: spec.matrix,
            runs: Runs::default(),
            opened_runs: Vec::new(),
            pace: Pace::NONE,
            mesh: None,
            remote: None,
            trails: spec
                .trail()
                .map_or_else(Trails::default, |trail| Trails::new(trail.samples(trail.length.formula.ceiling()))),
        }
    }

    /// `None` if there is no memory.
    pub fn try_clone(&self) -> Option<Emitter> {
        let pose_bytes = self.mesh.as_ref().map_or(0, |mesh| mesh.bytes());
        ((self.path.is_none() && pose_bytes == 0) || memory::has_room(pose_bytes)).then_some(())?;
        Some(Emitter {
            // A world that has one takes no snapshot.
            remote: None,
            mesh: self.mesh.clone(),
            path: self.path.clone(),
            store: self.store.try_clone().ok()?,
            runs: self.runs.try_clone()?,
            opened_runs: memory::copy(&self.opened_runs)?,
            trails: self.trails.try_clone()?,
            placement: self.placement.clone(),
            ..*self
        })
    }

    pub fn trail_points(&self) -> usize {
        self.store.count() * self.trails.points_each()
    }

    /// Back to before the first step. The store keeps its capacity.
    pub fn rewind(&mut self, spec: &EmitterSpec, seed: u64, budget: &mut Budget) {
        self.identity = Identity { seed: Seed(seed), ..Identity::default() };
        self.clock = EmissionClock::default();
        self.born = 0;
        if let Some(remote) = &mut self.remote {
            remote.begin(OrderKind::Rewind);
        }
        self.is_stopped = false;
        self.sweep_phase = 0.0;
        self.settled_scale = self.small_scale();
        self.forget_path();
        self.start_over(spec, budget);
        if !spec.emission.tracks.is_empty() {
            self.phase = Phase::Silent;
        }
    }

    /// Clears the particles and starts the emission from its beginning.
    pub fn start_over(&mut self, spec: &EmitterSpec, budget: &mut Budget) {
        self.clear(budget);
        let mut clock = EmissionClock { round: self.clock.round, ..EmissionClock::default() };
        self.begin_loop(&mut clock, None);
        self.clock = clock;
        self.phase = match spec.emission.only_for_others {
            true => Phase::Silent,
            false => Phase::Delayed(self.read(&spec.emission.delay, 0.0)),
        };
    }

    pub fn clear(&mut self, budget: &mut Budget) {
        budget.particles -= self.store.count();
        budget.runs -= self.runs.open_count();
        budget.trail_points -= self.trail_points();
        self.store.set_count(0);
        self.first_newborn = 0;
        self.runs.clear();
        self.trails.clear();
        if let Some(remote) = &mut self.remote {
            remote.begin(OrderKind::Clear).steps_left = 0;
        }
    }

    pub fn seed(&self) -> Seed {
        self.identity.seed
    }

    /// The id of the next birth.
    pub fn born(&self) -> u32 {
        self.born
    }

    /// The ribbon that its own births now join.
    pub fn strand(&self) -> u32 {
        u32::from(self.jumps) << STRAND_BITS | STRAND_SOURCE
    }

    /// The stored size and colour columns that may differ from their previous twins.
    #[inline(always)]
    pub fn changing_look(&self, spec: &EmitterSpec) -> ColumnSet {
        let written = spec.behaviors.writes.union(self.touched(spec)).without(self.store.unstored());
        motion::changing(written).without(ColumnSet::of(POSITION).with(ROTATION))
    }

    /// The columns that anything but its kernels may change.
    #[inline(always)]
    fn touched(&self, spec: &EmitterSpec) -> ColumnSet {
        if spec.behaviors.scripts.is_empty() { self.store.exposed() } else { motion::SMOOTHED.with(SCALARS) }
    }

    /// About what its step and its records cost the cache, in rows.
    #[inline(always)]
    pub fn weight(&self) -> usize {
        let own = if self.is_moving() { 8 } else { 4 };
        own + self.store.count() + self.runs.open_count() + usize::from(self.clock.owed > 0.0)
    }

    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Elapsed | Phase::Silent)
            && self.store.count() == 0
            && self.runs.open_count() == 0
            && self.remote.as_ref().is_none_or(|remote| remote.steps_left == 0)
    }

    pub fn bytes(&self) -> usize {
        let runs = size_of_val(self.runs.list.as_slice())
            + size_of_val(self.runs.heritages.as_slice())
            + size_of_val(self.opened_runs.as_slice());
        size_of::<Emitter>() + self.store.bytes() + self.trails.bytes() + runs
    }

    /// The matrix that takes a row's position into the world.
    pub fn space_of(&self, spec: &EmitterSpec, row: usize) -> Affine3A {
        if spec.world_positions {
            return Affine3A::IDENTITY;
        }
        spec.anchor.and_then(|anchor| self.runs.matrix_of(self.store.get(anchor, row))).unwrap_or(self.placement.matrix)
    }

    /// Moves everything that is kept in world space.
    pub fn shift(&mut self, spec: &EmitterSpec, offset: Vec3) {
        self.placement.matrix.translation += Vec3A::from(offset);
        self.placement.motion_scale.pivot += offset;
        if let Some(path) = &mut self.path {
            path.shift(offset);
        }
        if let Some(mesh) = &mut self.mesh {
            mesh.shift(offset);
        }
        if let Some(remote) = &mut self.remote {
            remote.begin(OrderKind::Shift).add(&offset);
        }
        for run in &mut self.runs.list {
            run.matrix.translation += Vec3A::from(offset);
            run.previous_origin += offset;
        }
        if spec.world_positions {
            for column in [POSITION, PREVIOUS_POSITION] {
                add_uniform(&self.store.rows(), column, offset);
            }
        }
        if spec.world_positions || spec.leaves_trails_behind() {
            self.trails.shift(offset);
        }
    }
}
