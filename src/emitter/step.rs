//! One step of an emitter's particles, a block at a time. Scripts cut it into stages.

use glam::Vec3;

use super::block_pass::{BlockPass, Shift};
use super::context::{Ambient, Context, Scratch};
use super::events::{Event, EventKind};
use super::history::Recorder;
use super::{Emitter, factors, motion};
use crate::behavior::{Arrival, Stage, Trigger};
use crate::effect::{EmitterSpec, TrailSpec};
use crate::simd::F4;
use crate::store::columns::*;
use crate::store::{BLOCK, Column, ColumnSet, Rows, Runs, Sample, Trails, write_progress};

/// Steps between two looks at whether the emitter holds more memory than it needs.
const TRIM_STEPS: u32 = 256;

impl Emitter {
    /// Runs the kernels between script `stage - 1` and script `stage`. The last stage also moves, ages and removes.
    #[inline(always)]
    pub fn simulate(&mut self, spec: &EmitterSpec, stage: usize, context: &mut Context) {
        context.scratch.moves.clear();
        context.scratch.died.clear();
        if let Some(seat) = self.seat.take() {
            let Scratch { expired, died, .. } = &mut *context.scratch;
            expired[seat.crew].list(seat.first_row, self.store.count(), 0, died);
            self.settle_newborns(0, self.store.count());
            self.finish_step(spec, context);
        } else if self.store.count() > 0 {
            self.step_alone(spec, stage, context);
        } else if self.remote.is_some() {
            self.order_step(spec, context);
        }
        if stage == spec.behaviors.scripts.len() {
            self.count_step(spec);
        }
    }

    /// As [`Emitter::simulate`], once [`Emitter::step_block`] has had all the blocks.
    pub fn simulate_after_blocks(&mut self, spec: &EmitterSpec, context: &mut Context) {
        context.scratch.moves.clear();
        self.finish_step(spec, context);
        self.count_step(spec);
    }

    #[inline(always)]
    fn count_step(&mut self, spec: &EmitterSpec) {
        self.identity.steps = self.identity.steps.wrapping_add(1);
        if self.identity.steps.is_multiple_of(TRIM_STEPS) {
            self.trim(spec);
        }
    }

    #[inline(never)]
    fn trim(&mut self, spec: &EmitterSpec) {
        self.store.trim(spec.usual_count, spec.pool.as_ref());
        if let Some(trail) = spec.trail() {
            self.trails.trim(self.store.rows().cells(trail.ring));
        }
        if self.runs.open_count() == 0 {
            self.runs.trim();
        }
    }

    #[inline(never)]
    fn step_alone(&mut self, spec: &EmitterSpec, stage: usize, context: &mut Context) {
        let controls = context.controls;
        let sheds_factors = controls.must_be_shed(spec);
        let mut touched = ColumnSet::NONE;
        if sheds_factors {
            if stage == 0 {
                factors::remove(&self.store.rows(), &controls);
            }
            context.controls = controls.without_look();
            touched = motion::LOOK;
        }
        for first_row in (0..self.store.count()).step_by(BLOCK) {
            self.step_block(spec, stage, first_row, touched, context);
        }
        if stage == spec.behaviors.scripts.len() {
            self.finish_step(spec, context);
            if sheds_factors {
                factors::apply(&self.store.rows(), motion::LOOK, F4::splat(controls.size_scale), controls.tint);
            }
        }
        context.controls = controls;
    }

    /// Adds the block's dead rows to `scratch.died`.
    #[inline(never)]
    pub fn step_block(
        &mut self,
        spec: &EmitterSpec,
        stage: usize,
        first_row: usize,
        touched: ColumnSet,
        context: &mut Context,
    ) {
        let touched = touched.union(self.touched(spec));
        let unstored = self.store.unstored();
        let uniforms = self.identity.uniforms(spec, &self.placement, self.step_move, &context.ambient());
        let (all, layout) = self.store.rows_and_layout();
        let rows = all.part(first_row, BLOCK);
        let pass = BlockPass { spec, layout, stage, touched, unstored, dt: context.dt };
        let mut step = |stage: &Stage, shift: &mut Shift| shift.run(stage, &uniforms, &mut self.trails, &self.runs);
        let len = rows.len();
        pass.run(&rows, context.scratch, &mut step).list(0, len, first_row, &mut context.scratch.died);
        if stage == spec.behaviors.scripts.len() {
            self.settle_newborns(first_row, first_row + len);
        }
    }

    /// Runs a kernel on rows of a crew, as this emitter's.
    #[inline(always)]
    pub fn run_kernel(&mut self, spec: &EmitterSpec, stage: &Stage, shift: &mut Shift, ambient: &Ambient) {
        let uniforms = self.identity.uniforms(spec, &self.placement, self.step_move, ambient);
        let rows = shift.rows.with_parameters(&self.store.parameters);
        Shift { rows, work: shift.work, ..*shift }.run(stage, &uniforms, &mut self.trails, &self.runs);
    }

