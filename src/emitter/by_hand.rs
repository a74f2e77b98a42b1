//! Births that a game asks for between steps.

use super::context::Context;
use super::orders::OrderKind;
use super::spawn::{Births, Source, negate_sizes};
use super::{Emitter, motion};
use crate::Error;
use crate::effect::{EmitterSpec, RenderMode};
use crate::json::{count_to_text, join};
use crate::leg::Spacing;
use crate::schema::Range;
use crate::simd::V3;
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
                    &join(&["a list for ", &count_to_text(given), " particles"]),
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
    /// Spawns particles at once, and returns how many there was room for.
    pub fn emit_by_hand(
        &mut self,
        spec: &EmitterSpec,
        count: f64,
        overrides: &Overrides,
        context: &mut Context,
    ) -> usize {
        let fraction = spec.emission.fraction(self.clock.time).min(1.0);
        let start_x = if spec.emission.reads_seconds { self.clock.time } else { fraction };
        let births = Births { count, fraction, start_x, burst: Some(count), spacing: Spacing::default() };
        let source = Source::on(None, self.velocity);
        let first = self.store.count();
        let born = self.spawn(spec, &source, &births, context);

        if let Some(remote) = self.remote.as_mut().filter(|_| born > 0) {
            remote.begin(OrderKind::Overrides);
            let [position, velocity, size, color] = overrides.columns().map(|(_, numbers, _)| numbers);
            for numbers in [position, velocity, size, color, overrides.life] {
                remote.add(&(numbers.len() as u32)).add_numbers(numbers);
            }
            let longest = overrides.life.iter().fold(0.0, |longest, &life| life.max(longest));
            remote.outlast(longest, self.trails.points_each(), context.dt);
            self.order_act(spec, OrderKind::Rest, [0.0; 2], context);
            return born;
        }
        let rows = self.store.rows().part(first, born);
        for (_, numbers, span) in overrides.columns() {
            for (cell, &number) in rows.numbers(span).iter().zip(numbers.iter().cycle()) {
                cell.set(number as f32);
            }
        }
        let is_mesh = matches!(spec.mode, RenderMode::Mesh { .. });
        if is_mesh && spec.world_space && spec.mirrors && self.placement.is_mirrored() && !overrides.size.is_empty() {
            negate_sizes(&rows);
        }
        for (scalars, &life) in rows.cells(SCALARS).iter().zip(overrides.life.iter().cycle()) {
            scalars.update(|[age, _, speed_modifier]| [age, life, speed_modifier]);
        }
        motion::retire_runaways(&rows);
        if let Some(column) = spec.birth_speed.filter(|_| !overrides.velocity.is_empty()) {
            for (speed, velocity) in rows.groups(column).iter().zip(rows.groups(VELOCITY)) {
                speed.set(V3::unpack(velocity.get()).length());
            }
        }
        self.refresh_appearance(spec, first, context);
        self.present_unstepped(spec, first);
        born
    }

    /// Readies the rows from `first` on for a frame that comes before their first step.
    #[inline(never)]
    pub(super) fn present_unstepped(&mut self, spec: &EmitterSpec, first: usize) {
        let stored = motion::SMOOTHED.without(self.store.unstored());
        let (rows, layout) = self.store.rows_and_layout();
        let rows = rows.starting_at(first);
        motion::save(&rows, stored);
        motion::save_extras(&rows, spec, layout);
        if let Some(column) = layout.progress {
            write_progress(&rows, column);
        }
    }
}
