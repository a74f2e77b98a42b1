//! Sets the multiplier used when moving, and leaves the velocity alone.

use super::kernel::{Block, Kernel, Reads};
use crate::generator::Value;
use crate::schema::{Table, key, table};
use crate::store::ColumnSet;
use crate::store::columns::SCALARS;

table! {
    /// Multiplies how far the velocity moves a particle.
    pub struct SpeedOverLife = Table::typed("SpeedOverLife");
    keys {
        /// The multiplier.
        speed: Value = key("speed").default(1.0),
    }
}

impl Kernel for SpeedOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(SCALARS)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, progress, work, .. }: &mut Block) {
        for (group, speeds) in rows.scalar_groups().iter().zip(self.speed.fill(progress, rows, &mut work.parameter)) {
            for (row, speed) in group.iter().zip(speeds.to_array()) {
                row.speed_modifier.set(f64::from(speed));
            }
        }
    }
}
