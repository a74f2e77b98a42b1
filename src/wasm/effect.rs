//! A validated effect.

use wasm_bindgen::prelude::*;

use super::shared::fail;
use super::values::{from_js, to_js};
use crate::Effect;
use crate::json::Json;

#[wasm_bindgen]
pub struct RawEffect(pub(super) Effect);

#[wasm_bindgen]
impl RawEffect {
    pub fn read(value: &JsValue, is_file: bool) -> Option<RawEffect> {
        let json = from_js(value);
        let effect = if is_file { Effect::from_file(json) } else { Effect::from_description(json) };
        effect.map(RawEffect).map_err(fail).ok()
    }

    pub fn record(&self) -> JsValue {
        to_js(&self.0.0.record)
    }

    pub fn warnings(&self) -> JsValue {
        to_js(&Json::List(self.0.warnings().iter().map(|warning| Json::text(warning)).collect()))
    }
}
