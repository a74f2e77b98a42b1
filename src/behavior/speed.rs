//! SpeedOverLife: sets the multiplier used when moving, and leaves the velocity alone.

use super::{Block, Kernel};
use crate::generator::Value;

pub struct SpeedOverLife(pub Value);

impl Kernel for SpeedOverLife {
    fn step(&self, Block { rows, progress, work, .. }: &mut Block) {
        for (group, speeds) in rows.scalar_groups().iter().zip(self.0.fill(progress, rows, &mut work.values[0])) {
            for (row, speed) in group.iter().zip(speeds.to_array()) {
                row.speed_modifier.set(f64::from(speed));
            }
        }
    }
}
