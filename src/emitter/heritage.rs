//! What the particles of a sub-emitter run take from their parent.

use glam::{Quat, Vec3};

use super::context::Controls;
use super::{Emitter, factors};
use crate::behavior::{Traits, Uniforms, add_uniform};
use crate::effect::{EmitterSpec, RenderMode};
use crate::limits::MAGNITUDE;
use crate::placement::Placement;
use crate::simd::{F4, Q4, V3, sin_cos};
use crate::store::columns::*;
use crate::store::{Heritage, Rows, Runs, Span};

impl Emitter {
    /// A row as its children see it now. The children get the play's tint and scales themselves.
    #[inline(never)]
    pub(super) fn heritage(&self, spec: &EmitterSpec, row: usize, controls: &Controls) -> Heritage {
        let store = &self.store;
        let [age, life, _] = store.get(SCALARS, row);
        let size = |column| F4::new(Vec3::from(store.get(column, row)).extend(0.0).to_array());
        let color = |column| F4::new(store.get(column, row));
        let angle = store.get(ROTATION, row);
        let orientation = match spec.mode {
            RenderMode::Mesh { quaternion, .. } => Quat::from_array(store.get(quaternion, row)),
            _ => {
                let (sin, cos) = sin_cos(angle * 0.5);
                Quat::from_xyzw(0.0, 0.0, sin, cos)
            }
        };
        Heritage {
            color: factors::without(color(COLOR), controls.tint, color(START_COLOR)),
            size: factors::without(size(SIZE), F4::splat(controls.size_scale), size(START_SIZE)).abs()
                / spec.size_scale(&self.placement),
            angle,
            orientation: match spec.world_positions {
                true => orientation,
                false => Placement::new(self.space_of(spec, row)).rotation * orientation,
            },
            life_left: if age < life { (1.0 - age / life) as f32 } else { 1.0 },
        }
    }
}

/// Changes the start values of newborns, which are in simulation space.
#[inline(never)]
pub fn inherit(runs: &Runs, run: usize, rows: &Rows, spec: &EmitterSpec, uniforms: &Uniforms) {
    let traits = Traits(runs.list[run].traits);
    let heritage = &runs.heritages[run];
    if traits.has(Traits::COLOR) {
        multiply(rows, START_COLOR.span(), &[heritage.color]);
    }
    if traits.has(Traits::SIZE) {
        let [x, y, z, _] = heritage.size.to_array();
        multiply(rows, START_SIZE.span(), &V3::splat(Vec3::new(x, y, z)).pack());
    }
    if traits.has(Traits::ROTATION) {
        turn(heritage, rows, spec, uniforms.placement);
    }
    if traits.has(Traits::VELOCITY) {
        add_uniform(rows, VELOCITY, uniforms.localise(uniforms.velocity));
    }
    if traits.has(Traits::LIFETIME) {
        let share = f64::from(heritage.life_left);
        rows.cells(SCALARS).iter().for_each(|cell| cell.update(|[age, life, speed]| [age, life * share, speed]));
    }
}

/// The factors repeat along the column.
#[inline(never)]
fn multiply(rows: &Rows, span: Span, factors: &[F4]) {
    for (cell, factor) in rows.flat(span).iter().zip(factors.iter().cycle()) {
        cell.set((cell.get() * factor.clamp(MAGNITUDE as f32)).clamp(MAGNITUDE as f32));
    }
}

fn turn(heritage: &Heritage, rows: &Rows, spec: &EmitterSpec, run: &Placement) {
    let RenderMode::Mesh { quaternion, .. } = spec.mode else {
        return rows.groups(ROTATION).iter().for_each(|angle| angle.set(angle.get() + heritage.angle));
    };
    // The parent's orientation takes the place of the run's, which a mesh gets in any case.
    let undo = run.rotation.conjugate();
    let [first, second] = if spec.world_space { [heritage.orientation, undo] } else { [undo, heritage.orientation] };
    let change = Q4::splat(first * second).unit();
    rows.groups(quaternion).iter().for_each(|cell| cell.set((change * Q4::unpack(cell.get())).pack()));
}
