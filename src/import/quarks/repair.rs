//! Walks the tables and reads each value of a file as three.quarks would, with a warning wherever that changes it.
//!
//! What cannot be repaired is left as it is, for validation to refuse.

use super::quirks::fallback_of;
use crate::generator::{COLOR_GENERATORS, Color, ROTATION_GENERATORS, VALUE_GENERATORS};
use crate::json::{Json, join};
use crate::schema::{Cursor, Fallback, Kind, Parts, Range, Table, Union};
use crate::schema::{find_word, is_euler, parts_of_color, parts_of_orientation};

/// Drops unknown keys, and fills in the missing ones.
pub fn repair(table: &'static Table, json: &mut Json, at: &Cursor) {
    Repair { default: &Json::Null, null_is_zero: false }.object(table, json, at);
}

#[derive(Clone, Copy)]
struct Repair<'a> {
    /// The default of the key that is being read.
    default: &'a Json,
    /// three.quarks computes with a `null` in a generator or behaviour, and so reads it as 0.
    null_is_zero: bool,
}

#[inline(never)]
fn read_as(json: &mut Json, value: Json, at: &Cursor) {
    let shown = if let Json::Text(word) = &value { word.clone() } else { value.describe() };
    at.warn_of(json, &join(&["read as ", &shown]));
    json.replace(value);
}

impl Repair<'_> {
    #[inline(never)]
    fn value(&self, kind: Kind, json: &mut Json, at: &Cursor) {
        if !json.is_number() && !at.report.has_room(0) {
            return;
        }
        match kind.expand(json) {
            Kind::Number => self.number(json, self.default.as_number(), at.range, at),
            Kind::Whole => {
                self.number(json, self.default.as_number(), at.range, at);
                if json.as_number().fract() != 0.0 {
                    read_as(json, Json::Number(json.as_number().ceil()), at);
                }
            }
            Kind::Flag if json.as_flag().is_none() => {
                let flag = json.as_text().eq_ignore_ascii_case("true") || json.loose_number().unwrap_or(0.0) != 0.0;
                read_as(json, Json::Bool(flag), at);
            }
            Kind::Text if !matches!(json, Json::Text(_)) => {
                at.warn_of(json, "ignored");
                json.replace(Json::Null);
            }
            Kind::Choice(words) => {
                match find_word(&json.loose_number().map_or_else(|| json.clone(), Json::Number), words) {
                    Some(word) => json.replace(Json::text(word)),
                    None => read_as(json, self.default.clone(), at),
                }
            }
            Kind::Interval => json.items_mut().iter_mut().for_each(|end| self.number(end, 0.0, at.range, at)),
            Kind::Parts(parts) => self.parts(parts, json, at),
            Kind::Orientation if is_euler(json) => {
                json.items_mut()[..3].iter_mut().for_each(|angle| self.number(angle, 0.0, Range::ANY, at));
            }
            Kind::Orientation => self.parts(parts_of_orientation(json), json, at),
            Kind::Color => parts_of_color(json).into_iter().for_each(|parts| self.parts(parts, json, at)),
            Kind::Matrix => {
                for (index, element) in json.items_mut().iter_mut().enumerate() {
                    let is_diagonal = index % 5 == 0;
                    self.number(element, f64::from(is_diagonal), Range::ANY, &at.index(index));
                }
            }
            Kind::List(kind) => {
                let within = Repair { default: &Json::Null, ..*self };
                for (index, item) in json.items_mut().iter_mut().enumerate() {
                    within.value(*kind, item, &at.index(index));
                }
            }
            Kind::Object(table) => self.object(table, json, at),
            Kind::Union(union) if json.is_object() => self.variant(union, json, at),
            _ => {}
        }
    }

    #[inline(never)]
    fn number(&self, json: &mut Json, default: f64, range: Range, at: &Cursor) {
        let number = match json {
            Json::Number(number) if range.contains(*number) => return,
            Json::Null => Some(if self.null_is_zero { 0.0 } else { default }),
            Json::Bool(flag) => Some(f64::from(*flag)),
            Json::Text(text) if text.is_empty() => Some(0.0),
            _ => json.loose_number(),
        };
        if let Some(number) = number {
            read_as(json, Json::Number(number.max(range.low).min(range.high) + 0.0), at);
        }
    }

    /// Numbers beyond the last part are dropped, and the parts that an object lacks are the default's.
    #[inline(never)]
    fn parts(&self, parts: &Parts, json: &mut Json, at: &Cursor) {
        if !json.is_object() && json.items().len() < parts.least {
            return;
        }
        let mut numbers = Vec::new();
        for (place, letter) in parts.letters.iter().enumerate() {
            let usual = if place < parts.least { 0.0 } else { parts.rest };
            let default = self.default.items().get(place).map_or(usual, Json::as_number);
            let given = json.items().get(place).or_else(|| json.find(letter));
            let mut part = given.map_or(Json::Number(default), Json::clone);
            self.number(&mut part, default, Range::ANY, &at.key(letter));
            numbers.push(part);
        }
        json.replace(Json::List(numbers));
    }

    fn variant(&self, union: &Union, json: &mut Json, at: &Cursor) {
        if union.table_of(json).is_none() {
            let warn = |outcome: &str| at.key("type").warn_of(json.get("type"), &join(&["read as ", outcome]));
            if union.name == VALUE_GENERATORS.name {
                warn("0");
                return json.replace(Json::Number(0.0));
            }
            if union.name == COLOR_GENERATORS.name {
                warn("white");
                return json.replace(Json::numbers(Color::WHITE));
            }
            let substitute = if union.name == ROTATION_GENERATORS.name { "RandomQuat" } else { "sphere" };
            warn(substitute);
            json.set("type", Json::text(substitute));
        }
        if let Some(table) = union.table_of(json) {
            Repair { null_is_zero: self.null_is_zero || union.name != "shape", ..*self }.object(table, json, at);
        }
    }

    #[inline(never)]
    fn object(&self, table: &'static Table, json: &mut Json, at: &Cursor) {
        if !json.is_object() && !json.is_null() {
            return;
        }
        let mut repaired = Json::object();
        if table.is_typed {
            repaired.set("type", Json::text(table.name));
        }
        table.each_key(&mut |table, key| {
            let at = key.cursor(at, &repaired);
            let fallback = fallback_of(table, key);
            let default = fallback.to_json(key.kind).filter(|_| !matches!(fallback, Fallback::Derived));
            let takes_null = default.is_some() || self.null_is_zero;
            let given =
                json.remove(key.name).filter(|given| !key.kind.is_absent(given) && (takes_null || !given.is_null()));
            let Some(mut value) = given.or_else(|| default.clone()).filter(|_| key.applies(&at)) else { return };
            if !key.exceeds_limit(&value) {
                Repair { default: default.as_ref().unwrap_or(&Json::Null), ..*self }.value(key.kind, &mut value, &at);
            }
            repaired.set(key.name, value);
        });
        json.replace(repaired);
    }
}
