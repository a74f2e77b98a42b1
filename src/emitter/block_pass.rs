//! What a step does to one block of rows, whether those are one play's or a crew's.

use super::context::Scratch;
use super::motion::{self, RowSet};
use crate::behavior::{Block, Stage, Uniforms};
use crate::effect::EmitterSpec;
use crate::generator::Workspace;
use crate::simd::F4;
use crate::store::columns::*;
use crate::store::{ColumnSet, Layout, Rows, Runs, Trails};

/// The part of a kernel's [`Block`] that does not depend on whose rows they are.
pub struct Shift<'a> {
    pub rows: Rows<'a>,
    pub progress: &'a [F4],
    pub work: &'a mut Workspace,
    pub unsaved: ColumnSet,
}

impl Shift<'_> {
    /// Some of its rows, from a multiple of four.
    #[inline(always)]
    pub fn part(&mut self, first: usize, len: usize) -> Shift<'_> {
        let rows = self.rows.part(first, len);
        Shift { rows, progress: &self.progress[first / 4..][..rows.group_count()], work: self.work, ..*self }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, stage: &Stage, uniforms: &Uniforms, trails: &mut Trails, runs: &Runs) {
        let Shift { rows, progress, unsaved, .. } = *self;
        stage.kernel.step(&mut Block { rows, progress, work: self.work, uniforms, trails, runs, unsaved });
    }
}

pub struct BlockPass<'a> {
    pub spec: &'a EmitterSpec,
    pub layout: &'a Layout,
    /// A stage is the kernels between two of an emitter's scripts. The last also moves and ages.
    pub stage: usize,
    /// The columns that anything but the kernels may have changed.
    pub touched: ColumnSet,
    pub unstored: ColumnSet,
    pub dt: f64,
}

impl BlockPass<'_> {
    /// Calls `step` for each kernel, and returns the rows whose life is over.
    #[inline(never)]
    pub fn run(&self, rows: &Rows, scratch: &mut Scratch, step: &mut dyn FnMut(&Stage, &mut Shift)) -> RowSet {
        let spec = self.spec;
        let behaviors = &spec.behaviors;
        let position_of = |stage: usize| behaviors.scripts.get(stage).map(|script| script.position);
        let first = self.stage.checked_sub(1).and_then(position_of).unwrap_or(0);
        let kernels = &behaviors.kernels[first..position_of(self.stage).unwrap_or(behaviors.kernels.len())];
        let is_last = self.stage == behaviors.scripts.len();
        let written = behaviors.writes.union(self.touched);

        let mut unsaved = ColumnSet::NONE;
        if self.stage == 0 {
            motion::save_extras(rows, spec, self.layout);
            unsaved = motion::changing(written).without(self.unstored);
        }
        if !kernels.is_empty() {
            let progress = match spec.emission.reads_step_end {
                true => motion::read_progress_after(rows, self.dt as f32, &mut scratch.progress),
                false => motion::read_progress(rows, &behaviors.edges, &mut scratch.progress),
            };
            if let Some(look) = &spec.derived_look {
                motion::note_progress(rows, look, progress);
            }
            let mut shift = Shift { rows: *rows, progress, work: &mut scratch.work, unsaved };
            for stage in kernels.iter().filter(|stage| !stage.follows_move && !stage.writes.meets(self.unstored)) {
                // An appearance kernel saves the previous values itself.
                shift.unsaved = unsaved.take(stage.writes);
                if !stage.is_appearance && shift.unsaved != ColumnSet::NONE {
                    motion::save(rows, shift.unsaved);
                }
                let before = cfg!(debug_assertions).then(|| checksum_without(stage.writes, rows));
                step(stage, &mut shift);
                debug_assert!(
                    before == Some(checksum_without(stage.writes, rows)),
                    "a kernel's `writes` lacks a column"
                );
            }
        }
        let travel_saves = is_last && unsaved.take(ColumnSet::of(POSITION)) != ColumnSet::NONE;
        if unsaved != ColumnSet::NONE {
            motion::save(rows, unsaved);
        }
        if is_last && !motion::travel(rows, self.dt as f32, written.has(SCALARS), travel_saves) {
            motion::retire_runaways(rows);
        }
        if is_last && behaviors.steers {
            let progress = motion::read_progress(rows, &behaviors.edges, &mut scratch.progress);
            let mut shift = Shift { rows: *rows, progress, work: &mut scratch.work, unsaved: ColumnSet::NONE };
            behaviors.kernels.iter().filter(|stage| stage.follows_move).for_each(|stage| step(stage, &mut shift));
        }
        if is_last && spec.ages_in_blocks() { motion::age(rows, self.dt) } else { RowSet::EMPTY }
    }
}

/// Covers the columns that a kernel could write and has not declared.
fn checksum_without(declared: ColumnSet, rows: &Rows) -> u32 {
    let spans =
        [SCALARS.span(), POSITION.span(), VELOCITY.span(), SIZE.span(), COLOR.span(), ROTATION.span(), UV_TILE.span()];
    let others = spans.into_iter().filter(|&span| !declared.meets(ColumnSet::of_span(span)));
    others.flat_map(|span| rows.numbers(span)).fold(0, |sum, cell| sum.wrapping_mul(31) ^ cell.get().to_bits())
}
