//! One step of an emitter's particles, a block at a time. Scripts cut it into stages.

use glam::Vec3;

use super::motion::{self, Changing};
use super::{Context, Emitter, EventKind, Trails};
use crate::behavior::{Block, Trigger, Unsaved};
use crate::effect::EmitterSpec;
use crate::simd::F4;
use crate::store::columns::*;
use crate::store::{Column, Rows, write_progress};

impl Emitter {
    /// Runs the kernels between script `stage - 1` and script `stage`. The last stage also moves, ages and removes.
    pub fn simulate(&mut self, spec: &EmitterSpec, stage: usize, context: &mut Context) {
        let behaviors = &spec.behaviors;
        let is_last = stage == behaviors.scripts.len();
        if self.store.count() > 0 {
            self.run_blocks(spec, stage, context);
        }
        if !is_last {
            return;
        }
        context.scratch.moves.clear();
        if self.store.count() > 0 {
            self.finish_step(spec, context);
        }
        self.identity.steps = self.identity.steps.wrapping_add(1);
    }

    fn run_blocks(&mut self, spec: &EmitterSpec, stage: usize, context: &mut Context) {
        let behaviors = &spec.behaviors;
        let position_of = |stage: usize| behaviors.scripts.get(stage).map(|script| script.position);
        let first = stage.checked_sub(1).and_then(position_of).unwrap_or(0);
        let kernels = &behaviors.kernels[first..position_of(stage).unwrap_or(behaviors.kernels.len())];
        let is_last = stage == behaviors.scripts.len();
        // Collisions and followed origins come between moving and ageing, and need the whole emitter.
        let ages_here = is_last && behaviors.collision.is_none() && spec.trail().is_none();

        let changing = if behaviors.scripts.is_empty() { Changing::of(spec, &self.store) } else { Changing::ALL };
        let around = self.identity.surroundings(spec, &self.placement, self.velocity, context);
        let scratch = &mut *context.scratch;
        scratch.died.clear();
        let (all, layout) = self.store.rows_and_layout();
        if stage == 0 && self.first_newborn < all.len() {
            let newborns = all.part(self.first_newborn, usize::MAX);
            newborns.copy(ROTATION, PREVIOUS_ROTATION);
        }
        for rows in all.blocks() {
            let mut unsaved = Unsaved::NONE;
            if stage == 0 {
                motion::save_undeferred(&rows, spec, layout, changing);
                unsaved = changing.deferred;
            }
            if !kernels.is_empty() {
                let progress = motion::read_progress(&rows, &spec.edges, &mut scratch.progress);
                let (work, trails, runs) = (&mut scratch.work, &mut self.trails, &self.runs);
                let mut block = Block { rows, progress, work, around: &around, trails, runs, unsaved };
                for kernel in kernels {
                    kernel.step(&mut block);
                }
                unsaved = block.unsaved;
            }
            let travel_saves = is_last && std::mem::take(&mut unsaved.position);
            if unsaved.position || unsaved.size || unsaved.color {
                motion::save(&rows, unsaved);
            }
            if is_last && !motion::travel(&rows, around.dt, changing.speed_modifier, travel_saves) {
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
            motion::save(
                &self.store.rows().part(self.first_newborn, usize::MAX),
                Unsaved { position: false, size: true, color: true },
            );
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
            record_trails(
                &self.store.rows(),
                trail.ring,
                &mut self.trails,
                context.dt,
                [&mut scratch.died, &mut scratch.removed],
            );
        } else if spec.behaviors.collision.is_some() {
            motion::age(&self.store.rows(), context.dt, &mut scratch.died);
        }
        if !spec.behaviors.links.is_empty() {
            self.fire_links(spec, context);
        }
        if self.listens & 1 << EventKind::Death as u8 != 0 {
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

    fn report_deaths(&self, spec: &EmitterSpec, context: &mut Context) {
        for row in context.scratch.died.iter().map(|&row| row as usize) {
            let space = self.space_of(spec, row);
            let [position, velocity] = [POSITION, VELOCITY].map(|column| Vec3::from(self.store.column(column)[row]));
            let vectors = [space.transform_point3(position), space.transform_vector3(velocity), Vec3::ZERO];
            context.events.push(EventKind::Death, self.store.column(ID)[row], vectors);
        }
    }

    fn remove_expired(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let scratch = &mut *context.scratch;
        let removed = if spec.trail().is_some() { &scratch.removed } else { &scratch.died };
        if let Some(anchor) = spec.anchor {
            for &row in removed {
                context.budget.runs -=
                    self.runs.change(self.store.column(anchor)[row as usize], |run| run.children -= 1);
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

/// Ages trail particles. A live one adds a sample; a dead one loses one, and is removed with its last.
#[inline(never)]
fn record_trails(rows: &Rows, rings: Column<u32>, trails: &mut Trails, dt: f64, [died, removed]: [&mut Vec<u32>; 2]) {
    removed.clear();
    let (positions, sizes, colors) = (rows.cells(POSITION), rows.cells(SIZE), rows.cells(COLOR));
    for (row, (scalars, ring)) in rows.cells(SCALARS).iter().zip(rows.cells(rings)).enumerate() {
        let ([before, life, modifier], ring) = (scalars.get(), ring.get());
        let age = before + dt;
        scalars.set([age, life, modifier]);
        if age <= life {
            let [x, y, z] = positions[row].get();
            trails.append(ring, [F4::new([x, y, z, sizes[row].get()[0]]), F4::new(colors[row].get())]);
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
