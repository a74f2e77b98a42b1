//! What an emitter writes down for the GPU that holds its particles. `js/compute` reads these by generated offsets.
//!
//! Every field is one or more 32-bit words, and every order begins with a [`Heading`].

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub enum OrderKind {
    /// A [`BirthOrder`], and a [`crate::leg::LegOrder`] if its source moves. The next act carries it out.
    Births,
    /// For the latest births: position, velocity, size, colour and life, each as a length and so many numbers.
    Overrides,
    /// The three acts. Each is an [`Act`] and the parameters; a step's fields and obstacles follow those.
    Step,
    Rest,
    Frame,
    /// An [`Amendment`], the leg that was forecast, and the true one.
    Amendment,
    /// The samples of the height fields that the following steps meet, end to end.
    Heights,
    /// The mesh that the following births are on, as [`crate::shape::Model::write`] gives it.
    Model,
    /// For the next births: a [`PoseOrder`] and the pose.
    Pose,
    /// Three numbers to add to all that is in the world.
    Shift,
    Clear,
    /// Ids begin again.
    Rewind,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Heading {
    pub kind: u32,
    /// In words, with this heading.
    pub length: u32,
    /// Puts the orders of several emitters in sequence. It wraps.
    pub stamp: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct BirthOrder {
    pub first_id: u32,
    /// For a cohort, that of each of its runs.
    pub count: u32,
    pub first_of_loop: u32,
    /// No particle of these is left after so many steps.
    pub lasts: u32,
    /// The parent's place in the effect, or `u32::MAX` for the emitter's own births.
    pub parent: u32,
    /// The parent's `serial` times [`crate::limits::BEHAVIORS`], plus the link's place among its links.
    pub cohort: u32,
    pub fraction: f32,
    pub start_x: f32,
    /// The unrounded count of a burst, or else 0.
    pub burst: f32,
    /// The share of the arc at which the shape's sweep stands.
    pub swept: f32,
    pub first_moment: f32,
    pub stride: f32,
    pub velocity: [f32; 3],
    pub matrix: [f32; 12],
}

/// The emitter as a step or a frame finds it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Act {
    pub seed: [u32; 2],
    pub step: u32,
    /// Counts the steps that were ordered. No rewind sets it back.
    pub serial: u32,
    pub has_jumped: u32,
    /// The ids whose moment lies after the frame: the first, and how many.
    pub unborn: [u32; 2],
    pub field_count: u32,
    pub obstacle_count: u32,
    pub elapsed: f32,
    pub looped: f32,
    /// Of a frame: the share of a step by which it is ahead, and the play's time in seconds.
    pub ahead: f32,
    pub time: f32,
    pub motion_scale: f32,
    pub size_scale: f32,
    pub tint: [f32; 4],
    pub origin: [f32; 3],
    pub world_origin: [f32; 3],
    pub camera: [f32; 3],
    pub step_move: [f32; 3],
    pub matrix: [f32; 12],
}

/// Births that a forecast has placed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Amendment {
    pub first_id: u32,
    pub count: u32,
    pub first_moment: f32,
    pub stride: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PoseOrder {
    pub is_steady: u32,
    /// By how much the births' step begins after the pose.
    pub step_start: f32,
    pub joint_count: u32,
}
