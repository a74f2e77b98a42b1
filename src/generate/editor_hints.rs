//! What a form needs beyond JSON Schema's own keywords. It all stands under `x-editor`.

use serde_json::{Value, json};

use super::wording::is_shown;
use crate::schema::{Condition, Key, Kind, Range, Table};

pub const KEYWORD: &str = "x-editor";

/// Keys that few effects set. A form folds them away.
const RARE: &[&str] = &[
    "absoluteSpeed",
    "alignToDirection",
    "customData",
    "evenFill",
    "fixedLight",
    "followsPath",
    "fromTip",
    "headOffset",
    "lateBirths",
    "layers",
    "lookAlongVelocity",
    "maxParticles",
    "mirrors",
    "premultipliedTexture",
    "prewarmSubEmitters",
    "rawColor",
    "readAtStepEnd",
    "readStartInSeconds",
    "rotationAxis",
    "scaleHeadings",
    "skewed",
    "sortingFudge",
    "spread",
    "srgbColor",
    "startTileIndex",
    "timeline",
    "uuid",
    "wholeStepClock",
    "wobble",
];

/// Keys that multiply something, and so amount to 1 while they are missing.
const FACTORS: &[&str] = &["cycles", "intensity", "multiplier", "scale"];

/// The control for a kind whose notations alone do not tell.
pub fn control_of(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Interval => "interval",
        Kind::Orientation => "orientation",
        Kind::Matrix => "matrix",
        Kind::Numbers => "numbers",
        Kind::Link => "link",
        _ => return None,
    })
}

fn asset_of(key: &Key) -> Option<&'static str> {
    Some(match (key.name, key.kind) {
        ("material", _) => "material",
        ("instancingGeometry", _) => "geometry",
        ("triangles", _) => "triangles",
        ("pixels", _) => "pixels",
        // The renderer takes every key that ends so for a texture.
        (name, Kind::Text) if name.to_lowercase().ends_with("map") => "texture",
        _ => return None,
    })
}

pub fn describe_key(key: &Key, schema: &mut Value) {
    if let Some(control) = asset_of(key) {
        schema[KEYWORD]["control"] = json!(control);
    }
    if FACTORS.contains(&key.name) && schema.get("default").is_none() {
        schema[KEYWORD]["neutral"] = json!(1);
    }
    if RARE.contains(&key.name) {
        schema[KEYWORD]["rare"] = json!(true);
    }
    if let Condition::Among { key: "renderMode", words } = key.condition {
        schema[KEYWORD]["modes"] = json!(words);
    }
    if let (Some(Range { low, high }), Some(_)) = (key.range, key.saved_range) {
        schema[KEYWORD]["advised"] = json!([low, high]);
    }
}

fn stored_keys(table: &'static Table) -> Vec<&'static str> {
    let mut names = Vec::new();
    table.each_key(&mut |_, key| {
        if is_shown(key) && !matches!(key.kind, Kind::Ignored) {
            names.push(key.name);
        }
    });
    names
}

/// The keys that are stored, in their order, which a JSON object does not keep.
pub fn describe_table(table: &'static Table, schema: &mut Value) {
    schema[KEYWORD]["keys"] = json!(stored_keys(table));
}

/// As the manual groups a table's keys.
pub fn describe_groups(table: &'static Table, schema: &mut Value) {
    let groups = table.keys.iter().filter_map(Key::group);
    schema[KEYWORD]["groups"] = groups.map(|group| json!({ "name": group.name, "keys": stored_keys(group) })).collect();
}
