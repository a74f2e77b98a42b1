//! The manual's tables of keys, in Markdown.

use std::collections::BTreeMap;

use super::wording::{self, is_shown, quoted_words, sentence};
use crate::behavior::BEHAVIORS;
use crate::collision::{Collider, Field};
use crate::effect::EmitterSpec;
use crate::generator::{
    COLOR_GENERATORS, NumberReference, PerAxis, ROTATION_GENERATORS, VALUE_GENERATORS, VectorReference,
};
use crate::schema::{Described, Either, Key, Kind, Setting, Table};
use crate::shape::Shape;

const HEADER: &str = "| Key | Default | Takes | Meaning |\n| - | - | - | - |";

/// By the name that stands in a page's marker.
pub fn sections() -> BTreeMap<&'static str, String> {
    let mut sections = BTreeMap::new();
    let emitter = EmitterSpec::TABLE.keys;
    for group in emitter.iter().filter_map(Key::group) {
        sections.insert(group.name, table_of(rows_of(group.keys, "", &mut Vec::new())));
    }
    let others = emitter.iter().filter(|key| key.group().is_none());
    sections.insert("others", table_of(others.flat_map(|key| rows_of(&[*key], "", &mut Vec::new())).collect()));

    let generators = [VALUE_GENERATORS.tables, &[PerAxis::TABLE], COLOR_GENERATORS.tables, ROTATION_GENERATORS.tables];
    sections.insert("generators", typed_tables(&generators.concat()));
    sections.insert("references", typed_tables(&[NumberReference::TABLE, VectorReference::TABLE]));
    let unions = [
        ("shapes", Shape::KIND),
        ("behaviours", Kind::Union(BEHAVIORS)),
        ("colliders", Collider::KIND),
        ("fields", Field::KIND),
    ];
    for (name, kind) in unions {
        if let Kind::Union(union) = kind {
            sections.insert(name, typed_tables(union.tables));
        }
    }
    sections
}

fn table_of(rows: Vec<String>) -> String {
    format!("{HEADER}\n{}", rows.join("\n"))
}

/// A row in bold for each type, followed by its keys. Groups that several types share come once, at the end.
fn typed_tables(tables: &[&'static Table]) -> String {
    let mut rows = Vec::new();
    let mut shared: Vec<&Table> = Vec::new();
    let mut add = |title: String, table: &'static Table, shared: &mut Vec<&'static Table>| {
        let mut groups = Vec::new();
        let keys = rows_of(table.keys, "", &mut groups);
        let also: String = groups.iter().map(|group| format!(" Also takes the {} keys.", group.name)).collect();
        rows.push(format!("| **{title}** | | | {}{also} |", sentence(table.doc)));
        rows.extend(keys);
        for group in groups {
            if !shared.iter().any(|known| known.name == group.name) {
                shared.push(group);
            }
        }
    };
    for table in tables {
        add(format!("`{}`", table.name), table, &mut shared);
    }
    let mut done = 0;
    while let Some(&group) = shared.get(done) {
        add(format!("The {} keys", group.name), group, &mut shared);
        done += 1;
    }
    table_of(rows)
}

/// The keys of inner objects follow their own key's row. Groups with a name are left for the caller, in `groups`.
fn rows_of(keys: &[Key], prefix: &str, groups: &mut Vec<&'static Table>) -> Vec<String> {
    let mut rows = Vec::new();
    for key in keys.iter().filter(|key| is_shown(key)) {
        match key.group() {
            Some(group) if group.name.is_empty() => rows.extend(rows_of(group.keys, prefix, groups)),
            Some(group) => groups.push(group),
            None => {
                let name = format!("{prefix}{}", key.name);
                let default = wording::default(key).unwrap_or_default();
                let takes = [vec![takes(key)], wording::bounds(key)].concat().join(", ");
                rows.push(format!("| `{name}` | {default} | {takes} | {} |", wording::meaning(key)));
                match key.kind {
                    Kind::Object(table) if !table.is_typed => {
                        rows.extend(rows_of(table.keys, &format!("{name}."), groups))
                    }
                    Kind::List(Kind::Object(table)) => rows.extend(rows_of(table.keys, &format!("{name}[i]."), groups)),
                    Kind::Map(Kind::Either(Either { otherwise: Kind::Object(table), .. })) => {
                        rows.extend(rows_of(table.keys, &format!("{name}.*."), groups))
                    }
                    _ => {}
                }
            }
        }
    }
    rows
}

fn takes(key: &Key) -> String {
    match key.manual.typescript {
        Some("ScriptFunction") => "function".into(),
        Some(name) => name.into(),
        None => noun(key.kind),
    }
}

fn noun(kind: Kind) -> String {
    match kind {
        Kind::Number => "number".into(),
        Kind::Whole => "whole number".into(),
        Kind::Flag => "boolean".into(),
        Kind::Text | Kind::Link => "text".into(),
        Kind::Choice(words) => format!("`{}`", quoted_words(words).join("`, `")),
        Kind::Parts(parts) if parts.letters.len() == 3 => "vector".into(),
        Kind::Parts(parts) => format!("`[{}]`", parts.letters.join(", ")),
        Kind::Orientation => "Euler angles or a quaternion".into(),
        Kind::Matrix => "16 numbers or a `Matrix4`".into(),
        Kind::Color => "plain colour".into(),
        Kind::Numbers => "numbers".into(),
        Kind::List(Kind::Parts(parts)) => format!("list of `[{}]`", parts.letters.join(", ")),
        Kind::List(word @ Kind::Choice(_)) => format!("list of {}", noun(*word)),
        Kind::List(_) => "list".into(),
        Kind::Map(item) => format!("by name: {}", noun(*item)),
        Kind::Object(table) if table.is_typed => format!("`{}`", table.name),
        Kind::Object(_) | Kind::Opaque | Kind::Ignored => "object".into(),
        Kind::Nested(kind) => noun(kind()),
        Kind::Union(union) => format!("_{}_", union.name),
        Kind::Either(either) => match either.name {
            "extent" => "number or vector".into(),
            "live number" => "number or _parameter_".into(),
            "live vector" => "vector or _parameter_".into(),
            "live extent" => "number, vector or _parameter_".into(),
            "parameter" => "a default, or the keys below".into(),
            "colour keys" => "`[[colour, t], …]`".into(),
            "alpha keys" => "`[[alpha, t], …]`".into(),
            name => format!("_{name}_"),
        },
        Kind::Interval | Kind::Tuple(_) | Kind::FirstKey(_) => unreachable!("a shorthand stands only within an Either"),
    }
}