    /// A newborn's previous look is its first computed one; otherwise it would flash.
    #[inline(always)]
    fn settle_newborns(&mut self, from: usize, to: usize) {
        let first = self.first_newborn.max(from);
        let stored = motion::LOOK.without(self.store.unstored());
        if first < to && stored != ColumnSet::NONE {
            motion::save(&self.store.rows().part(first, to - first), stored);
        }
    }

    #[inline(never)]
    fn finish_step(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let trail = spec.trail();
        if let Some(&TrailSpec { origin: Some(origin), ring, .. }) = trail {
            self.follow_origins(spec, origin, ring);
        }
        if let Some(response) = &spec.behaviors.collision {
            self.collide(spec, response, context);
        }
        let scratch = &mut *context.scratch;
        if let Some(trail) = trail {
            let recorder = spec.strip.as_deref().map(|strip| self.recorder(spec, strip, context.dt as f32));
            let recorder = recorder.as_ref().map(|recorder| (recorder, &self.runs));
            record_trails(&self.store.rows(), trail.ring, &mut self.trails, recorder, context.dt, scratch);
        } else if spec.behaviors.collision.is_some() {
            for rows in self.store.rows().blocks() {
                motion::age(&rows, context.dt).list(0, rows.len(), rows.start(), &mut scratch.died);
            }
        }
        if !spec.behaviors.arrivals.is_empty() {
            self.report_arrivals(spec, context);
        }
        if !spec.behaviors.links.is_empty() {
            self.fire_links(spec, context);
        }
        if EventKind::Death.is_in(self.listens) {
            for index in 0..context.scratch.died.len() {
                self.report(spec, EventKind::Death, context.scratch.died[index] as usize, context);
            }
        }
        if trail.is_some() || !context.scratch.died.is_empty() {
            self.remove_expired(spec, context);
        }
        if let Some(column) = self.store.layout().progress {
            write_progress(&self.store.rows(), column);
        }
        self.first_newborn = self.store.count();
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
    fn report_arrivals(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let is_heard = EventKind::Arrival.is_in(self.listens);
        if !is_heard && !spec.behaviors.links.iter().any(|link| link.trigger == Trigger::Arrival) {
            return;
        }
        for &column in &spec.behaviors.arrivals {
            for row in 0..self.store.count() {
                if self.store.get(column, row) == Arrival::NOW {
                    self.fire(spec, Trigger::Arrival, row, None, context);
                    if is_heard {
                        self.report(spec, EventKind::Arrival, row, context);
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn report(&self, spec: &EmitterSpec, kind: EventKind, row: usize, context: &mut Context) {
        let space = self.space_of(spec, row);
        let [position, velocity] = [POSITION, VELOCITY].map(|column| Vec3::from(self.store.get(column, row)));
        let event = Event {
            kind,
            id: self.store.get(ID, row),
            position: space.transform_point3(position),
            velocity: space.transform_vector3(velocity),
            normal: Vec3::ZERO,
        };
        context.events.push(&event, &mut context.budget.dropped);
    }

    fn remove_expired(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let scratch = &mut *context.scratch;
        let removed = if spec.trail().is_some() { &scratch.removed } else { &scratch.died };
        if let Some(anchor) = spec.anchor {
            for run in removed.iter().filter_map(|&row| self.store.get(anchor, row as usize).get()) {
                context.budget.runs -= self.runs.change(run, |run| run.children -= 1);
            }
        }
        context.budget.particles -= removed.len();
        if spec.trail().is_some() {
            context.budget.trail_points -= removed.len() * self.trails.points_each();
        }
        self.store.remove_rows(removed, &mut scratch.moves);
    }

    fn follow_origins(&mut self, spec: &EmitterSpec, origin: Column<[f32; 3]>, rings: Column<u32>) {
        let rows = self.store.rows();
        for (row, (position, origin)) in rows.cells(POSITION).iter().zip(rows.cells(origin)).enumerate() {
            let run = spec.anchor.and_then(|anchor| self.runs.matrix_of(rows.cells(anchor)[row].get()));
            let place = run.unwrap_or(self.placement.matrix).transform_point3(origin.get().into());
            position.set(place.into());
            let [age, life, _] = rows.cells(SCALARS)[row].get();
            // A live trail makes the jump too, as if it had always been there.
            if self.jump_depth > 0 && age < life {
                let before = Vec3::from(rows.cells(PREVIOUS_POSITION)[row].replace(place.into()));
                self.trails.carry(rows.cells(rings)[row].get(), place - before);
            }
        }
    }
}

/// Ages trail particles. A live one adds a sample; a dead one loses one, and is removed with its last.
#[inline(never)]
fn record_trails(
    rows: &Rows,
    rings: Column<u32>,
    trails: &mut Trails,
    shaped: Option<(&Recorder, &Runs)>,
    dt: f64,
    scratch: &mut Scratch,
) {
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
        let [x, y, z] = positions[row].get();
        let [width, ..] = sizes[row].get();
        let sample = Sample { place: F4::new([x, y, z, width]), color: F4::new(colors[row].get()) };
        match shaped {
            Some((recorder, runs)) => recorder.record(trails, runs, rows, row, ring, (age <= life).then_some(sample)),
            None if age <= life => trails.append(ring, sample),
            None => trails.drop_oldest(ring),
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
