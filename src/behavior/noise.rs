//! Each particle wanders along its own four noise curves.

use std::f32::consts::PI;

use super::kernel::{Block, Kernel, Reads};
use crate::generator::Value;
use crate::limits::MAGNITUDE;
use crate::noise::four_curves;
use crate::schema::{Table, key, table};
use crate::simd::{F4, Q4, V3, ages_and_lives};
use crate::store::columns::{POSITION, ROTATION};
use crate::store::{Column, ColumnSet, shared_columns};

/// How noise turns a mesh.
#[derive(Clone, Copy)]
struct Twist {
    orientation: Column<[f32; 4]>,
    /// What noise last multiplied into the orientation.
    factor: Column<[f32; 4]>,
}

table! {
    /// Each particle wanders by itself, up to about `power × positionAmount` from its path.
    pub struct Noise = Table::typed("Noise");
    keys {
        /// How fast it changes course.
        frequency: Value = key("frequency").default(1.0).unit("1/s"),
        /// Multiplies both amounts.
        power: Value = key("power").default(1.0),
        /// How far it strays.
        position_amount: Value = key("positionAmount").default(1.0).unit("units"),
        /// How much it turns.
        rotation_amount: Value = key("rotationAmount").default(0.0),
        /// A sprite's angle strays by up to `π × power × rotationAmount`, where otherwise that is added on each step.
        _wobbles: bool = key("wobble").optional(),
    }
    derived(node) {
        turns: bool = rotation_amount.formula.ceiling() > 0.0,
        twist: Option<Twist> = node
            .find_column(shared_columns::ORIENTATION)
            .filter(|_| turns)
            .map(|orientation| Twist { orientation, factor: node.column("twist") }),
        /// What noise last added to the angle.
        wobble: Option<Column<f32>> = (_wobbles && turns).then(|| node.column("wobble")),
        seed: Column<f32> = node.sample_column(),
        offset: Column<[f32; 3]> = node.column("offset"),
    }
}

impl Kernel for Noise {
    fn writes(&self) -> ColumnSet {
        if self.turns { ColumnSet::of(POSITION).with(ROTATION) } else { ColumnSet::of(POSITION) }
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn birth(&self, block: &mut Block) {
        block.rows.fill(self.offset, [F4::ZERO; 3]);
        if let Some(wobble) = self.wobble {
            block.rows.fill(wobble, F4::ZERO);
        }
        if let Some(twist) = self.twist {
            block.rows.fill(twist.factor, Q4::IDENTITY.pack());
        }
    }

    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        let values = [&self.frequency, &self.power, &self.position_amount, &self.rotation_amount];
        for (value, out) in values.into_iter().zip(&mut work.values) {
            value.fill(progress, rows, out);
        }
        // three.quarks adds the angle once per frame; this is the same at 60 Hz, and per second at any other step.
        let spin = PI * 60.0 * uniforms.dt;
        for (group, (position, offset)) in rows.groups(POSITION).iter().zip(rows.groups(self.offset)).enumerate() {
            let [frequency, power, moving, turning] = work.values.each_ref().map(|lanes| lanes[group]);
            let (ages, _) = ages_and_lives(&rows.scalar_groups()[group]);
            let [x, y, z, w] = four_curves(ages * frequency, rows.groups(self.seed)[group].get().to_bits());

            let old = V3::unpack(offset.get());
            let new = V3::select(
                moving.gt(F4::ZERO),
                V3::new(x, y, z) * (power * moving * uniforms.length_scale).clamp(MAGNITUDE as f32),
                old,
            );
            position.set((V3::unpack(position.get()) + (new - old)).pack());
            offset.set(new.pack());

            let active = turning.gt(F4::ZERO);
            if let Some(twist) = self.twist {
                let orientation = &rows.groups(twist.orientation)[group];
                let factor = &rows.groups(twist.factor)[group];
                let old = Q4::unpack(factor.get());
                let new = Q4::select(active, Q4 { v: V3::new(x, y, z) * power, w: w * power }.unit(), old);
                orientation.set((Q4::unpack(orientation.get()) * old.conjugate() * new).pack());
                factor.set(new.pack());
            } else if self.turns {
                let angle = &rows.groups(ROTATION)[group];
                let stray = (w * (power * turning).clamp(MAGNITUDE as f32)) & active;
                let change = match self.wobble {
                    Some(wobble) => (stray - rows.groups(wobble)[group].replace(stray)) * PI,
                    None => stray * spin,
                };
                angle.set(angle.get() + change);
            }
        }
    }
}
