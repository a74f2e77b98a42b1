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
    pub fn changes_look(&self) -> bool {
        self.size_scale != 1.0 || self.tint.equals(F4::ONE).bits() != 0b1111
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

/// Sets size and colour to the start values under the controls.
pub fn show_start_values(rows: &Rows, controls: &Controls) {
    multiply(rows, START_SIZE.span(), SIZE.span(), F4::splat(controls.size_scale));
    multiply(rows, START_COLOR.span(), COLOR.span(), controls.tint);
}

/// Multiplies size and colour, the previous ones too.
#[inline(never)]
pub fn apply(rows: &Rows, size: F4, tint: F4) {
    for span in [SIZE.span(), PREVIOUS_SIZE.span()] {
        multiply(rows, span, span, size);
    }
    for span in [COLOR.span(), PREVIOUS_COLOR.span()] {
        multiply(rows, span, span, tint);
    }
}

/// Takes the controls back out of size and colour. What they have erased goes back to its start value.
#[inline(never)]
pub fn remove(rows: &Rows, controls: &Controls) {
    #[inline(never)]
    fn divide(rows: &Rows, shown: Span, start: Span, factor: F4) {
        for (shown, start) in rows.flat(shown).iter().zip(rows.flat(start)) {
            shown.set(factor.gt(SMALLEST_FACTOR).select(shown.get() / factor, start.get()));
        }
    }
    divide(rows, SIZE.span(), START_SIZE.span(), F4::splat(controls.size_scale));
    divide(rows, COLOR.span(), START_COLOR.span(), controls.tint);
}

impl Emitter {
    /// Brings live particles from the tint and size scale of `before` to those of the context.
    pub fn apply_controls(&mut self, spec: &EmitterSpec, before: &Controls, context: &mut Context) {
        let now = context.controls;
        self.trails.factors = Sample { place: F4::new([1.0, 1.0, 1.0, now.size_scale]), color: now.tint };
        let ratio = |now: F4, before: F4| {
            let is_lost = before.le(SMALLEST_FACTOR).bits() & !now.equals(before).bits() != 0;
            (!is_lost).then(|| before.gt(SMALLEST_FACTOR).select(now / before, F4::ONE))
        };
        match (ratio(F4::splat(now.size_scale), F4::splat(before.size_scale)), ratio(now.tint, before.tint)) {
            (Some(size), Some(tint)) => apply(&self.store.rows(), size, tint),
            _ => self.refresh_appearance(spec, 0, context),
        }
    }

    /// Computes size, colour and frame afresh for the rows from `first` on, which a frame may show before any step.
    #[inline(never)]
    pub(super) fn refresh_appearance(&mut self, spec: &EmitterSpec, first: usize, context: &mut Context) {
        let uniforms = self.identity.uniforms(spec, &self.placement, self.velocity, context);
        let scratch = &mut *context.scratch;
        for rows in self.store.rows().starting_at(first).blocks() {
            show_start_values(&rows, &context.controls);
            let mut block = Block {
                rows,
                progress: motion::read_progress(&rows, &spec.behaviors.edges, &mut scratch.progress),
                work: &mut scratch.work,
                uniforms: &uniforms,
                trails: &mut self.trails,
                runs: &self.runs,
                unsaved: ColumnSet::NONE,
            };
            for stage in spec.behaviors.kernels.iter().filter(|stage| stage.is_appearance) {
                stage.kernel.step(&mut block);
            }
            motion::save(&rows, motion::LOOK);
        }
    }
}
