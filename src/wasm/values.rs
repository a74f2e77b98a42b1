//! Structured values, between JavaScript and the value tree. None of this runs in a steady frame.

use js_sys::{Array, Float32Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::json::Json;

/// `value` comes from `plain` in `js/core`, which limits its depth and size and leaves nothing but data.
pub fn from_js(value: &JsValue) -> Json {
    if let Some(number) = value.as_f64() {
        Json::Number(number)
    } else if let Some(flag) = value.as_bool() {
        Json::Bool(flag)
    } else if let Some(text) = value.as_string() {
        Json::Text(text)
    } else if let Some(list) = value.dyn_ref::<Array>() {
        Json::List(list.iter().map(|item| from_js(&item)).collect())
    } else if let Some(numbers) = value.dyn_ref::<Float32Array>() {
        Json::Numbers(numbers.to_vec())
    } else if value.is_object() {
        let entry = |key: JsValue| {
            (key.as_string().unwrap_or_default(), from_js(&Reflect::get(value, &key).unwrap_or_default()))
        };
        Json::Object(Object::keys(value.unchecked_ref::<Object>()).iter().map(entry).collect())
    } else {
        Json::Null
    }
}

pub fn to_js(json: &Json) -> JsValue {
    match json {
        Json::Null | Json::Skipped => JsValue::NULL,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => (*number).into(),
        Json::Text(text) => text.into(),
        Json::List(items) => items.iter().map(to_js).collect::<Array>().into(),
        Json::Numbers(numbers) => Array::from(&Float32Array::from(numbers.as_slice())).into(),
        Json::Object(entries) => {
            let object = Object::new();
            for (key, value) in entries {
                set(&object, key, &to_js(value));
            }
            object.into()
        }
    }
}

/// For an object that was just made, on which setting a key cannot fail.
#[inline(never)]
pub fn set(object: &Object, key: &str, value: &JsValue) {
    let _ = Reflect::set(object, &key.into(), value);
}
