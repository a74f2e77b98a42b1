//! One step of an emitter's particles, a block at a time. Scripts cut it into stages.

use glam::Vec3;

use super::context::{Context, Scratch};
use super::events::{Event, EventKind};
use super::{Emitter, factors, motion};
use crate::behavior::{Block, Stage, Trigger};
use crate::effect::EmitterSpec;
use crate::simd::F4;
use crate::store::columns::*;
use crate::store::{Column, ColumnSet, Rows, Sample, Trails, write_progress};

impl Emitter {
    /// Runs the kernels between script `stage - 1` and script `stage`. The last stage also moves, ages and removes.
    pub fn simulate(&mut self, spec: &EmitterSpec, stage: usize, context: &mut Context) {
        let is_last = stage == spec.behaviors.scripts.len();
        if is_last {
            context.scratch.moves.clear();
        }
        if self.store.count() > 0 {
            self.step_particles(spec, stage, context);
        }
        if is_last {
            self.identity.steps = self.identity.steps.wrapping_add(1);
        }
    }

    fn step_particles(&mut self, spec: &EmitterSpec, stage: usize, context: &mut Context) {
        let controls = context.controls;
        // Trails record size and colour, and so step without the instance's factors.
        let sheds_factors = spec.trail().is_some() && controls.changes_look();
        if sheds_factors {
            if stage == 0 {
                factors::remove(&self.store.rows(), &controls);
            }
            context.controls = controls.without_look();
        }
        self.run_blocks(spec, stage, sheds_factors, context);
        if stage == spec.behaviors.scripts.len() {
            self.finish_step(spec, context);
            if sheds_factors {
                factors::apply(&self.store.rows(), F4::splat(controls.size_scale), controls.tint);
            }
        }
        if sheds_factors {
            context.controls = controls;
        }
    }

    fn run_blocks(&mut self, spec: &EmitterSpec, stage: usize, sheds_factors: bool, context: &mut Context) {
        let behaviors = &spec.behaviors;
        let position_of = |stage: usize| behaviors.scripts.get(stage).map(|script| script.position);
        let first = stage.checked_sub(1).and_then(position_of).unwrap_or(0);
        let kernels = &behaviors.kernels[first..position_of(stage).unwrap_or(behaviors.kernels.len())];
        let is_last = stage == behaviors.scripts.len();
        // Collisions and followed origins come between moving and ageing, and need the whole emitter.
        let ages_here = is_last && behaviors.collision.is_none() && spec.trail().is_none();

        let written = match behaviors.scripts.is_empty() && !sheds_factors {
            true => behaviors.writes.union(self.store.exposed()),
            false => motion::SMOOTHED.with(SCALARS),
        };
        let changing = motion::changing(written);
        let uniforms = self.identity.uniforms(spec, &self.placement, self.velocity, context);
        let scratch = &mut *context.scratch;
        scratch.died.clear();
        let (all, layout) = self.store.rows_and_layout();
        if stage == 0 && self.first_newborn < all.len() {
            all.starting_at(self.first_newborn).copy(ROTATION, PREVIOUS_ROTATION);
        }
        for rows in all.blocks() {
            let mut unsaved = ColumnSet::NONE;
            if stage == 0 {
                motion::save_extras(&rows, spec, layout);
                unsaved = changing;
            }
            if !kernels.is_empty() {
                let mut block = Block {
                    rows,
                    progress: motion::read_progress(&rows, &behaviors.edges, &mut scratch.progress),
                    work: &mut scratch.work,
                    uniforms: &uniforms,
                    trails: &mut self.trails,
                    runs: &self.runs,
                    unsaved: ColumnSet::NONE,
                };
                for kernel in kernels {
                    run_kernel(kernel, &mut block, &mut unsaved);
                }
            }
            let travel_saves = is_last && unsaved.take(ColumnSet::of(POSITION)) != ColumnSet::NONE;
            if unsaved != ColumnSet::NONE {
                motion::save(&rows, unsaved);
            }
            if is_last && !motion::travel(&rows, uniforms.dt, written.has(SCALARS), travel_saves) {
                motion::retire_runaways(&rows);
            }
            if ages_here {
                motion::age(&rows, context.dt, &mut scratch.died);
            }
        }
    }

    fn finish_step(&mut self, spec: &EmitterSpec, context: &mut Context) {
        // A newborn's previous look is its first computed one; otherwise it would flash.
        if self.first_newborn < self.store.count() {
            motion::save(&self.store.rows().starting_at(self.first_newborn), motion::LOOK);
        }

        let trail = spec.trail();
        if let Some(origin) = trail.and_then(|trail| trail.origin) {
            self.follow_origins(spec, origin);
        }
        if let Some(response) = &spec.behaviors.collision {
            self.collide(spec, response, context);
        }
        let scratch = &mut *context.scratch;
        if let Some(trail) = trail {
            record_trails(&self.store.rows(), trail.ring, &mut self.trails, context.dt, scratch);
        } else if spec.behaviors.collision.is_some() {
            motion::age(&self.store.rows(), context.dt, &mut scratch.died);
        }
        if !spec.behaviors.links.is_empty() {
            self.fire_links(spec, context);
        }
        if EventKind::Death.is_in(self.listens) {
            self.report_deaths(spec, context);
        }
        if trail.is_some() || !context.scratch.died.is_empty() {
            self.remove_expired(spec, context);
        }
        let (rows, layout) = self.store.rows_and_layout();
        if let Some(column) = layout.progress {
            write_progress(&rows, column);
        }
        self.first_newborn = rows.len();
    }

