//! A world: the instances that play, the colliders and fields they meet, and the one clock that drives them.

mod control;
mod detail;
mod instance;
mod live_edit;
mod motion;
mod painter;
mod parameters;
mod round;
mod scenery;
mod sleep;
mod sleeping;
mod snapshot;
mod stepping;
mod update;
mod wave;

pub use detail::{Detail, Falloff};
use std::cell::Cell;

use glam::{Affine3A, Vec3};
pub use instance::{Instance, Pause};
pub use painter::Painter;
pub use scenery::SceneryId;
pub use snapshot::Snapshot;
use update::Update;
use wave::Wave;
pub use wave::wave_length;

use crate::collision::{Colliders, Fields};
use crate::effect::Effect;
use crate::emitter::{Budget, Context, Controls, Emitter, EventLog, Scratch};
use crate::json::{count_to_text, join};
use crate::placement::affine_from;
use crate::random::SeedSequence;
use crate::schema::Range;
use crate::store::ParticleStore;
use crate::{Error, limits, memory};

/// Names one play of an effect. Ids are never reused, not even after a restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstanceId(pub(crate) u64);

/// Settings of a [`World`].
#[derive(Clone, Copy, Debug)]
pub struct WorldOptions {
    /// Seeds the instances that are played without a seed of their own. By default it is random, or 0 on a host that
    /// has no source of randomness.
    pub seed: u64,
    /// The fixed step, in seconds.
    pub step: f64,
    /// Births beyond this many live particles are dropped.
    pub max_particles: usize,
}

pub(crate) fn random_seed() -> u64 {
    getrandom::u64().unwrap_or_default()
}

impl Default for WorldOptions {
    fn default() -> WorldOptions {
        WorldOptions { seed: random_seed(), step: 1.0 / 60.0, max_particles: 2_000_000 }
    }
}

/// Settings of one play.
#[derive(Clone, Copy, Debug)]
pub struct PlayOptions {
    /// Without one, the world picks the next of its own sequence.
    pub seed: Option<u64>,
    /// Column-major.
    pub matrix: [f32; 16],
    /// Frees the instance when it has finished.
    pub auto_dispose: bool,
}

impl Default for PlayOptions {
    fn default() -> PlayOptions {
        PlayOptions { seed: None, matrix: glam::Mat4::IDENTITY.to_cols_array(), auto_dispose: true }
    }
}

/// Your own behaviour. An emitter calls it where its description lists `{ "type": "Script", "name": … }`.
pub trait Behavior {
    /// Called once per emitter and step, with the step's length in seconds.
    fn step(&mut self, particles: &mut crate::Particles, dt: f64);
}

/// Plays effects on a fixed step.
pub struct World {
    pub(crate) state: Snapshot,
    pub(crate) step: f64,
    /// Of the first camera. Like the other cameras, it is no part of a snapshot.
    pub(crate) camera_position: Vec3,
    next_id: u64,
    latest_found: Cell<usize>,
    scratch: Box<Scratch>,
    wave: Wave,
    pub(crate) events: EventLog,
    /// The running update, or else the latest.
    pub(crate) update: Update,
    behaviors: Vec<(String, Box<dyn Behavior>)>,
}

pub(crate) fn checked_matrix(columns: &[f32; 16]) -> Result<Affine3A, Error> {
    // Hiding the length keeps the loop from being unrolled sixteen times.
    match std::hint::black_box(columns.as_slice())
        .iter()
        .position(|&number| number.is_nan() || number.abs() > limits::MAGNITUDE as f32)
    {
        Some(index) => Err(Error::number(
            &join(&["matrix[", &count_to_text(index), "]"]),
            f64::from(columns[index]),
            &Range::ANY.remedy(),
        )),
        None => Ok(affine_from(columns)),
    }
}

pub(crate) fn checked(name: &str, number: f64, range: Range) -> Result<f64, Error> {
    if range.contains(number) { Ok(number) } else { Err(Error::number(name, number, &range.remedy())) }
}

impl World {
    /// An empty world.
    pub fn new(options: WorldOptions) -> Result<World, Error> {
        checked("maxParticles", options.max_particles as f64, Range::new(0.0, limits::ROWS as f64))?;
        Ok(World {
            step: checked("step", options.step, Range::new(1e-4, 1.0))?,
            state: Snapshot {
                instances: Vec::new(),
                gaps: 0,
                has_scripts: false,
                colliders: Colliders::default(),
                fields: Fields::default(),
                seeds: SeedSequence::new(options.seed),
                budget: Budget { max_particles: options.max_particles, ..Budget::default() },
                origin: Vec3::ZERO,
            },
            camera_position: Vec3::ZERO,
            next_id: 1,
            latest_found: Cell::new(0),
            scratch: Box::default(),
            wave: Wave::default(),
            events: EventLog::default(),
            update: Update::default(),
            behaviors: Vec::new(),
        })
    }

    pub(crate) fn take_id(&mut self) -> u64 {
        self.next_id += 1;
        self.next_id - 1
    }

    /// Starts an effect. Its first step comes with the next update.
    pub fn play(&mut self, effect: &Effect, options: PlayOptions) -> Result<InstanceId, Error> {
        let id = InstanceId(self.take_id());
        self.play_as(id, effect, options).map(|()| id)
    }

