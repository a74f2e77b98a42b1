//! Reading numbers, flags, words, vectors and colours.

use glam::{Quat, Vec3, Vec4};

use super::{Fields, Json, remedy};
use crate::limits::MAGNITUDE;
use crate::platform::number_to_text;

const EULER_ORDERS: [&str; 6] = ["XYZ", "YXZ", "ZXY", "ZYX", "YZX", "XZY"];

/// The numbers a field accepts, inclusive.
#[derive(Clone, Copy)]
pub struct Range(pub f64, pub f64);

impl Range {
    pub const ANY: Range = Range(-MAGNITUDE, MAGNITUDE);
    pub const NOT_NEGATIVE: Range = Range(0.0, MAGNITUDE);
    pub const UNIT: Range = Range(0.0, 1.0);

    pub fn contains(self, number: f64) -> bool {
        number >= self.0 && number <= self.1
    }

    #[inline(never)]
    pub fn remedy(self) -> String {
        let show = |bound: f64| match bound {
            MAGNITUDE => "1e16".into(),
            _ if bound == -MAGNITUDE => "-1e16".into(),
            _ => number_to_text(bound),
        };
        format!("use a number from {} to {}", show(self.0), show(self.1))
    }
}

impl<'a> Fields<'a> {
    /// Checks one number found at `key`. A file's is converted from text or brought into range.
    #[inline(never)]
    pub fn settle(&self, key: &str, json: &Json, default: f64, range: Range) -> f64 {
        let repaired = match json {
            Json::Number(number) if range.contains(*number) => return *number + 0.0,
            _ if !self.is_file() => None,
            Json::Null => Some(if self.null_is_zero { 0.0 } else { default }),
            Json::Bool(flag) => Some(f64::from(*flag)),
            Json::Text(text) if text.is_empty() => Some(0.0),
            _ => json.loose_number().filter(|number| !number.is_nan()),
        };
        let Some(number) = repaired else {
            self.reading.fail(&self.path_to(key), &json.describe(), &range.remedy());
            return default;
        };
        let number = number.max(range.0).min(range.1) + 0.0;
        self.warn(key, &format!("is {}; read as {}", json.describe(), number_to_text(number)));
        number
    }

    #[inline(never)]
    pub fn number_in(&mut self, key: &'a str, default: f64, range: Range) -> f64 {
        self.take(key);
        let number = self.json.find(key).map_or(default, |json| self.settle(key, json, default, range));
        self.record(key, Json::Number(number));
        number
    }

    #[inline(never)]
    pub fn number(&mut self, key: &'a str, default: f64) -> f64 {
        self.number_in(key, default, Range::ANY)
    }

    #[inline(never)]
    pub fn float(&mut self, key: &'a str, default: f32) -> f32 {
        self.number(key, f64::from(default)) as f32
    }

    /// `range` in code only: three.quarks plays such a field with any number, so files may hold any.
    pub fn advised(&self, range: Range) -> Range {
        if self.is_code() { range } else { Range::ANY }
    }

    #[inline(never)]
    pub fn whole(&mut self, key: &'a str, default: f64, range: Range) -> u32 {
        let number = self.number_in(key, default, range);
        if number.fract() != 0.0 {
            self.object_to(key, "use a whole number", "rounded up");
            self.record(key, Json::Number(number.ceil()));
        }
        number.ceil() as i64 as u32
    }

    /// Refuses a number beyond a limit, also in a file, where a range alone would repair it.
    #[inline(never)]
    pub fn refuse_above(&self, key: &str, limit: f64) {
        if self.json.number_or(key, 0.0) > limit {
            self.fail(key, &format!("the limit is {}", number_to_text(limit)));
        }
    }

    /// A 32-bit mask, signed or not.
    pub fn mask(&mut self, key: &'a str, default: u32) -> u32 {
        self.whole(key, f64::from(default), Range(-2_147_483_648.0, 4_294_967_295.0))
    }

