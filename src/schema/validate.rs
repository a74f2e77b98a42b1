//! The validation pass: one interpreter over the tables.
//!
//! It works in place. The first fault is kept and the pass goes on, so nothing here needs error plumbing. Rules run only
//! while there is no fault, and so may trust what they read.

use super::literals;
use super::report::Cursor;
use super::suggest::{remedy, remedy_for_key};
use super::table::{Condition, Fallback, Key, Kind, Rule, Table};
use crate::json::{Json, join};

/// Checks `json` and fills in its defaults.
pub fn validate(kind: Kind, json: &mut Json, at: &Cursor) {
    Validator { whole: kind }.value(kind, json, at);
}

struct Validator {
    /// The kind of the whole description, where the home of a misplaced key is looked for.
    whole: Kind,
}

impl Validator {
    #[inline(never)]
    fn value(&self, kind: Kind, json: &mut Json, at: &Cursor) {
        if !json.is_number() && !at.report.has_room(json.len() * size_of::<f64>()) {
            return;
        }
        let form = kind.expand(json);
        if json.is_a("Parameter") && !matches!(form, Kind::Object(_) | Kind::Union(_) | Kind::Map(_) | Kind::Opaque) {
            at.fail_as("a parameter", "this key takes none; a generator goes in a parameter's scale, from or to");
        }
        match form {
            Kind::Number => literals::number(json, at.range, at),
            Kind::Whole => {
                literals::number(json, at.range, at);
                require(json.as_number().fract() == 0.0, json, "use a whole number", at);
            }
            Kind::Flag => require(json.as_flag().is_some(), json, "use true or false", at),
            Kind::Text => require(matches!(json, Json::Text(_)), json, "use text", at),
            Kind::Choice(words) => literals::choice(json, words, at),
            Kind::Interval => {
                require(json.len() == 2, json, "use a number, [a, b] or a generator", at);
                json.items_mut().iter_mut().for_each(|end| literals::number(end, at.range, at));
            }
            Kind::Parts(parts) => literals::parts(json, parts, at),
            Kind::Orientation => literals::orientation(json, at),
            Kind::Matrix => literals::matrix(json, at),
            Kind::Color => literals::color(json, at),
            Kind::Numbers => literals::numbers(json, at),
            Kind::List(item) => self.list(*item, json, at),
            Kind::Map(item) => {
                require(json.is_object(), json, "use an object", at);
                json.entries_mut().iter_mut().for_each(|(name, value)| self.value(*item, value, &at.key(name)));
            }
            Kind::Object(table) => self.object(table, json, at),
            Kind::Union(union) => match union.table_of(json) {
                Some(table) => self.object(table, json, at),
                None => {
                    require(json.is_object(), json, "use an object", at);
                    let types: Vec<&str> = union.tables.iter().map(|table| table.name).collect();
                    at.fail_key(json, "type", &remedy(json.text_at("type"), &types));
                }
            },
            // Links are checked once all emitters are known.
            Kind::Link | Kind::Opaque | Kind::Ignored => {}
            // `expand` has turned these into others.
            Kind::Tuple(_) | Kind::FirstKey(_) | Kind::Either(_) | Kind::Nested(_) => {}
        }
    }

    fn list(&self, kind: Kind, json: &mut Json, at: &Cursor) {
        let Json::List(items) = json else { return at.fail(json, "use a list") };
        for (index, item) in items.iter_mut().enumerate() {
            if !matches!(item, Json::Skipped) && !at.report.has_failed() {
                self.value(kind, item, &at.index(index));
            }
        }
        items.retain(|item| !matches!(item, Json::Skipped));
    }

    #[inline(never)]
    fn object(&self, table: &'static Table, json: &mut Json, at: &Cursor) {
        require(json.is_object() || json.is_null(), json, "use an object", at);
        let mut checked = Json::object();
        if table.is_typed {
            json.discard("type");
            checked.set("type", Json::text(table.name));
        }
        if let Some((unknown, _)) = json.entries().iter().find(|(name, _)| !table.has_key(name)) {
            at.key(unknown).fail_as("not a known key", &remedy_for_key(unknown, table, self.whole));
        }
        self.keys(table, json, &mut checked, at);
        json.replace(checked);
    }

    /// Moves the keys of `table` from `given` to `checked`, which so gets them in the order of the table.
    fn keys(&self, table: &Table, given: &mut Json, checked: &mut Json, at: &Cursor) {
        for key in table.keys {
            if let Some(group) = key.group() {
                self.keys(group, given, checked, at);
            } else if let Some(value) = self.key(key, given.remove(key.name), &key.cursor(at, checked)) {
                checked.set(key.name, value);
            }
        }
        follow(table.rule, checked, at);
    }

    fn key(&self, key: &Key, given: Option<Json>, at: &Cursor) -> Option<Json> {
        let given = given.filter(|json| !key.kind.is_absent(json) && !matches!(key.kind, Kind::Ignored));
        if !key.applies(at) {
            object_to_idle_key(key, &given?, at);
            return None;
        }
        let mut json = match (given, key.fallback) {
            (Some(json), _) => json,
            (None, Fallback::Derived) => return Some(Json::Null),
            (None, fallback) => fallback.to_json(key.kind)?,
        };
        match key.limit {
            Some(limit) if key.exceeds_limit(&json) => at.fail_limit(&json, limit, ""),
            _ => self.value(key.kind, &mut json, at),
        }
        follow(key.rule, &mut json, at);
        Some(json)
    }
}

#[inline(never)]
fn require(holds: bool, json: &Json, remedy: &str, at: &Cursor) {
    if !holds {
        at.fail(json, remedy);
    }
}

#[inline(never)]
fn follow(rule: Option<Rule>, json: &mut Json, at: &Cursor) {
    if let Some(rule) = rule.filter(|_| !at.report.has_failed()) {
        rule(json, at);
    }
}

fn object_to_idle_key(key: &Key, json: &Json, at: &Cursor) {
    match key.condition {
        // Only a warning, so that switching the mode is a one-word change.
        Condition::Among { key, words } => {
            let words = words.iter().skip(1).fold(words[0].into(), |all: String, word| join(&[&all, "\" or \"", word]));
            at.warn(&join(&["has no effect unless ", key, " is \"", &words, "\""]));
        }
        Condition::Unless(other) => at.fail(json, &join(&[other, " is given too; leave one of them out"])),
        Condition::Always => {}
    }
}
