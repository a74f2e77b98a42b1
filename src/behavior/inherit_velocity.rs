//! Passes the emitter's motion on to its particles.

use super::kernel::{Block, Kernel, Reads, add_along};
use crate::generator::{Value, read_at_zero};
use crate::json::Json;
use crate::schema::{Cursor, Table, choices, key, table};
use crate::store::ColumnSet;
use crate::store::columns::{POSITION, VELOCITY};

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

impl Kernel for InheritVelocity {
    fn writes(&self) -> ColumnSet {
        if self.mode == Mode::Current { ColumnSet::of(POSITION) } else { ColumnSet::NONE }
    }

    fn reads(&self, _world_space: bool) -> Reads {
        if self.mode == Mode::Current { Reads::Play } else { Reads::Nothing }
    }

    fn acts_in_world(&self) -> bool {
        true
    }

    fn birth(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        let velocity = uniforms.localise(uniforms.velocity);
        let shares = self.multiplier.fill(progress, rows, &mut work.parameter);
        if self.mode == Mode::Initial {
            add_along(rows, VELOCITY, velocity, shares);
        }
        // Each takes a whole step, of which the part before its birth is in its position already.
        for (group, share) in shares.iter_mut().enumerate() {
            *share = *share * uniforms.births.of_group(4 * group);
        }
        add_along(rows, POSITION, velocity * -uniforms.dt, shares);
    }

    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        if self.mode == Mode::Current {
            let shares = self.multiplier.fill(progress, rows, &mut work.parameter);
            add_along(rows, POSITION, uniforms.localise(uniforms.step_move), shares);
        }
    }
}