    #[inline(never)]
    fn fire_links(&mut self, spec: &EmitterSpec, context: &mut Context) {
        for index in 0..context.scratch.died.len() {
            self.fire(spec, Trigger::Death, context.scratch.died[index] as usize, None, context);
        }
        for (trigger, first) in [(Trigger::Birth, self.first_newborn), (Trigger::Step, 0)] {
            if spec.behaviors.links.iter().any(|link| link.trigger == trigger) {
                (first..self.store.count()).for_each(|row| self.fire(spec, trigger, row, None, context));
            }
        }
    }

    #[inline(never)]
    fn report_deaths(&self, spec: &EmitterSpec, context: &mut Context) {
        for row in context.scratch.died.iter().map(|&row| row as usize) {
            let space = self.space_of(spec, row);
            let [position, velocity] = [POSITION, VELOCITY].map(|column| Vec3::from(self.store.column(column)[row]));
            context.events.push(
                &Event {
                    kind: EventKind::Death,
                    id: self.store.column(ID)[row],
                    position: space.transform_point3(position),
                    velocity: space.transform_vector3(velocity),
                    normal: Vec3::ZERO,
                },
                &mut context.budget.dropped,
            );
        }
    }

    fn remove_expired(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let scratch = &mut *context.scratch;
        let removed = if spec.trail().is_some() { &scratch.removed } else { &scratch.died };
        if let Some(anchor) = spec.anchor {
            for run in removed.iter().filter_map(|&row| self.store.column(anchor)[row as usize].get()) {
                context.budget.runs -= self.runs.change(run, |run| run.children -= 1);
            }
        }
        context.budget.particles -= removed.len();
        self.store.remove_rows(removed, &mut scratch.moves);
    }

    fn follow_origins(&mut self, spec: &EmitterSpec, origin: Column<[f32; 3]>) {
        let rows = self.store.rows();
        for (row, (position, origin)) in rows.cells(POSITION).iter().zip(rows.cells(origin)).enumerate() {
            let run = spec.anchor.and_then(|anchor| self.runs.matrix_of(rows.cells(anchor)[row].get()));
            position.set(run.unwrap_or(self.placement.matrix).transform_point3(origin.get().into()).into());
        }
    }
}

/// Runs one kernel, after the previous values of what it writes are saved. An appearance kernel saves them itself.
#[inline(always)]
fn run_kernel(stage: &Stage, block: &mut Block, unsaved: &mut ColumnSet) {
    block.unsaved = unsaved.take(stage.writes);
    if !stage.is_appearance && block.unsaved != ColumnSet::NONE {
        motion::save(&block.rows, block.unsaved);
    }
    let before = cfg!(debug_assertions).then(|| checksum_without(stage.writes, &block.rows));
    stage.kernel.step(block);
    debug_assert!(before == Some(checksum_without(stage.writes, &block.rows)), "a kernel's `writes` lacks a column");
}

/// Covers the live rows of the columns that a kernel could write and has not declared.
fn checksum_without(declared: ColumnSet, rows: &Rows) -> u32 {
    let spans =
        [SCALARS.span(), POSITION.span(), VELOCITY.span(), SIZE.span(), COLOR.span(), ROTATION.span(), UV_TILE.span()];
    let others = spans.into_iter().filter(|&span| !declared.meets(ColumnSet::of_span(span)));
    others.flat_map(|span| rows.numbers(span)).fold(0, |sum, cell| sum.wrapping_mul(31) ^ cell.get().to_bits())
}

/// Ages trail particles. A live one adds a sample; a dead one loses one, and is removed with its last.
#[inline(never)]
fn record_trails(rows: &Rows, rings: Column<u32>, trails: &mut Trails, dt: f64, scratch: &mut Scratch) {
    let Scratch { died, removed, .. } = scratch;
    removed.clear();
    let positions = rows.cells(POSITION);
    let sizes = rows.cells(SIZE);
    let colors = rows.cells(COLOR);
    for (row, (scalars, ring)) in rows.cells(SCALARS).iter().zip(rows.cells(rings)).enumerate() {
        let [before, life, modifier] = scalars.get();
        let ring = ring.get();
        let age = before + dt;
        scalars.set([age, life, modifier]);
        if age <= life {
            let [x, y, z] = positions[row].get();
            let [width, ..] = sizes[row].get();
            trails.append(ring, Sample { place: F4::new([x, y, z, width]), color: F4::new(colors[row].get()) });
        } else {
            trails.drop_oldest(ring);
        }
        if age < life {
            continue;
        }
        if trails.note_death(ring) {
            died.push(row as u32);
        }
        if trails.count_and_length(ring).0 == 0 {
            trails.close(ring);
            removed.push(row as u32);
        }
    }
}
