//! The description types.
//!
//! Generators keep the loose types of `js/core/notations.ts`, since programs pass them around with a `type` that is any
//! string. Everything else is exact, so a wrong key or behaviour does not compile.

use super::wording::{self, NOTICE, is_shown, quoted_words, sentence};
use crate::behavior::BEHAVIORS;
use crate::collision::{Collider, Field};
use crate::effect::{EmitterSpec, Mode};
use crate::schema::{Key, Kind, Setting, Table};
use crate::shape::Shape;

const IMPORTS: &str = "import type {
  ColorGeneratorLike, ColorLike, GeneratorLike, MatrixLike, OrientationLike, ParameterValue, SizeLike, TextureLike, ValueLike, VectorLike,
} from './notations.js';
import type { ScriptFunction } from './script.js';";

/// The first release had no modes from `Beam` on. Marked like this, they are no keys of a `Record<RenderMode, …>`, so a
/// program that has one still compiles.
fn render_modes() -> String {
    let (first, later) = Mode::WORDS.split_at(Mode::Beam as usize);
    let [first, later] = [first, later].map(|words| quoted_words(words).join(" | "));
    format!("{first} | (({later}) & {{ readonly isStrip?: never }})")
}

pub fn descriptions() -> String {
    let mut burst = None;
    EmitterSpec::TABLE.each_key(&mut |_, key| {
        if let ("emissionBursts", Kind::List(Kind::Object(table))) = (key.name, key.kind) {
            burst = Some(*table);
        }
    });
    let declarations = [
        alias("Where particles are born. Shapes face +Z.", "ShapeDescription", &variants(Shape::KIND)),
        alias(
            "What changes particles after birth. Order matters.",
            "BehaviorDescription",
            &format!("ScriptFunction | {}", variants(Kind::Union(BEHAVIORS))),
        ),
        burst.map(|table| interface("BurstDescription", table)).unwrap_or_default(),
        alias("How particles are drawn.", "RenderMode", &render_modes()),
        interface("EmitterDescription", EmitterSpec::TABLE),
        alias(
            "A solid that emitters with `ApplyCollision` bounce off.",
            "ColliderDescription",
            &variants(Collider::KIND),
        ),
        alias("A force on emitters with `ApplyFields`.", "FieldDescription", &variants(Field::KIND)),
    ];
    format!("// {NOTICE}\n{IMPORTS}\n\n{}\n", declarations.join("\n\n"))
}

/// Programs read plain numbers out of these types, so references to parameters are allowed only on request.
fn generics_of(definition: &str) -> &str {
    if definition.contains("| Reference") || definition.contains("<Reference>") { "<Reference = never>" } else { "" }
}

fn alias(doc: &str, name: &str, definition: &str) -> String {
    format!("/** {doc} */\nexport type {name}{} = {definition};", generics_of(definition))
}

fn interface(name: &str, table: &'static Table) -> String {
    let members = object(table);
    format!("/** {} */\nexport interface {name}{} {members}", sentence(table.doc), generics_of(&members))
}

fn variants(kind: Kind) -> String {
    let Kind::Union(union) = kind else { return type_of(kind) };
    union.tables.iter().map(|table| object(table)).collect::<Vec<_>>().join(" | ")
}

fn object(table: &'static Table) -> String {
    let mut members = Vec::new();
    if table.is_typed {
        members.push(format!("/** {} */\ntype: '{}';", sentence(table.doc), table.name));
    }
    table.each_key(&mut |_, key| members.extend(is_shown(key).then(|| member(key))));
    format!("{{\n{}\n}}", members.join("\n"))
}

fn member(key: &Key) -> String {
    let mut facts = wording::bounds(key);
    facts.extend(wording::default(key).map(|default| format!("default {default}")));
    let facts = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join("; ")) };
    let optional = if key.manual.is_expected { "" } else { "?" };
    let written = key.manual.typescript.map_or_else(|| type_of(key.kind), String::from);
    let number = if key.manual.is_numbered { " | number" } else { "" };
    format!("/** {}{facts} */\n{}{optional}: {written}{number};", wording::meaning(key), key.name)
}

fn type_of(kind: Kind) -> String {
    match kind {
        Kind::Number | Kind::Whole => "number".into(),
        Kind::Flag => "boolean".into(),
        Kind::Text | Kind::Link => "string".into(),
        Kind::Choice(words) if words == Mode::WORDS => "RenderMode".into(),
        Kind::Choice(words) => quoted_words(words).join(" | "),
        Kind::Parts(parts) => match parts.letters {
            ["a", "b"] => "readonly [number, number] | { a: number; b: number }".into(),
            ["x", "y"] => "readonly number[] | { x: number; y: number }".into(),
            _ => "VectorLike".into(),
        },
        Kind::Orientation => "OrientationLike".into(),
        Kind::Matrix => "MatrixLike".into(),
        Kind::Color => "ColorLike".into(),
        Kind::Numbers => "ArrayLike<number>".into(),
        Kind::List(item) => format!("readonly ({})[]", type_of(*item)),
        Kind::Map(item) => format!("Record<string, {}>", type_of(*item)),
        Kind::Object(table) if table.name == "burst" => "BurstDescription".into(),
        Kind::Object(table) => object(table),
        Kind::Union(union) => match union.name {
            "shape" => "ShapeDescription<Reference>".into(),
            "behaviour" => "BehaviorDescription<Reference>".into(),
            _ => "GeneratorLike".into(),
        },
        Kind::Either(either) => match either.name {
            "extent" => "number | VectorLike".into(),
            "live number" => "number | Reference".into(),
            "live vector" => "VectorLike | Reference".into(),
            "live extent" => "number | VectorLike | Reference".into(),
            "parameter" => format!("ParameterValue | {}", type_of(either.otherwise)),
            "flag or object" => format!("boolean | {}", type_of(either.otherwise)),
            "size" => "SizeLike".into(),
            "colour" => "ColorGeneratorLike".into(),
            "value" | "value or rotation" | "value or colour" => "ValueLike".into(),
            other => panic!("give the kind \"{other}\" a TypeScript type here"),
        },
        Kind::Nested(kind) => type_of(kind()),
        Kind::Opaque => "object".into(),
        Kind::Ignored => "unknown".into(),
        Kind::Interval | Kind::Tuple(_) | Kind::FirstKey(_) => unreachable!("a shorthand stands only within an Either"),
    }
}
