//! What a behaviour reads its generator at: the particle's progress through life, or its speed.

use crate::reader::{Fields, Json};
use crate::simd::{F4, V3};
use crate::store::columns::VELOCITY;
use crate::store::{Column, Lanes, Rows};

use super::Behaviors;

pub enum Parameter {
    Life,
    /// `(speed - low) / (high - low)`. With `start` it is the speed at birth and is not clamped to the range.
    Speed {
        low: f32,
        scale: f32,
        start: Option<Column<f32>>,
    },
}

impl Parameter {
    pub fn read(fields: &mut Fields, kind: &str, behaviors: &mut Behaviors) -> Parameter {
        if !kind.ends_with("BySpeed") {
            return Parameter::Life;
        }
        let mut range = [0.0, 1.0];
        let json = fields.take("speedRange");
        fields.parts_of("speedRange", json, "ab", 2, &mut range);
        fields.record("speedRange", Json::numbers(&range));
        let from_start = fields.choice("speedSource", &["current", "start"], fields.either(0, 1)) == 1;
        let start =
            from_start.then(|| *behaviors.start_speed.get_or_insert_with(|| fields.reading.layout.borrow_mut().add()));
        let width = range[1] - range[0];
        Parameter::Speed {
            low: range[0] as f32,
            scale: if width.abs() > 1e-12 { (1.0 / width) as f32 } else { 1e12 },
            start,
        }
    }

    #[inline(always)]
    pub fn lanes<'a>(&self, progress: &'a [F4], rows: &Rows, out: &'a mut Lanes) -> &'a [F4] {
        match *self {
            Parameter::Life => progress,
            Parameter::Speed { low, scale, start } => speed_fractions(low, scale, start, rows, out),
        }
    }
}

#[inline(never)]
fn speed_fractions<'a>(low: f32, scale: f32, start: Option<Column<f32>>, rows: &Rows, out: &'a mut Lanes) -> &'a [F4] {
    for (group, (out, velocity)) in out.iter_mut().zip(rows.groups(VELOCITY)).enumerate() {
        *out = match start {
            Some(column) => ((rows.groups(column)[group].get() - low) * scale).clamp(1e6),
            None => ((V3::unpack(velocity.get()).length() - low) * scale).saturate(F4::ONE),
        };
    }
    &out[..rows.group_count()]
}
