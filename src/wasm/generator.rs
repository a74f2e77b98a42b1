//! A generator that stands alone runs the same kernels as an emitter's, on a store of one row.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::shared::{fail, read_shared, write_shared};
use super::values::from_js;
use crate::generator::{Color, Rotation, Size, Value, ValueLanes};
use crate::random::Seed;
use crate::schema::{Compiler, Report, Setting, Strictness, validate};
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
        let described = match kind {
            GeneratorKind::Value => Value::KIND,
            GeneratorKind::Color => Color::KIND,
            GeneratorKind::Vector => Size::KIND,
            GeneratorKind::Rotation => Rotation::KIND,
        };
        let mut json = from_js(value).map_err(fail).ok()?;
        let report = Report::new(Strictness::Written);
        validate(described, &mut json, &report.at("generator"));
        report.require_room_to_compile(&json, 0).map_err(fail).ok()?;
        let compiler = Compiler::default();
        let generator = match kind {
            GeneratorKind::Value => Generator::Value(compiler.compile(&json)),
            GeneratorKind::Color => Generator::Color(compiler.compile(&json)),
            GeneratorKind::Vector => Generator::Vector(compiler.compile(&json)),
            GeneratorKind::Rotation => Generator::Rotation(compiler.compile(&json)),
        };
        let mut store = ParticleStore::with_layout(Rc::new(compiler.layout.take()), 1).map_err(fail).ok()?;
        store.set_count(1);
        Some(RawGenerator { generator, store })
    }

    /// Reads the samples from the shared buffer, and leaves the result there. `reads` varies a `RandomColor`.
    pub fn evaluate(&mut self, x: f64, delta: f32, reads: u32) {
        let samples @ [first_sample, ..] = read_shared::<3>();
        let (rows, layout) = self.store.rows_and_layout();
        for (kept, sample) in layout.samples.iter().zip(samples) {
            rows.fill(kept.column, F4::splat(sample as f32));
        }
        let xs = &[F4::splat(x as f32).clamp(1e6)];
        let work: &mut ValueLanes = &mut bytemuck::Zeroable::zeroed();
        match &self.generator {
            Generator::Value(value) => return write_shared(&[value.formula.at(x, first_sample, rows.parameters())]),
            Generator::Vector(size) => {
                size.fill(xs, &rows, SIZE, work);
                return write_shared(&rows.cells(SIZE)[0].get().map(f64::from));
            }
            Generator::Color(color) => color.fill(xs, &rows, COLOR, Seed::default(), reads),
            Generator::Rotation(rotation) => {
                rows.fill(COLOR, Q4::IDENTITY.pack());
                rotation.turn(xs, delta, &rows, COLOR, work);
            }
        }
        write_shared(&rows.cells(COLOR)[0].get().map(f64::from));
    }
}
