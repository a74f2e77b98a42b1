//! Noise: each particle wanders along its own four noise curves.

use std::f32::consts::PI;

use super::{Block, Kernel};
use crate::generator::Value;
use crate::limits::MAGNITUDE;
use crate::noise::four_curves;
use crate::reader::Fields;
use crate::simd::{F4, Q4, V3, ages_and_lives};
use crate::store::Column;
use crate::store::columns::{POSITION, ROTATION};

pub struct Noise {
    /// Frequency, power, position amount and rotation amount.
    values: [Value; 4],
    seed: Column<f32>,
    offset: Column<[f32; 3]>,
    /// For meshes: the quaternion, and the factor that noise last multiplied into it.
    twist: Option<[Column<[f32; 4]>; 2]>,
}

impl Noise {
    pub fn read(fields: &mut Fields, quaternion: Option<Column<[f32; 4]>>) -> Noise {
        let values = [("frequency", 1.0), ("power", 1.0), ("positionAmount", 1.0), ("rotationAmount", 0.0)]
            .map(|(key, default)| Value::read(fields, key, default));
        let mut layout = fields.reading.layout.borrow_mut();
        let twist = quaternion.filter(|_| values[3].ceiling() > 0.0).map(|column| [column, layout.add()]);
        Noise { values, seed: layout.claim_slot(), offset: layout.add(), twist }
    }

    pub fn turns(&self) -> bool {
        self.values[3].ceiling() > 0.0
    }
}

impl Kernel for Noise {
    fn birth(&self, block: &mut Block, _: &mut crate::random::Random) {
        block.rows.fill(self.offset, [F4::ZERO; 3]);
        if let Some([_, factor]) = self.twist {
            block.rows.fill(factor, Q4::IDENTITY.pack());
        }
    }

    fn step(&self, block: &mut Block) {
        block.save_positions();
        let Block { rows, progress, work, around, .. } = block;
        for (value, out) in self.values.iter().zip(&mut work.values) {
            value.fill(progress, rows, out);
        }
        // three.quarks adds the angle once per frame; this is the same at 60 Hz, and per second at any other step.
        let (turns, spin) = (self.turns(), PI * 60.0 * around.dt);
        for (group, (position, offset)) in rows.groups(POSITION).iter().zip(rows.groups(self.offset)).enumerate() {
            let [frequency, power, moving, turning] = work.values.each_ref().map(|lanes| lanes[group]);
            let ages = ages_and_lives(&rows.scalar_groups()[group]).0;
            let [x, y, z, w] = four_curves(ages * frequency, rows.groups(self.seed)[group].get().to_bits());

            let old = V3::unpack(offset.get());
            let new = V3::select(moving.gt(F4::ZERO), V3::new(x, y, z) * (power * moving).clamp(MAGNITUDE as f32), old);
            position.set((V3::unpack(position.get()) + (new - old)).pack());
            offset.set(new.pack());

            let active = turning.gt(F4::ZERO);
            if let Some(columns) = self.twist {
                let [rotation, factor] = columns.map(|column| &rows.groups(column)[group]);
                let old = Q4::unpack(factor.get());
                let new = Q4::select(active, Q4 { v: V3::new(x, y, z) * power, w: w * power }.unit(), old);
                rotation.set((Q4::unpack(rotation.get()) * old.conjugate() * new).pack());
                factor.set(new.pack());
            } else if turns {
                let angle = &rows.groups(ROTATION)[group];
                angle.set(angle.get() + ((w * (power * turning).clamp(MAGNITUDE as f32) * spin) & active));
            }
        }
    }
}
