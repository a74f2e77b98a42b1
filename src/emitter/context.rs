//! What a step needs from the world and the instance.

use glam::Vec3;

use super::events::EventLog;
use super::motion::RowSet;
use crate::collision::{Colliders, Fields, Impact, Obstacle};
use crate::generator::Workspace;
use crate::simd::F4;
use crate::store::{Lanes, RowMove, Run};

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

/// A run on its way to its target.
pub struct Firing {
    pub target: usize,
    pub run: Run,
}

/// Buffers that outlive a step only so that the next one need not allocate.
pub struct Scratch {
    pub work: Workspace,
    pub progress: Lanes,
    /// For each crew of the running wave, the rows whose life has ended.
    pub expired: Vec<RowSet>,
    /// Rows whose life ended in this step, and rows to remove. They differ for trails, which outlast their particle.
    pub died: Vec<u32>,
    pub removed: Vec<u32>,
    pub moves: Vec<RowMove>,
    pub firings: Vec<Firing>,
    /// The rows that hit a collider.
    pub impacts: Vec<(usize, Impact)>,
    pub obstacles: Vec<Obstacle>,
}

impl Default for Scratch {
    fn default() -> Scratch {
        Scratch {
            work: Workspace::default(),
            progress: bytemuck::Zeroable::zeroed(),
            expired: Vec::new(),
            died: Vec::new(),
            removed: Vec::new(),
            moves: Vec::new(),
            firings: Vec::new(),
            impacts: Vec::new(),
            obstacles: Vec::new(),
        }
    }
}

pub struct Context<'a> {
    pub dt: f64,
    pub origin: Vec3,
    pub colliders: &'a Colliders,
    pub fields: &'a Fields,
    pub controls: Controls,
    /// Births take their ids and nothing else, since they would be gone before the prewarm ends.
    pub skips_births: bool,
    pub budget: &'a mut Budget,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut EventLog,
}

/// The part of a [`Context`] that kernels see.
pub struct Ambient<'a> {
    pub dt: f64,
    pub origin: Vec3,
    pub fields: &'a Fields,
    pub controls: Controls,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn ambient(&self) -> Ambient<'a> {
        Ambient { dt: self.dt, origin: self.origin, fields: self.fields, controls: self.controls }
    }
}
