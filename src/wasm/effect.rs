//! A validated effect.

use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::shared::fail;
use super::values::{from_js, to_js};
use crate::Effect;
use crate::frame::RecordKind;

#[wasm_bindgen]
pub struct RawEffect(pub(super) Effect);

#[wasm_bindgen]
impl RawEffect {
    pub fn read(value: &JsValue, is_file: bool) -> Option<RawEffect> {
        let json = from_js(value).map_err(fail).ok()?;
        let effect = if is_file { Effect::from_file(json) } else { Effect::from_description(json) };
        effect.map(RawEffect).map_err(fail).ok()
    }

    pub fn derive(&self, emitters: &JsValue) -> Option<RawEffect> {
        from_js(emitters).and_then(|json| self.0.derive(json)).map(RawEffect).map_err(fail).ok()
    }

    /// Another handle, which outlasts this one.
    pub fn copy(&self) -> RawEffect {
        RawEffect(self.0.clone())
    }

    pub fn record(&self) -> JsValue {
        to_js(&self.0.0.record)
    }

    pub fn record_kind(&self, emitter: usize) -> RecordKind {
        self.0.0.emitters.get(emitter).map_or(RecordKind::Sprite, RecordKind::of)
    }

    pub fn warnings(&self) -> JsValue {
        self.0.warnings().iter().map(JsValue::from).collect::<Array>().into()
    }
}
