//! An instance's tint and size scale. The size and colour columns show them. Trail history does not: the frame pass
//! multiplies it, so a factor of 0 loses nothing.

use super::context::{Context, Controls};
use super::{Emitter, motion};
use crate::behavior::Block;
use crate::effect::EmitterSpec;
use crate::simd::F4;
use crate::store::columns::*;
use crate::store::{ColumnSet, Rows, Sample, Span};

/// What was multiplied by less cannot be divided back out.
const SMALLEST_FACTOR: F4 = F4::splat(1e-6);

impl Controls {
    pub const NEUTRAL: Controls = Controls { rate_scale: 1.0, birth_share: 1.0, size_scale: 1.0, tint: F4::ONE };

    /// What rates and burst counts are multiplied by.
    #[inline(always)]
    pub fn rate_factor(&self) -> f64 {
        self.rate_scale * f64::from(self.birth_share)
    }

    pub fn has_look_of(&self, other: &Controls) -> bool {
        self.size_scale == other.size_scale && self.tint.equals(other.tint).bits() == 0b1111
    }

    /// Trails record size and colour, and so step without the factors.
    #[inline(always)]
    pub fn must_be_shed(&self, spec: &EmitterSpec) -> bool {
        spec.trail().is_some() && !self.has_look_of(&self.without_look())
    }

    pub fn trail_factors(&self) -> Sample {
        Sample { place: F4::new([1.0, 1.0, 1.0, self.size_scale]), color: self.tint }
    }

    pub fn without_look(self) -> Controls {
        Controls { size_scale: 1.0, tint: F4::ONE, ..self }
    }
}

/// `to = from · factor`, for columns whose every group of lanes takes the same factor.
#[inline(never)]
fn multiply(rows: &Rows, from: Span, to: Span, factor: F4) {
    for (from, to) in rows.flat(from).iter().zip(rows.flat(to)) {
        to.set(from.get() * factor);
    }
}

/// Sets those of size and colour that are in `columns` to the start values under the controls.
pub fn show_start_values(rows: &Rows, columns: ColumnSet, controls: &Controls) {
    if columns.has(SIZE) {
        multiply(rows, START_SIZE.span(), SIZE.span(), F4::splat(controls.size_scale));
    }
    if columns.has(COLOR) {
        multiply(rows, START_COLOR.span(), COLOR.span(), controls.tint);
    }
}

/// Multiplies those of size and colour that are in `columns`, the previous ones too.
#[inline(never)]
pub fn apply(rows: &Rows, columns: ColumnSet, size: F4, tint: F4) {
    for (now, before, factor) in
        [(SIZE.span(), PREVIOUS_SIZE.span(), size), (COLOR.span(), PREVIOUS_COLOR.span(), tint)]
    {
        if columns.meets(ColumnSet::of_span(now)) {
            multiply(rows, now, now, factor);
            multiply(rows, before, before, factor);
        }
    }
}

/// Divides a factor back out. What it has erased goes back to its start value.
#[inline(always)]
pub fn without(shown: F4, factor: F4, start: F4) -> F4 {
    factor.gt(SMALLEST_FACTOR).select(shown / factor, start)
}

/// Takes the controls back out of size and colour.
#[inline(never)]
pub fn remove(rows: &Rows, controls: &Controls) {
    #[inline(never)]
    fn divide(rows: &Rows, shown: Span, start: Span, factor: F4) {
        for (shown, start) in rows.flat(shown).iter().zip(rows.flat(start)) {
            shown.set(without(shown.get(), factor, start.get()));
        }
    }
    divide(rows, SIZE.span(), START_SIZE.span(), F4::splat(controls.size_scale));
    divide(rows, COLOR.span(), START_COLOR.span(), controls.tint);
}

impl Emitter {
    /// Brings live particles from the tint and size scale of `before` to those of the context.
    pub fn apply_controls(&mut self, spec: &EmitterSpec, before: &Controls, context: &mut Context) {
        let now = context.controls;
        self.trails.factors = now.trail_factors();
        let ratio = |now: F4, before: F4| {
            let is_lost = before.le(SMALLEST_FACTOR).bits() & !now.equals(before).bits() != 0;
            (!is_lost).then(|| before.gt(SMALLEST_FACTOR).select(now / before, F4::ONE))
        };
        let derived = spec.derived_look.as_ref().map_or(ColumnSet::NONE, |look| look.columns);
        match (ratio(F4::splat(now.size_scale), F4::splat(before.size_scale)), ratio(now.tint, before.tint)) {
            (Some(size), Some(tint)) => apply(&self.store.rows(), motion::LOOK.without(derived), size, tint),
            _ => self.refresh_appearance(spec, 0, context),
        }
        self.renew_revealed_look(spec, context);
    }

    /// Computes size, colour and frame afresh for the rows from `first` on, which a frame may show before any step.
    #[inline(never)]
    pub(super) fn refresh_appearance(&mut self, spec: &EmitterSpec, first: usize, context: &mut Context) {
        let uniforms = self.identity.uniforms(spec, &self.placement, self.velocity, &context.ambient());
        let unstored = self.store.unstored();
        let stored = motion::LOOK.without(unstored);
        let scratch = &mut *context.scratch;
        for rows in self.store.rows().starting_at(first).blocks() {
            show_start_values(&rows, stored, &context.controls);
            let mut block = Block {
                rows,
                progress: motion::read_progress(&rows, &spec.behaviors.edges, &mut scratch.progress),
                work: &mut scratch.work,
                uniforms: &uniforms,
                trails: &mut self.trails,
                runs: &self.runs,
                unsaved: ColumnSet::NONE,
            };
            for stage in
                spec.behaviors.kernels.iter().filter(|stage| stage.is_appearance && !stage.writes.meets(unstored))
            {
                stage.kernel.step(&mut block);
            }
            motion::save(&rows, stored);
        }
    }
}
