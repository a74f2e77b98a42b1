//! A playing emitter: its particles, its clock and its place in the world.

mod birth;
mod by_hand;
mod clock;
mod contact;
mod events;
mod motion;
mod placement;
mod runs;
mod step;
mod sub_emitters;
mod trails;

pub use by_hand::Overrides;
use clock::Clock;
pub use events::{EventKind, EventLog, EventSpan};
use glam::{Affine3A, Vec3};
pub use placement::{Placement, affine_from, bounded, inverse_or_zero};
pub use runs::{NONE, Runs};
pub use sub_emitters::settle_links;
pub use trails::{Sample, Trails};

use crate::Error;
use crate::behavior::Surroundings;
use crate::collision::{Collider, Field};
use crate::effect::EmitterSpec;
use crate::generator::Workspace;
use crate::random::Random;
use crate::simd::F4;
use crate::store::{Lanes, ParticleStore};

/// Small, unless the first step is sure to need more.
fn first_capacity(spec: &EmitterSpec) -> usize {
    let opening = spec.emission.waves.first().filter(|(time, _)| *time <= 0.0 && !spec.only_for_others);
    opening.map_or(0, |&(_, burst)| spec.emission.bursts[burst].count.ceiling() as usize).clamp(4, 256)
}

/// What a whole world may hold, and holds now.
#[derive(Clone, Default)]
pub struct Budget {
    pub max_particles: usize,
    pub particles: usize,
    pub runs: usize,
    /// Births and runs that found no room.
    pub dropped: f64,
}

/// An instance's live adjustments.
#[derive(Clone, Copy)]
pub struct Controls {
    pub rate_scale: f64,
    pub size_scale: f32,
    pub tint: F4,
}

/// Buffers that outlive a step only so that the next one need not allocate.
pub struct Scratch {
    pub work: Workspace,
    progress: Lanes,
    /// What warming has read, kept so that the reads are not optimised away.
    pub warmed: u32,
    /// Rows whose life ended in this step, and rows to remove. They differ for trails, which outlast their particle.
    died: Vec<u32>,
    removed: Vec<u32>,
    moves: Vec<(u32, u32)>,
    firings: Vec<sub_emitters::Firing>,
    /// Rows that hit a collider, with the point and the normal.
    hits: Vec<(usize, [Vec3; 2])>,
}

impl Default for Scratch {
    fn default() -> Scratch {
        let (work, progress) = (Workspace::default(), bytemuck::Zeroable::zeroed());
        Scratch {
            work,
            progress,
            warmed: 0,
            died: Vec::new(),
            removed: Vec::new(),
            moves: Vec::new(),
            firings: Vec::new(),
            hits: Vec::new(),
        }
    }
}

/// What a step needs from the world and the instance.
pub struct Context<'a> {
    pub dt: f64,
    pub origin: Vec3,
    pub colliders: &'a [Collider],
    pub fields: &'a [Field],
    pub controls: Controls,
    pub budget: &'a mut Budget,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut EventLog,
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
    seed: u32,
    steps: u32,
    /// The steps and births before the latest loop.
    before_loop: (u32, u32),
}

impl Identity {
    #[inline(always)]
    fn surroundings<'s, 'c: 's>(
        self,
        spec: &EmitterSpec,
        placement: &'s Placement,
        velocity: Vec3,
        context: &Context<'c>,
    ) -> Surroundings<'s> {
        Surroundings {
            dt: context.dt as f32,
            elapsed: f64::from(self.steps) * context.dt,
            looped: f64::from(self.steps.wrapping_sub(self.before_loop.0)) * context.dt,
            first_of_loop: self.before_loop.1,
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
    clock: Clock,
    sweep_phase: f64,
    random: Random,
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
    pub runs: Runs,
    pub trails: Trails,
}

impl Emitter {
    /// Call [`Emitter::rewind`] before the first step.
    pub fn new(spec: &EmitterSpec) -> Result<Emitter, Error> {
        Ok(Emitter {
            store: ParticleStore::with_layout(spec.layout.clone(), first_capacity(spec))?,
            phase: Phase::Silent,
            clock: Clock::default(),
            sweep_phase: 0.0,
            random: Random::new(0),
            identity: Identity::default(),
            born: 0,
            first_newborn: 0,
            listens: 0,
            previous_origin: None,
            velocity: Vec3::ZERO,
            placement: Placement::IDENTITY,
            local_matrix: spec.matrix,
            runs: Runs::default(),
            trails: spec.trail().map_or_else(Trails::default, |trail| Trails::new(trail.length.ceiling())),
        })
    }

    /// Back to before the first step. The store keeps its capacity.
    pub fn rewind(&mut self, spec: &EmitterSpec, seed: u64, budget: &mut Budget) {
        self.random = Random::new(seed);
        self.identity = Identity { seed: self.random.bits(), ..Identity::default() };
        (self.born, self.sweep_phase) = (0, 0.0);
        self.forget_path();
        self.start_over(spec, budget);
        if !spec.emission.tracks.is_empty() {
            self.phase = Phase::Silent;
        }
    }

    /// Clears the particles and starts the emission from its beginning.
    pub fn start_over(&mut self, spec: &EmitterSpec, budget: &mut Budget) {
        self.clear(budget);
        self.clock = Clock::default();
        self.identity.before_loop = (self.identity.steps, self.born);
        self.phase = match spec.only_for_others {
            true => Phase::Silent,
            false => Phase::Delayed(self.shared_value(&spec.emission.delay, clock::samples::DELAY, 0.0)),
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
        (self.previous_origin, self.velocity) = (None, Vec3::ZERO);
    }

    /// Reads fields from all over the struct; see [`ParticleStore::warm`].
    #[inline(always)]
    pub fn warm(&self) -> u32 {
        let counts = self.store.count()
            ^ self.first_newborn
            ^ self.clock.wave
            ^ self.runs.open_count()
            ^ self.trails.widths.len();
        let places = self.placement.matrix.translation.x + self.placement.scale.x + self.velocity.x;
        counts as u32 ^ places.to_bits() ^ u32::from(self.listens) ^ self.identity.steps
    }

    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Elapsed | Phase::Silent) && self.store.count() == 0 && self.runs.open_count() == 0
    }

    pub fn bytes(&self) -> usize {
        size_of::<Emitter>() + self.store.bytes() + self.trails.bytes() + size_of_val(self.runs.list.as_slice())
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
        use crate::store::columns::{POSITION, PREVIOUS_POSITION};
        self.placement.matrix.translation += glam::Vec3A::from(offset);
        self.previous_origin = self.previous_origin.map(|origin| origin + offset);
        for run in &mut self.runs.list {
            run.matrix.translation += glam::Vec3A::from(offset);
            run.previous_origin += offset;
        }
        if spec.world_positions {
            for column in [POSITION, PREVIOUS_POSITION] {
                crate::behavior::add_uniform(&self.store.rows(), column, offset);
            }
            self.trails.adjust([F4::ONE; 2], F4::new(offset.extend(0.0).to_array()));
        }
    }
}
