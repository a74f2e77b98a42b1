//! Declaring parameters, and checking the references to them. All emitters of an effect share one list.

use glam::Vec3;

use super::compile::{Described, Rgba, Setting, Unread};
use super::key::key;
use super::macros::{choices, table};
use super::range::Range;
use super::report::Cursor;
use super::suggest::one_of;
use super::table::{Either, Key, Kind, Shorthand, Table};
use super::validate::validate;
use crate::json::{Json, count_to_text, join};
use crate::limits;

/// The `type` of a reference.
pub const PARAMETER: &str = "Parameter";

choices! {
    pub enum ParameterType { Number = "number", Vector = "vector", Color = "color" }
}

table! {
    /// A value that the game can set on each play.
    struct Declaration = Table::named("parameter");
    keys {
        /// Its value until it is set: a number, a vector or a plain colour.
        _default: () = key("default").of(Kind::Opaque).typescript("ParameterValue"),
        /// By default it follows from `default`, and from whether it first stands for a colour.
        _type: Unread<ParameterType> = key("type").default_derived(),
        /// Lower values are raised to this; those of a vector or a colour part by part.
        _min: Unread<f64> = key("min"),
        /// Higher values are lowered to this.
        _max: Unread<f64> = key("max"),
    }
}

const DECLARATION: Kind = Kind::Either(&Either {
    name: "parameter",
    shorthands: &[Shorthand { fits: is_bare_value, kind: Kind::FirstKey(Declaration::TABLE) }],
    otherwise: Declaration::KIND,
});

pub const DECLARATIONS: Key = key("parameters").of(Kind::Map(&DECLARATION));

fn is_bare_value(json: &Json) -> bool {
    !json.is_object() || json.find("x").is_some() || json.find("r").is_some()
}

pub fn is_reference(json: &Json) -> bool {
    json.is_a(PARAMETER)
}

impl ParameterType {
    /// What the declaration says, or else what its default looks like.
    #[inline(never)]
    pub fn of(declaration: &Json) -> ParameterType {
        let default = declaration.get("default");
        match declaration.text_at("type") {
            "number" => ParameterType::Number,
            "vector" => ParameterType::Vector,
            "color" => ParameterType::Color,
            _ if default.is_number() || default.is_null() => ParameterType::Number,
            _ if default.items().len() == 3 || default.find("x").is_some() && default.find("w").is_none() => {
                ParameterType::Vector
            }
            _ => ParameterType::Color,
        }
    }

    fn kind(self) -> Kind {
        match self {
            ParameterType::Number => f64::KIND,
            ParameterType::Vector => Vec3::KIND,
            ParameterType::Color => Rgba::KIND,
        }
    }
}

/// Comes before any emitter is validated, since each may refer to what another declares.
pub fn gather(emitter: &mut Json, at: &Cursor) {
    let Some(declarations) = emitter.get_mut(DECLARATIONS.name).filter(|json| !json.is_null()) else { return };
    let at = at.key(DECLARATIONS.name);
    validate(DECLARATIONS.kind, declarations, &at);
    let mut known = at.report.parameters.borrow_mut();
    for (name, declaration) in declarations.entries() {
        let is_reserved = name.as_bytes().contains(&b'.') || name == "__proto__";
        if name.is_empty() || name.len() > limits::PARAMETER_NAME || is_reserved {
            let remedy =
                join(&["use a word of up to ", &count_to_text(limits::PARAMETER_NAME), " letters, with no dot"]);
            return at.key(name).fail_as("not a usable name", &remedy);
        }
        if known.find(name).is_none() {
            if known.entries().len() == limits::PARAMETERS {
                let remedy = join(&["an effect may have ", &count_to_text(limits::PARAMETERS), " parameters"]);
                return at.key(name).fail_as("one too many", &remedy);
            }
            known.set(name, declaration.clone());
        }
    }
}

/// Comes after all are validated, when each type is known. Checks the defaults, and leaves each name one declaration.
pub fn settle(emitter: &mut Json, settled: &mut Json, at: &Cursor) {
    let Some(declarations) = emitter.get_mut(DECLARATIONS.name) else { return };
    let at = at.key(DECLARATIONS.name);
    for (name, declaration) in declarations.entries_mut() {
        let at = at.key(name);
        if declaration.get("type").is_null() {
            declaration.set("type", Json::text(ParameterType::of(at.report.parameters.borrow().get(name)).word()));
        }
        settle_default(declaration, &at);
        match settled.find(name) {
            None => settled.set(name, declaration.clone()),
            Some(first) if is_same(first, declaration) => {}
            Some(_) => at.fail_as("not as an earlier emitter declares it", "make the two agree, or declare it once"),
        }
    }
}

