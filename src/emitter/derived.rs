//! Fills the columns that a store has left out, once user code can see them.

use super::context::Context;
use super::{Emitter, motion};
use crate::Error;
use crate::behavior::OverLife;
use crate::effect::EmitterSpec;
use crate::generator::{Scaling, Shading};
use crate::store::columns::*;

impl Emitter {
    /// Gives the store a slab of its own, with every column as if each step had written it.
    pub fn reveal(&mut self, spec: &EmitterSpec, context: &mut Context) -> Result<(), Error> {
        self.store.leave_pool(spec.usual_count)?;
        if self.store.pin() != Default::default() {
            self.derive_look(spec, context);
        }
        Ok(())
    }

    /// Comes when what the look follows from has changed. This gives the same bits as a store that is revealed later.
    pub fn renew_revealed_look(&mut self, spec: &EmitterSpec, context: &mut Context) {
        if self.store.unstored() == Default::default() {
            self.derive_look(spec, context);
        }
    }

    /// Writes the derived columns, the previous ones too, under the context's controls.
    #[inline(never)]
    pub(super) fn derive_look(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let Some(look) = &spec.derived_look else { return };
        let controls = context.controls;
        let work = &mut context.scratch.work;
        let seed = self.seed();
        for rows in self.store.rows().blocks() {
            for (read_at, size, color) in
                [(look.previously_read_at, PREVIOUS_SIZE, PREVIOUS_COLOR), (look.read_at, SIZE, COLOR)]
            {
                let xs = motion::lanes_of(&rows, read_at, &mut work.parameter);
                for generator in look.generators(&spec.behaviors) {
                    match generator {
                        OverLife::Size(generator) => {
                            let [base, out] = [START_SIZE, size].map(|column| rows.groups(column));
                            let scaling = Scaling { base, factor: controls.size_scale, out, saved: None };
                            generator.scale(xs, &rows, &scaling, &mut work.values);
                        }
                        OverLife::Color(generator) => {
                            let [base, out] = [START_COLOR, color].map(|column| rows.groups(column));
                            let shading = Shading { base, tint: controls.tint, out, saved: None, seed, step: 0 };
                            generator.shade(xs, &rows, &shading);
                        }
                    }
                }
            }
        }
    }
}
