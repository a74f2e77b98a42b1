//! Gives a playing emitter another description, and keeps its particles and its clock.

use glam::{Affine3A, Vec3};

use super::context::Context;
use super::spawn::{Births, Source};
use super::{Emitter, Phase, factors, motion};
use crate::effect::{Emission, EmitterSpec, RenderMode};
use crate::placement::{bounded, inverse_or_zero};
use crate::store::columns::*;
use crate::store::{ColumnSet, EmissionClock, Layout, Parameters, Rows, Span};

/// Sums of steps miss their true time by far less than this.
const ROUNDING: f64 = 1e-9;

impl Emitter {
    /// Its rows are born anew under `spec`, which fills every column, and then take all that the old ones had.
    #[inline(never)]
    pub fn succeed(
        &mut self,
        old_spec: &EmitterSpec,
        spec: &EmitterSpec,
        parameters: &Parameters,
        context: &mut Context,
    ) {
        if self.store.unstored() != ColumnSet::NONE {
            self.derive_look(old_spec, context);
        }
        let count = self.store.count();
        context.budget.particles -= count;
        context.budget.trail_points -= self.trail_points();
        let mut old = Emitter::new(spec, parameters);
        old.trails.factors = context.controls.trail_factors();
        std::mem::swap(&mut self.store, &mut old.store);
        std::mem::swap(&mut self.trails, &mut old.trails);

        self.mesh.take_if(|_| spec.birth.shape.mesh.is_none());
        let born = self.born;
        let births = Births { count: count as f64, ..Births::at(&spec.emission, self.clock.time) };
        let kept = self.bear(spec, &Source::on(None, Vec3::ZERO), &births, context);
        self.born = born;
        self.take_columns(&mut old, old_spec, spec, context);
        for row in 0..count {
            let anchor = old_spec.anchor.map(|anchor| old.store.get(anchor, row));
            if row < kept {
                self.take_row(&mut old, row, old_spec, spec);
            }
            if let Some(run) = anchor.and_then(|anchor| anchor.get()).filter(|_| row >= kept || spec.anchor.is_none()) {
                context.budget.runs -= self.runs.change(run, |run| run.children -= 1);
            }
        }
        // Without the memory, it stays pooled until its columns are next asked for.
        if old.store.is_pinned() && self.reveal(spec, context).is_ok() {
            self.store.expose_as(&old.store);
        }
        self.take_clocks(&old_spec.emission, spec, context.dt);
    }

    fn take_columns(&mut self, old: &mut Emitter, old_spec: &EmitterSpec, spec: &EmitterSpec, context: &mut Context) {
        let seed = self.seed();
        let (from, old_layout) = old.store.rows_and_layout();
        let (rows, layout) = self.store.rows_and_layout();
        let source_of = |span: Span| layout.twin_in(span, old_layout);
        for span in layout.spans().filter(|&span| Some(span) != spec.trail().map(|trail| trail.ring.span())) {
            source_of(span).inspect(|&source| copy_span(&from, source, &rows, span));
        }
        for samples in layout.samples.iter().filter(|samples| source_of(samples.column.span()).is_none()) {
            for (cell, ids) in rows.groups(samples.column).iter().zip(rows.groups(ID)) {
                cell.set(seed.of_particles(ids.get().to_bits()).sample(samples.key));
            }
        }
        fill_new_previous_values(&rows, spec, layout, old_layout);
        if let (Some(look), None) = (&spec.derived_look, &old_spec.derived_look) {
            for rows in rows.blocks() {
                let progress = motion::read_progress(&rows, &[], &mut context.scratch.progress);
                // Twice, for the previous one as well.
                motion::note_progress(&rows, look, progress);
                motion::note_progress(&rows, look, progress);
            }
        }
        // What no behaviour changes any longer goes back to its start value, or comes to rest.
        let abandoned = old_spec.behaviors.writes.without(spec.behaviors.writes);
        factors::show_start_values(&rows, abandoned, &context.controls);
        motion::save(&rows, abandoned.without(ColumnSet::of(POSITION)));
        if abandoned.has(SCALARS) {
            rows.scalar_groups().iter().flatten().for_each(|row| row.speed_modifier.set(1.0));
        }
    }