fn settle_default(declaration: &mut Json, at: &Cursor) {
    let range = range_of(declaration);
    if range.low > range.high {
        return at.fail_key(declaration, "max", "use a number that is not below min");
    }
    let parameter_type = ParameterType::of(declaration);
    let mut default = declaration.remove("default").filter(|json| !json.is_null()).unwrap_or_else(|| {
        let part = range.nearest(if parameter_type == ParameterType::Color { 1.0 } else { 0.0 });
        if parameter_type == ParameterType::Number { Json::Number(part) } else { Json::numbers(&[part; 3]) }
    });
    let at = at.key("default");
    validate(parameter_type.kind(), &mut default, &at);
    let parts = if default.is_list() { default.items() } else { std::slice::from_ref(&default) };
    if !parts.iter().all(|part| range.contains(part.as_number())) {
        at.fail(&default, &range.remedy());
    }
    declaration.set("default", default);
}

fn is_same(one: &Json, other: &Json) -> bool {
    ParameterType::of(one) == ParameterType::of(other)
        && range_of(one) == range_of(other)
        && default_of(one) == default_of(other)
}

#[inline(never)]
pub fn range_of(declaration: &Json) -> Range {
    Range::new(declaration.number_or("min", Range::ANY.low), declaration.number_or("max", Range::ANY.high))
}

/// Of a settled declaration. The parts that it lacks are 0.
#[inline(never)]
pub fn default_of(declaration: &Json) -> [f64; 4] {
    let default = declaration.get("default");
    let mut parts = [default.as_number(), 0.0, 0.0, 0.0];
    parts.iter_mut().zip(default.items()).for_each(|(part, item)| *part = item.as_number());
    parts
}

/// A reference's name as that of a parameter, and the part that it picks, as `wind.x` does.
#[inline(never)]
pub fn split_name(name: &str) -> (&str, Option<usize>) {
    let part = match name.as_bytes() {
        [.., b'.', b'x' | b'r'] => 0,
        [.., b'.', b'y' | b'g'] => 1,
        [.., b'.', b'z' | b'b'] => 2,
        [.., b'.', b'a'] => 3,
        _ => return (name, None),
    };
    (name.get(..name.len() - 2).unwrap_or(name), Some(part))
}

/// The type of what a reference names. One that is still open becomes a colour if that is `wanted`.
#[inline(never)]
pub fn type_named(reference: &Json, wanted: ParameterType, at: &Cursor) -> ParameterType {
    let mut known = at.report.parameters.borrow_mut();
    let (name, part) = split_name(reference.text_at("name"));
    let Some(declaration) = known.get_mut(name) else {
        let names: Vec<&str> = known.entries().iter().map(|(name, _)| name.as_str()).collect();
        let undeclared = || join(&["declare it in an emitter's parameters"]);
        at.fail_key(reference, "name", &if names.is_empty() { undeclared() } else { one_of(&names) });
        return wanted;
    };
    let becomes_color = wanted == ParameterType::Color && part.is_none() && declaration.get("type").is_null();
    let found = if becomes_color { wanted } else { ParameterType::of(declaration) };
    declaration.set("type", Json::text(found.word()));
    match (found, part) {
        (_, None) => return found,
        (ParameterType::Vector, Some(0..3)) | (ParameterType::Color, _) => {}
        _ => at.fail_key(reference, "name", &join(&["a ", found.word(), " has no such part; leave it out"])),
    }
    ParameterType::Number
}

/// Checks a reference that stands where a value of the type `place` goes.
#[inline(never)]
pub fn check_reference(reference: &Json, place: ParameterType, at: &Cursor) {
    let has = |key| reference.find(key).is_some();
    if has("from") != has("to") {
        at.fail_key(reference, if has("to") { "from" } else { "to" }, "give both from and to, or scale alone");
    }
    if has("to") && has("scale") {
        at.fail_key(reference, "scale", "from and to are given too; leave them or this out");
    }
    if depth_of(reference) > limits::PARAMETER_DEPTH {
        let remedy = join(&["references may nest ", &count_to_text(limits::PARAMETER_DEPTH), " deep"]);
        at.fail_as("too deep", &remedy);
    }
    let wanted = if has("to") { ParameterType::Number } else { place };
    let found = type_named(reference, wanted, at);
    let scales_vector = found == ParameterType::Number && place == ParameterType::Vector && has("scale");
    if found != wanted && !scales_vector {
        let way = match (found, wanted) {
            (ParameterType::Number, _) => "give from and to, for it to blend",
            (_, ParameterType::Number) => "name one of its parts, as in \"wind.x\" or \"team.r\"",
            _ => "name another",
        };
        at.fail_key(reference, "name", &join(&["that is a ", found.word(), " and not a ", wanted.word(), "; ", way]));
    }
}

/// The keys of a reference that hold generators.
pub const OPERANDS: [&str; 3] = ["from", "to", "scale"];

fn depth_of(json: &Json) -> usize {
    if is_reference(json) { 1 + OPERANDS.iter().map(|key| depth_of(json.get(key))).max().unwrap_or(0) } else { 0 }
}
