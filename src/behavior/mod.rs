//! Behaviours: kernels that change a block of rows at birth or on each step.

mod color;
mod emit_direction;
mod fields;
mod force;
mod frame;
mod gravity;
mod inherit_velocity;
mod limit_speed;
mod noise;
mod orbit;
mod parameter;
mod read;
mod rotation;
mod script;
mod sequences;
mod size;
mod speed;
mod trail_width;
mod turbulence;
mod velocity;

use glam::Vec3;
pub use read::{Behaviors, Trigger};
pub use script::Script;

use crate::collision::Field;
use crate::emitter::{Placement, Runs, Trails};
use crate::generator::Workspace;
use crate::random::Random;
use crate::simd::{F4, V3};
use crate::store::columns::{POSITION, PREVIOUS_POSITION};
use crate::store::{Column, Rows};

/// What a kernel may know beyond its rows. It is the same for a whole emitter and step.
pub struct Surroundings<'a> {
    pub dt: f32,
    /// Seconds the emitter had simulated when this step began.
    pub elapsed: f64,
    /// The same since its latest loop began, and the id of that loop's first birth.
    pub looped: f64,
    pub first_of_loop: u32,
    pub seed: u32,
    pub step: u32,
    pub placement: &'a Placement,
    pub world_space: bool,
    /// The emitter's velocity in the world.
    pub velocity: Vec3,
    /// Where simulation space had its origin before any shift of the world.
    pub origin: Vec3,
    pub tint: F4,
    pub size_scale: f32,
    pub fields: &'a [Field],
}

impl Surroundings<'_> {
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
    pub around: &'a Surroundings<'a>,
    pub trails: &'a mut Trails,
    pub runs: &'a Runs,
    pub unsaved: Unsaved,
}

/// Columns whose previous value is still to be saved in this step. The first kernel to write one saves it in the same
/// pass, which hides the wait for memory behind its arithmetic.
#[derive(Clone, Copy)]
pub struct Unsaved {
    pub position: bool,
    pub size: bool,
    pub color: bool,
}

impl Unsaved {
    pub const NONE: Unsaved = Unsaved { position: false, size: false, color: false };
}

impl Block<'_> {
    /// Every kernel that moves particles calls this first.
    #[inline(never)]
    fn save_positions(&mut self) {
        if std::mem::take(&mut self.unsaved.position) {
            self.rows.copy(POSITION, PREVIOUS_POSITION);
        }
    }
}

pub trait Kernel {
    /// Runs once on newborns, which are already in simulation space.
    fn birth(&self, _block: &mut Block, _random: &mut Random) {}

    fn step(&self, _block: &mut Block) {}

    /// True if the kernel only derives size, colour or frame from age, so that running it again does no harm.
    fn is_appearance(&self) -> bool {
        false
    }
}

/// `column += change` for each group of a block.
#[inline(always)]
fn add_to(rows: &Rows, column: Column<[f32; 3]>, changes: impl Iterator<Item = V3>) {
    for (cell, change) in rows.groups(column).iter().zip(changes) {
        let ([a, b, c], [x, y, z]) = (cell.get(), change.pack());
        cell.set([a + x, b + y, c + z]);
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