    /// Hands over its trail, and takes it into the space that it is now simulated in.
    fn take_row(&mut self, old: &mut Emitter, row: usize, old_spec: &EmitterSpec, spec: &EmitterSpec) {
        let ring = spec.trail().map(|trail| self.store.get(trail.ring, row));
        if let (Some(ring), Some(trail), Some(old_trail)) = (ring, spec.trail(), old_spec.trail()) {
            // Its own sample decides its length, and no longer that of the birth that stood in for it.
            let fraction = spec.emission.fraction(self.clock.time);
            let length = trail.length.at_row(fraction, &self.store.rows(), row);
            self.trails.set_length(ring, trail.samples(length) as f32);
            // Points of another kind, or in another space, are of no use.
            if trail.is_shaped == old_trail.is_shaped && spec.leaves_trails_behind() == old_spec.leaves_trails_behind()
            {
                self.trails.adopt(ring, &mut old.trails, old.store.get(old_trail.ring, row));
            }
        }
        if old_spec.world_positions == spec.world_positions && old_spec.anchor.is_some() == spec.anchor.is_some() {
            return;
        }
        let run = old_spec.anchor.and_then(|anchor| self.runs.matrix_of(old.store.get(anchor, row)));
        let from = if old_spec.world_positions { Affine3A::IDENTITY } else { run.unwrap_or(self.placement.matrix) };
        let to = self.space_of(spec, row);
        let back = Affine3A::from_mat3(inverse_or_zero(to.matrix3.into()));
        let change = bounded(back * Affine3A { translation: from.translation - to.translation, ..from });
        let rows = self.store.rows();
        for column in [POSITION, PREVIOUS_POSITION] {
            rows.cells(column)[row].update(|point| change.transform_point3(point.into()).into());
        }
        rows.cells(VELOCITY)[row].update(|velocity| change.transform_vector3(velocity.into()).into());
        ring.filter(|_| !spec.leaves_trails_behind())
            .inspect(|&ring| self.trails.move_points(ring, &|point| change.transform_point3(point)));
    }

    fn take_clocks(&mut self, old: &Emission, spec: &EmitterSpec, dt: f64) {
        let emission = &spec.emission;
        // A loop that has been cut short does not catch up on the ones that would have fitted.
        if emission.looping && emission.duration < old.duration && emission.duration > 0.0 {
            self.clock.time -= (self.clock.time / emission.duration).floor() * emission.duration;
            self.clock.next_cycle = 0;
        }
        skip_past_bursts(&mut self.clock, old, emission, dt);
        self.runs.list.iter_mut().for_each(|run| skip_past_bursts(&mut run.clock, old, emission, dt));
        let had_no_clock = old.only_for_others || (!old.tracks.is_empty() && self.phase == Phase::Silent);
        if emission.only_for_others || self.is_stopped {
            self.phase = if self.phase == Phase::Elapsed && self.is_stopped { Phase::Elapsed } else { Phase::Silent };
        } else if had_no_clock && emission.tracks.is_empty() {
            self.clock = EmissionClock::default();
            self.phase = Phase::Delayed(self.read(&emission.delay, 0.0));
        } else if self.phase == Phase::Elapsed && (emission.looping || self.clock.time <= emission.duration) {
            self.phase = Phase::Emitting;
        }
    }

    /// Follows the emitters to their new places in the effect. A run that no parent leads any longer emits where it is.
    pub fn renumber(&mut self, own_place: usize, specs: &[EmitterSpec], place_of: &dyn Fn(usize) -> Option<usize>) {
        for run in &mut self.runs.list {
            let parent = place_of(run.parent as usize).filter(|&place| !specs[place].behaviors.links.is_empty());
            run.parent = parent.unwrap_or(own_place) as u32;
            if parent.is_none() {
                run.let_go();
            }
        }
        self.opened_runs.retain_mut(|opened| place_of(opened.target).map(|target| opened.target = target).is_some());
    }
}

#[inline(never)]
fn copy_span(from: &Rows, source: Span, to: &Rows, span: Span) {
    from.flat(source).iter().zip(to.flat(span)).for_each(|(from, to)| to.set(from.get()));
}

fn fill_new_previous_values(rows: &Rows, spec: &EmitterSpec, layout: &Layout, old_layout: &Layout) {
    let fill = |now: Span, previous: Span| {
        if layout.twin_in(previous, old_layout).is_none() {
            copy_span(rows, now, rows, previous);
        }
    };
    layout.previous_velocity.inspect(|previous| fill(VELOCITY.span(), previous.span()));
    if let RenderMode::Mesh { quaternion, previous, .. } = spec.mode {
        fill(quaternion.span(), previous.span());
    }
}

/// A burst whose moment has passed waits for the next loop.
#[inline(never)]
fn skip_past_bursts(clock: &mut EmissionClock, old: &Emission, emission: &Emission, dt: f64) {
    let latest = clock.next_cycle.checked_sub(1).and_then(|index| old.cycles.get(index));
    let passed = latest.map_or(f64::MIN, |cycle| cycle.time).max(clock.time - dt - ROUNDING);
    clock.next_cycle = emission.cycles.iter().take_while(|cycle| cycle.time <= passed).count();
}
