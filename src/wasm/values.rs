//! Structured values, between JavaScript and the value tree. None of this runs in a steady frame.

use js_sys::{Array, Float32Array, JsString, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::json::Json;
use crate::{Error, memory};

/// `value` comes from `plain` in `js/core`, which limits its depth and size and leaves nothing but data.
#[inline(never)]
pub fn from_js(value: &JsValue) -> Result<Json, Error> {
    copy(value).ok_or_else(memory::shortage)
}

/// `None` if there is no memory.
fn copy(value: &JsValue) -> Option<Json> {
    if let Some(number) = value.as_f64() {
        Some(Json::Number(number))
    } else if let Some(flag) = value.as_bool() {
        Some(Json::Bool(flag))
    } else if value.is_string() {
        copy_text(value).map(Json::Text)
    } else if let Some(list) = value.dyn_ref::<Array>() {
        let mut items = Vec::new();
        memory::reserve_exact(&mut items, list.length() as usize).then_some(())?;
        for item in list.iter() {
            items.push(copy(&item)?);
        }
        Some(Json::List(items))
    } else if let Some(numbers) = value.dyn_ref::<Float32Array>() {
        memory::has_room(numbers.length() as usize * size_of::<f32>()).then(|| Json::Numbers(numbers.to_vec()))
    } else if value.is_object() {
        let keys = Object::keys(value.unchecked_ref::<Object>());
        let mut entries = Vec::new();
        memory::reserve_exact(&mut entries, keys.length() as usize).then_some(())?;
        for key in keys.iter() {
            entries.push((copy_text(&key)?, copy(&Reflect::get(value, &key).unwrap_or_default())?));
        }
        Some(Json::Object(entries))
    } else {
        Some(Json::Null)
    }
}

#[inline(never)]
fn copy_text(text: &JsValue) -> Option<String> {
    // The glue takes a byte for each UTF-16 unit, and then three if the text is not ASCII.
    memory::has_room((text.unchecked_ref::<JsString>().length() as usize).saturating_mul(4))
        .then(|| text.as_string())?
}

pub fn to_js(json: &Json) -> JsValue {
    KeyStrings([const { ("", JsValue::NULL) }; _]).convert(json)
}

/// The strings of recent keys, by a hash. Most keys repeat, and making a string is slow.
struct KeyStrings<'a>([(&'a str, JsValue); 256]);

impl<'a> KeyStrings<'a> {
    fn string_of(&mut self, key: &'a str) -> &JsValue {
        let hash = key.bytes().fold(0u8, |hash, byte| hash.wrapping_mul(37).wrapping_add(byte));
        let (known, string) = &mut self.0[usize::from(hash)];
        if *known != key || key.is_empty() {
            (*known, *string) = (key, key.into());
        }
        string
    }

    fn convert(&mut self, json: &'a Json) -> JsValue {
        match json {
            Json::Null | Json::Skipped => JsValue::NULL,
            Json::Bool(flag) => (*flag).into(),
            Json::Number(number) => (*number).into(),
            Json::Text(text) => text.into(),
            Json::List(items) => items.iter().map(|item| self.convert(item)).collect::<Array>().into(),
            Json::Numbers(numbers) => Array::from(&Float32Array::from(numbers.as_slice())).into(),
            Json::Object(entries) => {
                let object = Object::new();
                for (key, value) in entries {
                    let value = self.convert(value);
                    let _ = Reflect::set(&object, self.string_of(key), &value);
                }
                object.into()
            }
        }
    }
}

/// For an object that was just made, on which setting a key cannot fail.
#[inline(never)]
pub fn set(object: &Object, key: &str, value: &JsValue) {
    let _ = Reflect::set(object, &key.into(), value);
}