    #[inline(never)]
    pub fn flag(&mut self, key: &'a str, default: bool) -> bool {
        self.take(key);
        let flag = match self.json.find(key) {
            None => default,
            Some(Json::Bool(flag)) => *flag,
            Some(other) => {
                let flag = other.as_text().eq_ignore_ascii_case("true") || other.loose_number().unwrap_or(0.0) != 0.0;
                self.object_to(key, "use true or false", if flag { "read as true" } else { "read as false" });
                flag
            }
        };
        self.record(key, Json::Bool(flag));
        flag
    }

    #[inline(never)]
    pub fn text(&mut self, key: &'a str) -> &'a str {
        let json = self.take(key);
        match json {
            Json::Text(_) => self.record(key, json.clone()),
            Json::Null => {}
            _ => self.object_to(key, "use text", "ignored"),
        }
        json.as_text()
    }

    /// The index of one of `words`, given as the word or as that index.
    #[inline(never)]
    pub fn choice(&mut self, key: &'a str, words: &[&str], default: usize) -> usize {
        let json = self.take(key);
        let number = if self.is_file() || json.as_text().is_empty() { json.loose_number() } else { None };
        let found = (0..words.len()).find(|&index| words[index] == json.as_text() || number == Some(index as f64));
        if found.is_none() && !json.is_null() {
            self.object_to(key, &remedy(json.as_text(), words), &format!("read as {}", words[default]));
        }
        let index = found.unwrap_or(default);
        self.record(key, Json::text(words[index]));
        index
    }

    /// The `type` key, if it is one of `kinds`. `repair` says what a file gets for another.
    #[inline(never)]
    pub fn kind(&mut self, kinds: &[&'static str], repair: &str) -> Option<&'static str> {
        let given = self.take("type").as_text();
        let found = kinds.iter().copied().find(|kind| *kind == given);
        match found {
            Some(kind) => self.record("type", Json::text(kind)),
            None => self.object_to("type", &remedy(given, kinds), repair),
        }
        found
    }

    /// Fills `parts`, which holds the defaults, from a list or from an object with the given one-letter keys.
    #[inline(never)]
    pub fn parts_of(&self, key: &str, json: &Json, letters: &str, least: usize, parts: &mut [f64]) {
        let fits = match json {
            Json::List(items) => items.len() >= least && (items.len() <= parts.len() || self.is_file()),
            Json::Object(_) => self.is_file() || (0..least).all(|index| json.find(letter_at(letters, index)).is_some()),
            _ => json.is_null(),
        };
        if !fits {
            let remedy = format!("use a list of {} numbers, or an object with the keys {letters}", parts.len());
            self.reading.fail(&self.path_to(key), &json.describe(), &remedy);
        }
        for (index, part) in parts.iter_mut().enumerate() {
            let letter = letter_at(letters, index);
            if let Some(given) = json.items().get(index).or_else(|| json.find(letter)) {
                *part = match given {
                    Json::Number(number) if Range::ANY.contains(*number) => *number + 0.0,
                    _ => self.settle(&format!("{key}.{letter}"), given, *part, Range::ANY),
                };
            }
        }
    }

    #[inline(never)]
    pub fn vector(&mut self, key: &'a str, default: Vec3) -> Vec3 {
        let mut parts = default.as_dvec3().to_array();
        let json = self.take(key);
        self.parts_of(key, json, "xyz", 3, &mut parts);
        self.record(key, Json::numbers(&parts));
        glam::DVec3::from(parts).as_vec3()
    }

    /// A vector scaled to length 1.
    #[inline(never)]
    pub fn direction(&mut self, key: &'a str, default: Vec3) -> Vec3 {
        self.vector(key, default).try_normalize().unwrap_or_else(|| {
            self.fail(key, "use a direction that is not all zeros");
            default
        })
    }

    /// A vector, or one number for all three axes.
    #[inline(never)]
    pub fn extent(&mut self, key: &'a str, default: Vec3) -> Vec3 {
        match self.json.get(key) {
            Json::Number(_) => Vec3::splat(self.float(key, 1.0)),
            _ => self.vector(key, default),
        }
    }

    /// A quaternion, or three Euler angles and, unless it is XYZ, their order.
    #[inline(never)]
    pub fn orientation(&mut self, key: &'a str, default: Quat) -> Quat {
        let json = self.take(key);
        let mut parts = default.as_dquat().to_array();
        if json.is_null() {
            return default;
        }
        let order = json.items().get(3).map(Json::as_text).filter(|order| EULER_ORDERS.contains(order));
        let angles = order.map(|_| Json::List(json.items()[..3].to_vec()));
        let numbers = angles.as_ref().unwrap_or(json);
        self.parts_of(key, numbers, "xyzw", 3, &mut parts);
        let is_quaternion = numbers.items().len() == 4 || json.find("w").is_some();
        let settled = Json::numbers(&parts[..3 + usize::from(is_quaternion)]);
        self.record(key, if order.is_some() { json.clone() } else { settled });
        let [x, y, z, w] = parts.map(|part| part as f32);
        if is_quaternion {
            return Quat::from_vec4(Vec4::new(x, y, z, w).normalize_or(Vec4::W));
        }
        let turn = |axis: Vec3, angle: f32| {
            let (sin, cos) = crate::simd::sin_cos(angle * 0.5);
            Quat::from_vec4((axis * sin).extend(cos))
        };
        let axes = order.unwrap_or("XYZ").bytes().map(|letter| usize::from(letter - b'X'));
        axes.fold(Quat::IDENTITY, |so_far, axis| so_far * turn(Vec3::AXES[axis], [x, y, z][axis]))
    }

    /// Linear RGBA from linear parts, or from an sRGB hex number or `#` text.
    #[inline(never)]
    pub fn color_of(&self, key: &str, json: &Json) -> [f64; 4] {
        let mut parts = [1.0; 4];
        if let Json::Number(_) | Json::Text(_) = json {
            match hex_bytes(json) {
                Some([r, g, b, a]) => parts = [srgb_to_linear(r), srgb_to_linear(g), srgb_to_linear(b), a],
                None => self.reading.fail(
                    &self.path_to(key),
                    &json.describe(),
                    "use a colour such as 0xff8800, \"#ff8800\" or { r, g, b, a }",
                ),
            }
        } else {
            self.parts_of(key, json, if json.find("x").is_some() { "xyzw" } else { "rgba" }, 3, &mut parts);
        }
        parts
    }

    #[inline(never)]
    pub fn color(&mut self, key: &'a str) -> Vec4 {
        let json = self.take(key);
        let parts = self.color_of(key, json);
        self.record(key, Json::numbers(&parts));
        glam::DVec4::from(parts).as_vec4()
    }
}

/// Slicing could panic, and would bring the code that describes such a panic into the download.
fn letter_at(letters: &str, index: usize) -> &str {
    letters.get(index..=index).unwrap_or("")
}

fn hex_bytes(json: &Json) -> Option<[f64; 4]> {
    let rgba = match json {
        Json::Number(number) => (Range(0.0, 16_777_215.0).contains(*number) && number.fract() == 0.0)
            .then_some((*number as u32) << 8 | 255)?,
        _ => {
            let digits = json.as_text().strip_prefix('#')?;
            let short = digits.len() <= 4;
            let mut value = 0u32;
            for digit in digits.chars() {
                let digit = digit.to_digit(16)?;
                value = if short { (value << 8) | (digit * 17) } else { value << 4 | digit };
            }
            match digits.len() {
                3 | 6 => value << 8 | 255,
                4 | 8 => value,
                _ => return None,
            }
        }
    };
    Some(rgba.to_be_bytes().map(|byte| f64::from(byte) / 255.0))
}

fn srgb_to_linear(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { f64::from((((value + 0.055) / 1.055) as f32).powf(2.4)) }
}
