//! VelocityOverLife: displaces particles, then turns them about the emitter's X, Y and Z, then pushes them outward.

use glam::{Mat3, Vec3};

use super::{Block, Kernel, add_to};
use crate::generator::{Value, vectors};
use crate::reader::Fields;
use crate::simd::{F4, V3};
use crate::store::columns::POSITION;

pub struct VelocityOverLife {
    linear: [Value; 3],
    orbital: [Value; 3],
    radial: Value,
    offset: Vec3,
    /// The linear part is in world axes, not the emitter's.
    in_world: bool,
}

impl VelocityOverLife {
    pub fn read(fields: &mut Fields) -> VelocityOverLife {
        VelocityOverLife {
            linear: ["linearX", "linearY", "linearZ"].map(|key| Value::read(fields, key, 0.0)),
            orbital: ["orbitalX", "orbitalY", "orbitalZ"].map(|key| Value::read(fields, key, 0.0)),
            radial: Value::read(fields, "radial", 0.0),
            offset: fields.vector("orbitalOffset", Vec3::ZERO),
            in_world: fields.choice("space", &["local", "world"], 0) == 1,
        }
    }
}

impl Kernel for VelocityOverLife {
    fn step(&self, block: &mut Block) {
        block.save_positions();
        let Block { rows, progress, work, around, .. } = block;
        let placement = around.placement;
        let (axes, origin) =
            if around.world_space { (placement.axes, placement.origin()) } else { (Mat3::IDENTITY, Vec3::ZERO) };
        let linear_axes = match (self.in_world, around.world_space) {
            (false, _) => axes,
            (true, true) => Mat3::IDENTITY,
            (true, false) => placement.world_to_local(),
        } * around.dt;
        let moves = vectors(&self.linear, progress, rows, &mut work.values);
        add_to(rows, POSITION, moves.map(|velocity| velocity.transform(&linear_axes)));

        let center = V3::splat(origin + axes * self.offset);
        let turns = self.orbital.iter().zip([axes.x_axis, axes.y_axis, axes.z_axis].map(Some));
        for (speed, axis) in turns.chain([(&self.radial, None)]) {
            if speed.constant() == Some(0.0) {
                continue;
            }
            for (cell, &mut speed) in rows.groups(POSITION).iter().zip(speed.fill(progress, rows, &mut work.values[0]))
            {
                let (arm, amount): (V3, F4) = (V3::unpack(cell.get()) - center, speed * around.dt);
                let moved = match axis {
                    Some(axis) => arm.turn(V3::splat(axis), amount),
                    None => arm + arm.unit_or(V3::ZERO) * amount,
                };
                cell.set((moved + center).pack());
            }
        }
    }
}
