//! Checks numbers, words, vectors and colours, and rewrites each in its one stored notation.

use super::range::Range;
use super::report::Cursor;
use super::suggest::remedy;
use super::table::Parts;
use crate::json::{Json, count_to_text, join};
use crate::limits;

pub const VECTOR: Parts = Parts { letters: &["x", "y", "z"], least: 3, rest: 0.0 };
pub const POINT: Parts = Parts { letters: &["x", "y"], least: 2, rest: 0.0 };
pub const PAIR: Parts = Parts { letters: &["a", "b"], least: 2, rest: 0.0 };
pub const XYZW: Parts = Parts { letters: &["x", "y", "z", "w"], least: 3, rest: 1.0 };
pub const RGBA: Parts = Parts { letters: &["r", "g", "b", "a"], least: 3, rest: 1.0 };

pub const EULER_ORDERS: [&str; 6] = ["XYZ", "YXZ", "ZXY", "ZYX", "YZX", "XZY"];

#[inline(never)]
pub fn number(json: &mut Json, range: Range, at: &Cursor) {
    match json {
        // Adding 0 turns -0 into 0, as JSON text would.
        Json::Number(number) if range.contains(*number) => *number += 0.0,
        _ => at.fail(json, &range.remedy()),
    }
}

/// The word that `json` is, or whose place it is.
#[inline(never)]
pub fn find_word(json: &Json, words: &[&'static str]) -> Option<&'static str> {
    let is_meant =
        |place: usize| json.as_text() == words[place] || (json.is_number() && json.as_number() == place as f64);
    (0..words.len()).find(|&place| is_meant(place)).map(|place| words[place])
}

pub fn choice(json: &mut Json, words: &[&'static str], at: &Cursor) {
    match find_word(json, words) {
        Some(word) => json.replace(Json::text(word)),
        None => at.fail(json, &remedy(json.as_text(), words)),
    }
}

#[inline(never)]
pub fn parts(json: &mut Json, Parts { letters, least, rest }: &Parts, at: &Cursor) {
    let mut numbers = Vec::new();
    for (place, letter) in letters.iter().enumerate() {
        let given = json.items().get(place).or_else(|| json.find(letter));
        if (given.is_none() && place < *least && !json.is_null()) || json.len() > letters.len() {
            let count = count_to_text(letters.len());
            let keys = join(letters);
            return at.fail(json, &join(&["use a list of ", &count, " numbers, or an object with the keys ", &keys]));
        }
        let mut part = given.map_or(Json::Number(*rest), Json::clone);
        number(&mut part, Range::ANY, &at.key(letter));
        numbers.push(part);
    }
    json.replace(Json::List(numbers));
}

/// Whether an orientation is three angles and their order.
#[inline(never)]
pub fn is_euler(json: &Json) -> bool {
    matches!(json.items(), [_, _, _, order, ..] if EULER_ORDERS.contains(&order.as_text()))
}

/// The parts that an orientation is written with, apart from an order.
#[inline(never)]
pub fn parts_of_orientation(json: &Json) -> &'static Parts {
    if !is_euler(json) && (json.len() > 3 || json.find("w").is_some()) { &XYZW } else { &VECTOR }
}

pub fn orientation(json: &mut Json, at: &Cursor) {
    if is_euler(json) {
        for (angle, letter) in json.items_mut().iter_mut().zip(VECTOR.letters) {
            number(angle, Range::ANY, &at.key(letter));
        }
    } else {
        parts(json, parts_of_orientation(json), at);
    }
}

pub fn matrix(json: &mut Json, at: &Cursor) {
    if json.items().len() != 16 {
        at.fail(json, "use 16 numbers, column by column");
    }
    for (index, element) in json.items_mut().iter_mut().enumerate() {
        number(element, Range::ANY, &at.index(index));
    }
}

pub fn numbers(json: &mut Json, at: &Cursor) {
    let numbers = json.floats();
    if !numbers.iter().all(|&number| Range::ANY.contains(f64::from(number))) {
        at.fail(json, "use finite numbers only");
    }
    json.replace(Json::Numbers(numbers));
}

/// The parts that a colour is written with; `None` for hex.
#[inline(never)]
pub fn parts_of_color(json: &Json) -> Option<&'static Parts> {
    match json {
        Json::Number(_) | Json::Text(_) => None,
        _ => Some(if json.find("x").is_some() { &XYZW } else { &RGBA }),
    }
}

pub fn color(json: &mut Json, at: &Cursor) {
    if let Some(notation) = parts_of_color(json) {
        return parts(json, notation, at);
    }
    match hex_rgba(json) {
        Some(rgba) => {
            let [r, g, b, a] = rgba.to_be_bytes();
            json.replace(Json::numbers(&[to_linear(r), to_linear(g), to_linear(b), f64::from(a) / 255.0]));
        }
        None => at.fail(json, "use a colour such as 0xff8800, \"#ff8800\" or { r, g, b, a }"),
    }
}

fn hex_rgba(json: &Json) -> Option<u32> {
    const OPAQUE: u32 = 0xff;
    if let Json::Number(number) = *json {
        let is_rgb = Range::new(0.0, f64::from(0xff_ffff)).contains(number) && number.fract() == 0.0;
        return is_rgb.then_some((number as u32) << 8 | OPAQUE);
    }
    let digits = json.as_text().strip_prefix('#')?;
    let mut value = 0u32;
    for digit in digits.bytes() {
        let digit = char::from(digit).to_digit(16)?;
        value = if digits.len() <= 4 { (value << 8) | (digit * 0x11) } else { value << 4 | digit };
    }
    match digits.len() {
        3 | 6 => Some(value << 8 | OPAQUE),
        4 | 8 => Some(value),
        _ => None,
    }
}

#[inline(never)]
pub fn to_linear(srgb: u8) -> f64 {
    let value = f64::from(srgb) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { f64::from((((value + 0.055) / 1.055) as f32).powf(2.4)) }
}

/// The rule of a vector that gives a direction.
pub fn nonzero(json: &mut Json, at: &Cursor) {
    let squared: f32 = json.items().iter().map(|part| (part.as_number() as f32).powi(2)).sum();
    if squared == 0.0 {
        at.fail(json, "use a direction that is not all zeros");
    }
}

/// The rule of an object with `triangles`. Only a saved one may have none.
pub fn require_triangles(object: &mut Json, at: &Cursor) {
    let numbers = object.get("triangles");
    if numbers.len() > 9 * limits::TRIANGLES {
        at.key("triangles").fail_limit(numbers, limits::TRIANGLES, " triangles");
    } else if !numbers.len().is_multiple_of(9) {
        at.fail_key(object, "triangles", "use nine finite numbers per triangle");
    } else if numbers.len() == 0 && at.is_written() {
        at.fail_key(
            object,
            "geometry",
            "give a BufferGeometry with triangles, or nine numbers per triangle as `triangles`",
        );
    }
}
