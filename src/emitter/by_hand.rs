//! What a game does to an emitter between steps: bearing particles itself, and changing tint and size.

use super::birth::{Births, Source, show_start_values};
use super::motion::{self, Changing};
use super::{Context, Controls, Emitter, NONE};
use crate::Error;
use crate::behavior::{Block, Unsaved};
use crate::effect::EmitterSpec;
use crate::reader::Range;
use crate::simd::{F4, V3, with_last};
use crate::store::columns::*;
use crate::store::{Span, write_progress};

/// Values that replace what the emitter would have given. Each is empty, one value for all, or one per particle.
#[derive(Clone, Copy, Default)]
pub struct Overrides<'a> {
    /// In simulation space.
    pub position: &'a [[f64; 3]],
    /// In simulation space.
    pub velocity: &'a [[f64; 3]],
    /// In seconds.
    pub life: &'a [f64],
    /// The start size.
    pub size: &'a [[f64; 3]],
    /// The start colour, as linear RGBA.
    pub color: &'a [[f64; 4]],
}

impl Overrides<'_> {
    fn columns(&self) -> [(&'static str, &[f64], Span); 4] {
        [
            ("position", self.position.as_flattened(), POSITION.span()),
            ("velocity", self.velocity.as_flattened(), VELOCITY.span()),
            ("size", self.size.as_flattened(), START_SIZE.span()),
            ("color", self.color.as_flattened(), START_COLOR.span()),
        ]
    }

    pub(crate) fn check(&self, count: f64) -> Result<(), Error> {
        if !Range::NOT_NEGATIVE.contains(count) || count.fract() != 0.0 {
            return Err(Error::number("count", count, "use a whole number of particles, 0 or more"));
        }
        let columns = self.columns().map(|(name, numbers, span)| (name, numbers, span.width as usize, Range::ANY));
        for (name, numbers, width, range) in columns.into_iter().chain([("life", self.life, 1, Range::NOT_NEGATIVE)]) {
            let given = numbers.len() / width;
            if given > 1 && (given as f64) < count {
                return Err(Error::field(
                    name,
                    &format!("a list for {given} particles"),
                    "give one value, or one per particle",
                ));
            }
            if let Some(&bad) = numbers.iter().find(|&&number| !range.contains(number)) {
                return Err(Error::number(name, bad, &range.remedy()));
            }
        }
        Ok(())
    }
}

impl Emitter {
    /// Bears particles at once, and returns how many there was room for.
    pub fn emit_by_hand(
        &mut self,
        spec: &EmitterSpec,
        count: f64,
        overrides: &Overrides,
        context: &mut Context,
    ) -> usize {
        let fraction = spec.emission.fraction(self.clock.time).min(1.0);
        let start_x = if spec.emission.reads_seconds { self.clock.time } else { fraction };
        let births = Births { count, fraction, start_x, burst: Some(count), path: [1.0, 0.0] };
        let source = Source { placement: None, from: self.placement.origin(), velocity: self.velocity, run: NONE };
        let first = self.store.count();
        let born = self.bear(spec, &source, &births, context);

        let rows = self.store.rows().part(first, born);
        for (_, numbers, span) in overrides.columns() {
            for (cell, &number) in rows.numbers(span).iter().zip(numbers.iter().cycle()) {
                cell.set(number as f32);
            }
        }
        for (scalars, &life) in rows.cells(SCALARS).iter().zip(overrides.life.iter().cycle()) {
            scalars.set([0.0, life, 1.0]);
        }
        motion::retire_runaways(&rows);
        if let Some(column) = spec.behaviors.start_speed.filter(|_| !overrides.velocity.is_empty()) {
            for (speed, velocity) in rows.groups(column).iter().zip(rows.groups(VELOCITY)) {
                speed.set(V3::unpack(velocity.get()).length());
            }
        }
        self.refresh_appearance(spec, first, context);
        self.present_unstepped(spec, first);
        born
    }

    /// Readies the rows from `first` on for a frame that comes before their first step.
    pub(super) fn present_unstepped(&mut self, spec: &EmitterSpec, first: usize) {
        let (rows, layout) = self.store.rows_and_layout();
        let rows = rows.part(first, usize::MAX);
        motion::save(&rows, Changing::ALL.deferred);
        motion::save_undeferred(&rows, spec, layout, Changing::ALL);
        if let Some(column) = layout.progress {
            write_progress(&rows, column);
        }
    }

    /// Computes size, colour and frame afresh for the rows from `first` on, which a frame may show before any step.
    fn refresh_appearance(&mut self, spec: &EmitterSpec, first: usize, context: &mut Context) {
        let around = self.identity.surroundings(spec, &self.placement, self.velocity, context);
        let scratch = &mut *context.scratch;
        for rows in self.store.rows().part(first, usize::MAX).blocks() {
            show_start_values(&rows, around.tint, around.size_scale);
            let progress = motion::read_progress(&rows, &spec.edges, &mut scratch.progress);
            let (work, trails, runs) = (&mut scratch.work, &mut self.trails, &self.runs);
            let mut block = Block { rows, progress, work, around: &around, trails, runs, unsaved: Unsaved::NONE };
            for kernel in spec.behaviors.kernels.iter().filter(|kernel| kernel.is_appearance()) {
                kernel.step(&mut block);
            }
            rows.copy(SIZE, PREVIOUS_SIZE);
            rows.copy(COLOR, PREVIOUS_COLOR);
        }
    }

    /// Brings live particles from the tint and size scale of `before` to those of the context.
    pub fn apply_controls(&mut self, spec: &EmitterSpec, before: &Controls, context: &mut Context) {
        let now = context.controls;
        let ratio = |now: F4, before: F4| before.gt(F4::splat(1e-6)).select(now / before, F4::ONE);
        let lost = |now: F4, before: F4| before.le(F4::splat(1e-6)).bits() & !now.equals(before).bits() != 0;
        let (size_now, size_before) = (F4::splat(now.size_scale), F4::splat(before.size_scale));
        let (size, tint) = (ratio(size_now, size_before), ratio(now.tint, before.tint));
        self.trails.adjust([with_last(F4::ONE, size), tint], F4::ZERO);
        if lost(size_now, size_before) || lost(now.tint, before.tint) {
            // What was multiplied by zero cannot be divided back out.
            return self.refresh_appearance(spec, 0, context);
        }
        let rows = self.store.rows();
        for (span, factor) in
            [(SIZE.span(), size), (PREVIOUS_SIZE.span(), size), (COLOR.span(), tint), (PREVIOUS_COLOR.span(), tint)]
        {
            rows.flat(span).iter().for_each(|cell| cell.set(cell.get() * factor));
        }
    }
}
