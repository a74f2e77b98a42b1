//! The JSON Schema of the stored format. It is in draft 7, which every editor reads.

use serde_json::{Map, Value, json};

use super::editor_hints::{self, KEYWORD};
use super::wording::{self, NOTICE, sentence};
use crate::collision::{Collider, Field};
use crate::effect::{EmitterSpec, STORED_TYPE, STORED_VERSION};
use crate::json::Json;
use crate::limits;
use crate::schema::parameters::PARAMETER;
use crate::schema::{Condition, EULER_ORDERS, Fallback, Key, Kind, Parts, RGBA, Range, Setting, Table, VECTOR, XYZW};

const ASSET_LISTS: [&str; 7] = ["geometries", "materials", "textures", "images", "shapes", "skeletons", "animations"];

pub fn stored_format() -> Value {
    let mut writer = Writer::default();
    let mut emitter = writer.object(EmitterSpec::TABLE);
    editor_hints::describe_groups(EmitterSpec::TABLE, &mut emitter);
    let colliders = writer.scenery("collider-", Collider::KIND);
    let fields = writer.scenery("field-", Field::KIND);
    let mut properties = json!({
        "$schema": { "type": "string", "description": "Where an editor finds this schema." },
        "metadata": {
            "type": "object",
            "required": ["type", "version"],
            "properties": { "type": { "const": STORED_TYPE }, "version": { "const": number(STORED_VERSION) } },
        },
        "emitters": { "type": "array", "minItems": 1, "maxItems": limits::EMITTERS, "items": emitter },
        "timelineDuration": {
            "type": "number",
            "minimum": 0,
            "description": "Seconds until a prefab's timeline ends and clears its emitters; 0 without one.",
        },
        "object": { "type": "object", "description": "An imported file's node tree, without the particle systems." },
        "preview": {
            "type": "object",
            "description": "The scene in which the editor shows the effect. Games do not read it.",
            "properties": { "colliders": colliders, "fields": fields },
        },
    });
    for list in ASSET_LISTS {
        properties[list] =
            json!({ "type": "array", "items": { "type": "object" }, "description": "As three.js writes them." });
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": NOTICE,
        "title": "A stored Emberwake effect",
        "type": "object",
        "required": ["metadata", "emitters"],
        "properties": properties,
        "definitions": writer.definitions,
    })
}

/// Whole numbers are written without a fraction.
fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}

fn value_of(json: &Json) -> Value {
    match json {
        Json::Bool(flag) => json!(flag),
        Json::Number(value) => number(*value),
        Json::Text(text) => json!(text),
        Json::List(items) => items.iter().map(value_of).collect(),
        Json::Object(entries) => entries.iter().map(|(key, value)| (key.clone(), value_of(value))).collect(),
        Json::Null | Json::Skipped | Json::Numbers(_) => Value::Null,
    }
}

fn numbers(least: usize, most: usize) -> Value {
    json!({ "type": "array", "items": { "type": "number" }, "minItems": least, "maxItems": most })
}

fn tuple(items: Vec<Value>) -> Value {
    json!({ "type": "array", "minItems": items.len(), "maxItems": items.len(), "items": items })
}

/// The two notations of some parts.
fn notations(parts: &Parts) -> [Value; 2] {
    let letters: Map<_, _> =
        parts.letters.iter().map(|letter| (letter.to_string(), json!({ "type": "number" }))).collect();
    let object = json!({ "type": "object", "required": parts.letters[..parts.least], "properties": letters });
    [numbers(parts.least, parts.letters.len()), object]
}

#[derive(Default)]
struct Writer {
    definitions: Map<String, Value>,
    /// Goes before the names of typed tables, since a collider and a shape may have the same.
    prefix: &'static str,
}

