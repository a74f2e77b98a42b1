//! An effect: emitter descriptions that are validated, compiled and immutable.

mod birth;
mod emission;
mod emitter;
mod links;
mod look;
mod place;

use std::rc::Rc;

pub use birth::StartRotation;
pub use emitter::EmitterSpec;
pub use links::{LINK, Names, find_uuid};
pub use look::{Mode, RenderMode};
pub use place::Transform;

use crate::json::Json;
use crate::schema::{Kind, Report, validate};
use crate::{Error, limits};

pub const STORED_TYPE: &str = "EmberwakeEffect";
pub const STORED_VERSION: f64 = 1.0;

/// What every importer writes, whatever it has read.
pub struct Canonical {
    pub emitters: Vec<Json>,
    /// How messages name each emitter.
    pub labels: Vec<String>,
    /// Seconds until a prefab's last track ends; 0 without one.
    pub timeline: f64,
    pub report: Report,
}

pub(crate) struct EffectSpec {
    pub emitters: Vec<EmitterSpec>,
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
    /// What was skipped or repaired while reading.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }
}

impl Canonical {
    /// The second and third pass.
    #[inline(never)]
    pub fn into_effect(mut self) -> Result<Effect, Error> {
        if self.emitters.len() > limits::EMITTERS {
            let count = Json::Number(self.emitters.len() as f64);
            self.report.at("the number of emitters").fail_limit(&count, limits::EMITTERS, "");
        }
        self.report.check()?;
        let names = Names::of_all(&self.emitters);
        let is_target = self.validate(&names);
        self.report.check()?;
        Ok(self.compile(&names, &is_target))
    }

    /// Returns, for each emitter, whether a link names it.
    fn validate(&mut self, names: &[Names]) -> Vec<bool> {
        let mut is_target = vec![false; names.len()];
        for (emitter, label) in self.emitters.iter_mut().zip(&self.labels) {
            let at = self.report.at(label);
            validate(Kind::Object(EmitterSpec::TABLE), emitter, &at);
            links::resolve(emitter, names, &mut is_target, &at);
            if self.report.has_failed() {
                return is_target;
            }
        }
        for (emitter, &is_target) in self.emitters.iter_mut().zip(&is_target) {
            if emitter.get("onlyUsedByOther").is_null() {
                emitter.set("onlyUsedByOther", Json::Bool(is_target));
            }
        }
        links::check_depth(&self.emitters, &self.report.at(""));
        is_target
    }

    fn compile(mut self, names: &[Names], is_target: &[bool]) -> Effect {
        let mut emitters = Vec::new();
        for (checked, &is_target) in self.emitters.iter_mut().zip(is_target) {
            emitters.push(EmitterSpec::compile(checked, is_target));
            links::make_readable(checked, names);
        }
        links::spread_prewarm(&mut emitters);
        let metadata =
            Json::object().with("type", Json::text(STORED_TYPE)).with("version", Json::Number(STORED_VERSION));
        let record = Json::object()
            .with("metadata", metadata)
            .with("emitters", Json::List(self.emitters))
            .with("timelineDuration", Json::Number(self.timeline));
        Effect(Rc::new(EffectSpec {
            has_scripts: emitters.iter().any(|emitter| !emitter.behaviors.scripts.is_empty()),
            emitters,
            timeline: self.timeline,
            warnings: self.report.into_warnings(),
            record,
        }))
    }
}
