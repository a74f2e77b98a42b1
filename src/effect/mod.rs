//! An effect: validated, immutable emitter descriptions.

mod emission;
mod emitter;
mod geometry;
mod import;
mod targets;

use std::rc::Rc;

pub use emission::Emission;
pub use emitter::{EmitterSpec, ModeColumns, RenderMode, StartRotation};
pub use targets::Targets;

use crate::reader::{Json, Range, Reading, Source, quoted};
use crate::{Error, limits};

const STORED_TYPE: &str = "EmberwakeEffect";
const STORED_VERSION: f64 = 1.0;

pub(crate) struct EffectSpec {
    pub emitters: Vec<EmitterSpec>,
    /// Seconds until a prefab's last track ends; 0 without one.
    pub timeline: f64,
    pub has_scripts: bool,
    pub warnings: Vec<String>,
    /// The stored form: every emitter with all its keys, defaults and repairs included.
    pub record: Json,
}

/// A description of emitters. It is immutable and cheap to clone and to play.
#[derive(Clone)]
pub struct Effect(pub(crate) Rc<EffectSpec>);

impl Effect {
    /// Reads one emitter description, or a list of them, strictly.
    pub fn new(description: &str) -> Result<Effect, Error> {
        Effect::from_description(&crate::reader::parse_json(description)?)
    }

    /// Reads a three.quarks file leniently, or a stored Emberwake effect.
    pub fn parse(file: &str) -> Result<Effect, Error> {
        Effect::from_file(&crate::reader::parse_json(file)?)
    }

    /// What was skipped or repaired while reading.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    pub(crate) fn from_description(json: &Json) -> Result<Effect, Error> {
        let reading = Reading::new(Source::Code);
        match json {
            Json::List(emitters) => build(reading, emitters, &|index, _| format!("[{index}]"), 0.0),
            _ => build(reading, std::slice::from_ref(json), &|_, _| String::new(), 0.0),
        }
    }

    pub(crate) fn from_file(json: &Json) -> Result<Effect, Error> {
        let metadata = json.get("metadata");
        if let Some(format) = metadata.find("quarksFormat") {
            let remedy = "this is a babylon.quarks file, whose numbers mean other things; export it for three.quarks";
            return Err(Error::field("metadata.quarksFormat", &format.describe(), remedy));
        }
        if metadata.kind() != STORED_TYPE {
            let reading = Reading::new(Source::File);
            let (emitters, timeline) = import::flatten(json, &reading);
            return build(reading, &emitters, &|_, emitter| import::label(emitter), timeline);
        }
        if *metadata.get("version") != Json::Number(STORED_VERSION) {
            let remedy = "this release reads version 1; update emberwake";
            return Err(Error::field("metadata.version", &metadata.get("version").describe(), remedy));
        }
        let reading = Reading::new(Source::Stored);
        let timeline = reading.fields(json, String::new()).number_in("timelineDuration", 0.0, Range::NOT_NEGATIVE);
        build(reading, json.get("emitters").items(), &|index, _| format!("emitters[{index}]"), timeline)
    }
}

#[inline(never)]
fn build(
    reading: Reading,
    list: &[Json],
    label: &dyn Fn(usize, &Json) -> String,
    timeline: f64,
) -> Result<Effect, Error> {
    reading.check()?;
    if list.is_empty() {
        let remedy = if reading.source == Source::Code {
            "give at least one emitter description"
        } else {
            "this JSON holds no emitter; export the effect with a ParticleEmitter in it"
        };
        return Err(Error::field("the number of emitters", "0", remedy));
    }
    if list.len() > limits::EMITTERS {
        return Err(Error::number(
            "the number of emitters",
            list.len() as f64,
            &format!("the limit is {}", limits::EMITTERS),
        ));
    }
    let targets = Targets::new(list, reading.source);
    let (mut emitters, mut records) = (Vec::new(), Vec::new());
    for (index, json) in list.iter().enumerate() {
        if json.is_null() {
            return Err(Error::field(&format!("emitter {index}"), "null", "use an object"));
        }
        let mut fields = reading.fields(json, label(index, json));
        emitters.push(EmitterSpec::read(&mut fields, &targets, index));
        records.push(fields.finish());
        reading.check()?;
    }
    if let Some(deepest) = targets::too_deep(&emitters) {
        let remedy = format!("sub-emitters may nest {} deep", limits::SUB_EMITTER_DEPTH);
        return Err(Error::field(
            &format!("the depth of emitter {}", quoted(&emitters[deepest].name)),
            "too great",
            &remedy,
        ));
    }
    targets::spread_prewarm(&mut emitters);
    let metadata = Json::object([("type", Json::text(STORED_TYPE)), ("version", Json::Number(STORED_VERSION))]);
    let record = Json::object([
        ("metadata", metadata),
        ("emitters", Json::List(records)),
        ("timelineDuration", Json::Number(timeline)),
    ]);
    let has_scripts = emitters.iter().any(|emitter| !emitter.behaviors.scripts.is_empty());
    Ok(Effect(Rc::new(EffectSpec { emitters, timeline, has_scripts, warnings: reading.warnings.take(), record })))
}