impl Writer {
    fn defined(&mut self, name: &str, define: impl FnOnce(&mut Writer) -> Value) -> Value {
        let name = name.replace(' ', "-");
        if !self.definitions.contains_key(&name) {
            // The place is taken first, for a kind that contains itself.
            self.definitions.insert(name.clone(), Value::Null);
            let definition = define(self);
            self.definitions.insert(name.clone(), definition);
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    fn scenery(&mut self, prefix: &'static str, kind: Kind) -> Value {
        self.prefix = prefix;
        let items = self.kind(kind);
        self.prefix = "";
        json!({ "type": "array", "items": items })
    }

    fn kind(&mut self, kind: Kind) -> Value {
        let mut schema = self.notations_of(kind);
        if let Some(control) = editor_hints::control_of(kind) {
            schema[KEYWORD]["control"] = json!(control);
        }
        schema
    }

    fn notations_of(&mut self, kind: Kind) -> Value {
        match kind {
            Kind::Number => json!({ "type": "number" }),
            Kind::Whole => json!({ "type": "integer" }),
            Kind::Flag => json!({ "type": "boolean" }),
            Kind::Text => json!({ "type": "string" }),
            Kind::Choice(words) => {
                let places = (0..words.len()).map(|place| json!(place));
                json!({ "enum": words.iter().map(|word| json!(word)).chain(places).collect::<Value>() })
            }
            Kind::Interval => numbers(2, 2),
            Kind::Parts(parts) => self.defined(
                &parts.letters.concat(),
                |_| json!({ "anyOf": notations(parts), KEYWORD: { "control": "parts", "letters": parts.letters } }),
            ),
            Kind::Orientation => {
                let angles = VECTOR.letters.iter().map(|_| json!({ "type": "number" }));
                let [list, object] = notations(&XYZW);
                json!({ "anyOf": [list, object, tuple(angles.chain([json!({ "enum": EULER_ORDERS })]).collect())] })
            }
            Kind::Matrix => numbers(16, 16),
            Kind::Color => self.defined("rgba", |_| {
                let [list, rgba] = notations(&RGBA);
                let [_, xyzw] = notations(&XYZW);
                let hex = json!({ "type": "integer", "minimum": 0, "maximum": 0xff_ffff });
                let text =
                    json!({ "type": "string", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" });
                json!({ "anyOf": [list, rgba, xyzw, hex, text], KEYWORD: { "control": "color" } })
            }),
            Kind::Numbers => json!({ "type": "array", "items": { "type": "number" } }),
            Kind::List(item) => json!({ "type": "array", "items": self.kind(*item) }),
            Kind::Map(item) => json!({ "type": "object", "additionalProperties": self.kind(*item) }),
            // Each kind of value has a reference of its own, and all have one name.
            Kind::Object(table) if table.is_typed && table.name != PARAMETER => {
                self.defined(&[self.prefix, table.name].concat(), |writer| writer.object(table))
            }
            Kind::Object(table) => self.object(table),
            Kind::Tuple(table) => tuple(table.keys.iter().map(|key| self.key(key)).collect()),
            Kind::FirstKey(table) => self.key(&table.keys[0]),
            Kind::Union(union) => self.defined(&format!("{} object", union.name), |writer| {
                let variants: Value = union.tables.iter().map(|table| writer.kind(Kind::Object(table))).collect();
                json!({ "type": "object", "required": ["type"], "oneOf": variants })
            }),
            Kind::Either(either) => self.defined(either.name, |writer| {
                let forms = either.shorthands.iter().map(|shorthand| shorthand.kind).chain([either.otherwise]);
                json!({ "anyOf": forms.map(|form| writer.kind(form)).collect::<Value>() })
            }),
            Kind::Nested(kind) => self.kind(kind()),
            Kind::Link => json!({ "anyOf": [{ "type": "string" }, { "type": "integer", "minimum": 0 }] }),
            Kind::Opaque | Kind::Ignored => json!({}),
        }
    }

    fn key(&mut self, key: &Key) -> Value {
        let kind = self.kind(key.kind);
        // In draft 7, whatever stands beside a reference is ignored.
        let mut schema = if kind.get("$ref").is_some() { json!({ "allOf": [kind] }) } else { kind };
        schema["description"] = json!(wording::meaning(key));
        if let Some(default) = key.fallback.to_json(key.kind).filter(|_| !matches!(key.fallback, Fallback::Derived)) {
            schema["default"] = value_of(&default);
        }
        if !key.manual.unit.is_empty() {
            schema["x-unit"] = json!(key.manual.unit);
        }
        if let (Some(limit), Kind::List(_)) = (key.limit, key.kind) {
            schema["maxItems"] = json!(limit);
        }
        if let Some(Range { low, high }) = key.saved_range.or(key.range).filter(|range| *range != Range::ANY) {
            let bounded = if let Kind::Map(_) = key.kind { &mut schema["additionalProperties"] } else { &mut schema };
            bounded["minimum"] = number(low);
            bounded["maximum"] = number(high);
        }
        editor_hints::describe_key(key, &mut schema);
        schema
    }

    fn object(&mut self, table: &'static Table) -> Value {
        let mut schema = json!({ "type": "object", "description": sentence(table.doc), "additionalProperties": false });
        if table.is_typed {
            schema["properties"]["type"] = json!({ "const": table.name });
        }
        table.each_key(&mut |_, key| {
            schema["properties"][key.name] = self.key(key);
            if let Condition::Unless(other) = key.condition {
                schema["dependencies"][key.name] = json!({ "not": { "required": [other] } });
            }
            if let Kind::Link = key.kind {
                schema["required"] = json!([key.name]);
            }
        });
        editor_hints::describe_table(table, &mut schema);
        schema
    }
}