    /// A play that a script queued has had its id since it was asked for.
    pub(crate) fn play_as(&mut self, id: InstanceId, effect: &Effect, options: PlayOptions) -> Result<(), Error> {
        let matrix = checked_matrix(&options.matrix)?;
        let plays = self.state.instances.len() + 1;
        // Ending a play frees memory, and so must need none.
        let has_room = memory::reserve_total(&mut self.state.instances, plays)
            && memory::reserve_total(&mut self.update.ended, plays)
            && memory::has_room(effect.0.emitters.len() * size_of::<Emitter>());
        memory::granted(has_room)?;
        let mut instance = Instance::new(id.0, effect, matrix);
        instance.auto_dispose = options.auto_dispose;
        instance.rewind(
            options.seed.unwrap_or_else(|| self.state.seeds.next_seed()),
            self.step,
            &mut self.state.budget,
        );
        let place = self.state.instances.partition_point(|other| other.id < id.0);
        self.state.instances.insert(place, instance);
        self.state.has_scripts |= effect.0.has_scripts;
        Ok(())
    }

    /// Gives scripts of this name their code.
    pub fn add_behavior(&mut self, name: &str, behavior: impl Behavior + 'static) {
        self.behaviors.retain(|(other, _)| other != name);
        self.behaviors.push((name.into(), Box::new(behavior)));
    }

    fn run_behavior(&mut self, index: usize, pause: Pause) {
        let Pause::Script { emitter, script } = pause else { return };
        let instance = &mut self.state.instances[index];
        let declared = &instance.effect.0.emitters[emitter].behaviors;
        let script = &declared.scripts[script];
        if let Some((_, behavior)) = self.behaviors.iter_mut().find(|(name, _)| *name == script.name) {
            let rows = instance.emitters[emitter].store.rows();
            behavior.step(&mut crate::Particles::new(rows, &declared.named_columns), self.step);
        }
    }

    /// One instance, and the rest of the world as its step sees it.
    #[inline(always)]
    pub(crate) fn split(&mut self, index: usize) -> (&mut Instance, Context<'_>) {
        let (instances, _, mut context) = self.parts();
        let instance = &mut instances[index];
        context.controls = instance.controls;
        (instance, context)
    }

    #[inline(always)]
    fn parts(&mut self) -> (&mut [Instance], &mut Wave, Context<'_>) {
        let Snapshot { instances, colliders, fields, budget, origin, .. } = &mut self.state;
        let context = Context {
            dt: self.step,
            origin: *origin,
            camera: self.camera_position,
            colliders,
            fields,
            controls: Controls::NEUTRAL,
            skips_births: false,
            budget,
            scratch: &mut self.scratch,
            events: &mut self.events,
        };
        (instances, &mut self.wave, context)
    }

    pub(crate) fn index_of(&self, id: InstanceId) -> Result<usize, Error> {
        let instances = &self.state.instances;
        // Games mostly go through their plays in order, and a search would miss the cache at every turn.
        let near = self.latest_found.get();
        let is_there = |&index: &usize| instances.get(index).is_some_and(|instance| instance.id == id.0);
        let search = || instances.binary_search_by_key(&id.0, |instance| instance.id).ok();
        let found = (near..near + 2).find(is_there).or_else(search).inspect(|&index| self.latest_found.set(index));
        found.filter(|&index| !instances[index].is_gap()).ok_or(Error::Disposed("instance"))
    }

    pub(crate) fn instance(&mut self, id: InstanceId) -> Result<&mut Instance, Error> {
        let index = self.index_of(id)?;
        Ok(&mut self.state.instances[index])
    }

    /// All live particles.
    pub fn count(&self) -> usize {
        self.state.budget.particles
    }

    /// Births, runs, events and steps that found no room so far.
    pub fn dropped(&self) -> f64 {
        self.state.budget.dropped
    }

    /// The memory that particles and emitters take.
    pub fn bytes(&self) -> usize {
        self.state.bytes()
    }

    /// The particles of an instance's emitter, by its place in the effect.
    pub fn store(&mut self, id: InstanceId, emitter: usize) -> Result<&mut ParticleStore, Error> {
        let (instance, mut context) = self.split(self.index_with(id, emitter)?);
        let found = &mut instance.emitters[emitter];
        found.reveal(&instance.effect.0.emitters[emitter], &mut context)?;
        Ok(&mut found.store)
    }

    /// As [`World::index_of`], for an instance that must have this emitter.
    pub(crate) fn index_with(&self, id: InstanceId, emitter: usize) -> Result<usize, Error> {
        let index = self.index_of(id)?;
        match emitter < self.state.instances[index].emitters.len() {
            true => Ok(index),
            false => Err(Error::number("emitter", emitter as f64, "the effect has fewer emitters")),
        }
    }

    /// A copy of the whole state, for [`World::restore`].
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        self.state.try_clone()
    }

    /// Returns to a snapshot of this world. Instances played since are gone, and those that ended since are back.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.state = snapshot.try_clone()?;
        Ok(())
    }
}
