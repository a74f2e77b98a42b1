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
        let mut shared = Vec::new();
        let rows = rows_of(group.keys, "", &mut shared);
        sections.insert(group.name, table_of([rows, shared_rows(shared)].concat()));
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

/// Names the groups that stand among a table's keys, and are listed apart.
fn also_takes(table: &Table) -> String {
    let mut groups = Vec::new();
    rows_of(table.keys, "", &mut groups);
    groups.iter().map(|group| format!(" Also takes the {} keys.", group.name)).collect()
}

fn also(key: &Key) -> String {
    if let Kind::Object(table) = key.kind { also_takes(table) } else { String::new() }
}

/// A row in bold, followed by the table's keys. Its groups are added to `shared`.
fn titled_rows(title: &str, table: &Table, shared: &mut Vec<&'static Table>) -> Vec<String> {
    let heading = format!("| **{title}** | | | {}{} |", sentence(table.doc), also_takes(table));
    [vec![heading], rows_of(table.keys, "", shared)].concat()
}

/// Each of the groups once, and those within them.
fn shared_rows(mut shared: Vec<&'static Table>) -> Vec<String> {
    let mut rows = Vec::new();
    let mut done = 0;
    while let Some(&group) = shared.get(done) {
        if shared[..done].iter().all(|earlier| earlier.name != group.name) {
            rows.extend(titled_rows(&format!("The {} keys", group.name), group, &mut shared));
        }
        done += 1;
    }
    rows
}

/// Each type with its keys. Groups that several types share come once, at the end.
fn typed_tables(tables: &[&'static Table]) -> String {
    let mut shared = Vec::new();
    let rows = tables.iter().flat_map(|table| titled_rows(&format!("`{}`", table.name), table, &mut shared)).collect();
    table_of([rows, shared_rows(shared)].concat())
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
                rows.push(format!("| `{name}` | {default} | {takes} | {} |", wording::meaning(key) + &also(key)));
                let written_out = match key.kind {
                    Kind::Either(either) if either.name == "flag or object" => either.otherwise,
                    kind => kind,
                };
                match written_out {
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
        Some("object | readonly object[]") => "object or list".into(),
        Some("TextureLike") => "texture".into(),
        Some("GeneratorLike") | None => noun(key.kind),
        Some(name) => name.into(),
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
            "flag or object" => "boolean or object".into(),
            "colour keys" => "`[[colour, t], …]`".into(),
            "alpha keys" => "`[[alpha, t], …]`".into(),
            name => format!("_{name}_"),
        },
        Kind::Interval | Kind::Tuple(_) | Kind::FirstKey(_) => unreachable!("a shorthand stands only within an Either"),
    }
}
