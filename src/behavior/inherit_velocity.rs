//! Passes the emitter's motion on to its particles.

use super::kernel::{Block, Kernel, Reads, add_along};
use crate::generator::{Value, read_at_zero};
use crate::json::Json;
use crate::schema::{Cursor, Table, choices, key, table};
use crate::store::columns::{POSITION, VELOCITY};
use crate::store::{Column, ColumnSet};

choices! {
    enum Mode { Initial = "initial", Current = "current" }
}

table! {
    /// Passes the emitter's motion on to its particles.
    pub struct InheritVelocity = Table::typed("InheritVelocity").rule(check_multiplier);
    keys {
        /// The share that is passed on. In mode `'initial'` it is read at 0.
        multiplier: Value = key("multiplier").default(1.0),
        /// Adds the emitter's velocity at birth, or its movement on each step.
        mode: Mode = key("mode"),
    }
}

fn check_multiplier(behavior: &mut Json, at: &Cursor) {
    if behavior.text_at("mode") == Mode::Initial.word()
        && let Some(multiplier) = behavior.get_mut("multiplier")
    {
        read_at_zero(multiplier, &at.key("multiplier"));
    }
}

impl InheritVelocity {
    #[inline(never)]
    fn add(&self, Block { rows, progress, work, uniforms, .. }: &mut Block, column: Column<[f32; 3]>, seconds: f32) {
        let motion = uniforms.localise(uniforms.velocity) * seconds;
        add_along(rows, column, motion, self.multiplier.fill(progress, rows, &mut work.parameter));
    }
}

impl Kernel for InheritVelocity {
    fn writes(&self) -> ColumnSet {
        if self.mode == Mode::Current { ColumnSet::of(POSITION) } else { ColumnSet::NONE }
    }

    fn reads(&self, _world_space: bool) -> Reads {
        if self.mode == Mode::Current { Reads::Play } else { Reads::Nothing }
    }

    fn birth(&self, block: &mut Block) {
        if self.mode == Mode::Initial {
            self.add(block, VELOCITY, 1.0);
        }
    }

    fn step(&self, block: &mut Block) {
        if self.mode == Mode::Current {
            self.add(block, POSITION, block.uniforms.dt);
        }
    }
}
