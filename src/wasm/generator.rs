//! A generator that stands alone runs the same kernels as an emitter's, on a store of one row.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::values::from_js;
use super::{fail, read_shared, write_shared};
use crate::generator::{Color, Rotation, Shading, Size, Value, ValueLanes};
use crate::reader::{Json, Range, Reading, Source};
use crate::simd::{F4, Q4};
use crate::store::ParticleStore;
use crate::store::columns::{COLOR, SIZE};

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum GeneratorKind {
    Value,
    Color,
    Vector,
    Rotation,
}

enum Generator {
    Value(Value),
    Color(Color),
    Vector(Size),
    Rotation(Rotation),
}

#[wasm_bindgen]
pub struct RawGenerator {
    generator: Generator,
    store: ParticleStore,
}

#[wasm_bindgen]
impl RawGenerator {
    pub fn read(kind: GeneratorKind, value: &JsValue) -> Option<RawGenerator> {
        let (reading, json) = (Reading::new(Source::Code), Json::object([("generator", from_js(value))]));
        let fields = &mut reading.fields(&json, String::new());
        let generator = match kind {
            GeneratorKind::Value => Generator::Value(Value::read(fields, "generator", 0.0)),
            GeneratorKind::Color => Generator::Color(Color::read(fields, "generator")),
            GeneratorKind::Vector => Generator::Vector(Size::read(fields, "generator", Range::ANY)),
            GeneratorKind::Rotation => Generator::Rotation(Rotation::read(fields, "generator")),
        };
        let store = reading.check().and_then(|()| ParticleStore::with_layout(Rc::new(reading.layout.take()), 1));
        let mut store = store.map_err(fail).ok()?;
        store.set_count(1);
        Some(RawGenerator { generator, store })
    }

    /// Reads the samples from the shared buffer, and leaves the result there.
    pub fn evaluate(&mut self, x: f64, delta: f32, noise_seed: u32) {
        let (samples, (rows, layout)) = (read_shared::<3>(), self.store.rows_and_layout());
        for (slot, sample) in layout.slots.iter().zip(samples) {
            rows.fill(*slot, F4::splat(sample as f32));
        }
        let (xs, work): (_, &mut ValueLanes) = (&[F4::splat(x as f32).clamp(1e6)], &mut bytemuck::Zeroable::zeroed());
        match &self.generator {
            Generator::Value(value) => return write_shared(&[value.at(x, samples[0])]),
            Generator::Vector(size) => {
                rows.fill(SIZE, [F4::ONE; 3]);
                size.scale(xs, &rows, [SIZE; 3], 1.0, work);
                return write_shared(&rows.cells(SIZE)[0].get().map(f64::from));
            }
            Generator::Color(color) => {
                rows.fill(COLOR, [F4::ONE; 4]);
                color.shade(xs, &rows, &Shading { base: COLOR, tint: F4::ONE, out: COLOR, saved: COLOR, noise_seed });
            }
            Generator::Rotation(rotation) => {
                rows.fill(COLOR, Q4::IDENTITY.pack());
                rotation.turn(xs, delta, &rows, COLOR, work);
            }
        }
        write_shared(&rows.cells(COLOR)[0].get().map(f64::from));
    }
}
