//! Reads a behaviour's generator at the particle's speed instead of its age.

use super::kernel::Uniforms;
use crate::schema::{Table, choices, key, table};
use crate::simd::{F4, V3};
use crate::store::columns::VELOCITY;
use crate::store::{Column, Lanes, Rows, shared_columns};

choices! {
    enum SpeedSource { Current = "current", Start = "start" }
}

table! {
    /// How a speed becomes the `t` that the generator is read at.
    pub struct BySpeed = Table::named("by speed");
    keys {
        /// The speeds at which `t` is 0 and 1.
        range: [f64; 2] = key("speedRange").default_parts(&[0.0, 1.0]).unit("units/s"),
        /// `'start'` takes the speed at birth, and does not clamp it to the range.
        _source: SpeedSource = key("speedSource"),
    }
    derived(node) {
        birth_speed: Option<Column<f32>> =
            (_source == SpeedSource::Start).then(|| node.shared_column(shared_columns::BIRTH_SPEED)),
    }
}

impl BySpeed {
    #[inline(never)]
    pub fn fractions<'a>(&self, rows: &Rows, uniforms: &Uniforms, out: &'a mut Lanes) -> &'a [F4] {
        let [low, high] = self.range;
        let scale = if (high - low).abs() > 1e-12 { (1.0 / (high - low)) as f32 } else { 1e12 };
        let low = low as f32;
        let per_length = uniforms.length_scale.recip();
        for (group, (out, velocity)) in out.iter_mut().zip(rows.groups(VELOCITY)).enumerate() {
            *out = match self.birth_speed {
                Some(column) => ((rows.groups(column)[group].get() - low) * scale).clamp(1e6),
                None => ((V3::unpack(velocity.get()).length() * per_length - low) * scale).saturate(F4::ONE),
            };
        }
        &out[..rows.group_count()]
    }
}
