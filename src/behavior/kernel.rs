//! What a behaviour's kernel is given, and what it promises.

use std::cell::Cell;

use glam::Vec3;

use crate::collision::Fields;
use crate::generator::{Color, Gradient, Size, Value, Workspace};
use crate::json::{Json, join};
use crate::leg::Spacing;
use crate::placement::Placement;
use crate::random::{ParticleSeeds, Seed};
use crate::schema::{Cursor, choices};
use crate::simd::{F4, V3};
use crate::store::columns::ID;
use crate::store::{Column, ColumnSet, Row, Rows, Runs, Trails};

/// What a kernel may know beyond its rows. It is the same for a whole emitter and step.
pub struct Uniforms<'a> {
    pub dt: f32,
    /// What ages grow by.
    pub exact_dt: f64,
    /// Seconds the emitter had simulated when this step began.
    pub elapsed: f64,
    /// The same since its latest loop began, and the id of that loop's first birth.
    pub looped: f64,
    pub first_of_loop: u32,
    pub seed: Seed,
    pub step: u32,
    pub placement: &'a Placement,
    pub world_space: bool,
    pub mirrors: bool,
    /// How far the emitter moves in this step, in the world.
    pub step_move: Vec3,
    /// For a birth: its source's velocity in the world, and how far along this step's move each row is born.
    pub velocity: Vec3,
    pub births: Spacing,
    /// Where simulation space had its origin before any shift of the world.
    pub origin: Vec3,
    /// The same for the world itself, and where its first camera is.
    pub world_origin: Vec3,
    pub camera: Vec3,
    /// What the play's [`crate::placement::MotionScale`] leaves to kernels: of lengths in simulation space, and of sizes.
    pub length_scale: f32,
    pub width_scale: f32,
    pub trail_ring: Option<Column<u32>>,
    /// Its trails are in the world, though its particles are not.
    pub leaves_trails_behind: bool,
    pub tint: F4,
    pub size_scale: f32,
    pub fields: &'a Fields,
}

impl Uniforms<'_> {
    /// A world direction in simulation space.
    pub fn localise(&self, world: Vec3) -> Vec3 {
        if self.world_space { world } else { self.placement.world_to_local() * world }
    }
}

/// Up to [`crate::store::BLOCK`] rows and all that a kernel needs to change them.
pub struct Block<'a> {
    pub rows: Rows<'a>,
    /// `age / life` per row.
    pub progress: &'a [F4],
    pub work: &'a mut Workspace,
    pub uniforms: &'a Uniforms<'a>,
    pub trails: &'a mut Trails,
    pub runs: &'a Runs,
    /// For an appearance kernel: the columns that it is the first in this step to overwrite.
    pub unsaved: ColumnSet,
}

impl<'a> Block<'a> {
    /// Where an appearance kernel puts what `column` held: in `previous`, unless that is done.
    pub fn save_to<T: Row>(&self, column: Column<T>, previous: Column<T>) -> Option<&'a [Cell<T::Group>]> {
        self.unsaved.has(column).then(|| self.rows.groups(previous))
    }

    pub fn seeds(&self, group: usize) -> ParticleSeeds {
        self.uniforms.seed.of_particles(self.rows.groups(ID)[group].get().to_bits())
    }
}

/// What a kernel's step reads of the play that its rows belong to. Plays that agree in that are stepped with one call.
#[derive(Clone, Copy, PartialEq)]
pub enum Reads {
    Nothing,
    /// The tint and the size scale.
    Factors,
    /// The placement, apart from its origin.
    Axes,
    /// Anything else, such as its seed, clock or trails.
    Play,
}

/// A look that is the start value times a function of `age / life`, and so need not be stored.
#[derive(Clone, Copy)]
pub enum OverLife<'a> {
    Size(&'a Size),
    Color(&'a Color),
}

/// What the frame pass applies to a strip, from 0 at its head to 1 at its tail.
pub enum AlongLength<'a> {
    Width { width: &'a Value, is_absolute: bool, includes_head: bool },
    Color(&'a Gradient),
}

choices! {
    /// What a box that particles wrap in follows.
    pub enum Around { Camera = "camera", Emitter = "emitter" }
}

pub trait Kernel {
    /// The columns, of those that every store has, that `step` changes. The step keeps their previous values, and skips
    /// that work for the others. A debug build checks that the list is complete.
    fn writes(&self) -> ColumnSet;

    /// Saying less than the default makes many small plays faster. `tests/core/pools.test.mjs` checks the claim.
    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Play
    }

    /// True if it moves local-space particles by the world's units, which their emitter's scale does not change.
    fn acts_in_world(&self) -> bool {
        false
    }

    /// True if `step` comes after the particles have moved, wherever it stands in the list.
    fn follows_move(&self) -> bool {
        false
    }

    /// The column in which it marks the rows that arrive somewhere.
    fn arrivals(&self) -> Option<Column<f32>> {
        None
    }

    fn wraps_around(&self) -> Option<Around> {
        None
    }

    fn over_life(&self) -> Option<OverLife<'_>> {
        None
    }

    fn along_length(&self) -> Option<AlongLength<'_>> {
        None
    }

    /// Runs once on newborns, which are already in simulation space.
    fn birth(&self, _block: &mut Block) {}

    fn step(&self, _block: &mut Block) {}

    /// True if the kernel only derives size, colour or frame from age, so that running it again does no harm. Such a
    /// kernel saves what it overwrites itself: see [`Block::save_to`].
    fn is_appearance(&self) -> bool {
        false
    }
}

/// The rule of a behaviour that works in one render mode only.
#[inline(never)]
pub fn require_mode(behavior: &Json, mode: &str, instead: &str, at: &Cursor) {
    if at.earlier("renderMode").as_text() != mode {
        at.fail_key(behavior, "type", &join(&["set renderMode to \"", mode, "\" for it, or use ", instead]));
    }
}

/// The rule of a behaviour that works along a strip.
pub fn require_strip(behavior: &Json, instead: &str, at: &Cursor) {
    if !["blade", "ribbon", "beam"].contains(&at.earlier("renderMode").as_text()) {
        require_mode(behavior, "trail", instead, at);
    }
}

/// `column += change` for each group of a block.
#[inline(always)]
pub fn add_to(rows: &Rows, column: Column<[f32; 3]>, changes: impl Iterator<Item = V3>) {
    for (cell, change) in rows.groups(column).iter().zip(changes) {
        let [a, b, c] = cell.get();
        let [x, y, z] = change.pack();
        cell.set([a + x, b + y, c + z]);
    }
}

/// `column += direction · amount`, with an amount for each row.
#[inline(never)]
pub fn add_along(rows: &Rows, column: Column<[f32; 3]>, direction: Vec3, amounts: &[F4]) {
    let [x, y, z] = V3::splat(direction).pack();
    for (cell, amount) in rows.groups(column).iter().zip(amounts) {
        let [a, b, c] = cell.get();
        let [i, j, k] = amount.spread();
        cell.set([a + x * i, b + y * j, c + z * k]);
    }
}

/// `column += change` with one change for all rows.
#[inline(never)]
pub fn add_uniform(rows: &Rows, column: Column<[f32; 3]>, change: Vec3) {
    let [x, y, z] = V3::splat(change).pack();
    for cell in rows.groups(column) {
        let [a, b, c] = cell.get();
        cell.set([a + x, b + y, c + z]);
    }
}
