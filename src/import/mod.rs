//! The import pass: from code or a file to a canonical description. Nothing else knows that files exist.

mod code;
mod quarks;
mod stored;

use crate::Error;
use crate::effect::{Canonical, Effect, STORED_TYPE};
use crate::json::{Json, parse_json};
use crate::schema::Strictness;

impl Effect {
    /// Reads one emitter description, or a list of them, strictly.
    pub fn new(description: &str) -> Result<Effect, Error> {
        Effect::from_description(parse_json(description)?)
    }

    /// Reads a three.quarks file leniently, or a stored Emberwake effect.
    pub fn parse(file: &str) -> Result<Effect, Error> {
        Effect::from_file(parse_json(file)?)
    }

    pub(crate) fn from_description(json: Json) -> Result<Effect, Error> {
        finish(code::import(json), "give at least one emitter description")
    }

    /// From an edited copy of this one's emitters. They may hold what a file did, so whatever plays is accepted.
    pub(crate) fn derive(&self, emitters: Json) -> Result<Effect, Error> {
        let Json::List(emitters) = emitters else { return Effect::from_description(emitters) };
        let canonical = Canonical { timeline: self.0.timeline, ..code::listed(emitters, "", Strictness::Saved) };
        finish(canonical, "keep at least one emitter")
    }

    pub(crate) fn from_file(json: Json) -> Result<Effect, Error> {
        let metadata = json.get("metadata");
        if let Some(format) = metadata.find("quarksFormat") {
            let remedy = "this is a babylon.quarks file, whose numbers mean other things; export it for three.quarks";
            return Err(Error::field("metadata.quarksFormat", &format.describe(), remedy));
        }
        if json.get("emitters").is_list() && json.find("object").is_none() && !metadata.is_a(STORED_TYPE) {
            let remedy = "a stored effect has \"EmberwakeEffect\" there";
            return Err(Error::field("metadata.type", &metadata.get("type").describe(), remedy));
        }
        let canonical = if metadata.is_a(STORED_TYPE) { stored::import(json) } else { quarks::import(&json) };
        finish(canonical, "this JSON holds no emitter; export the effect with a ParticleEmitter in it")
    }
}

#[inline(never)]
fn finish(canonical: Canonical, remedy_if_empty: &str) -> Result<Effect, Error> {
    if canonical.emitters.is_empty() {
        canonical.report.at("the number of emitters").fail_as("0", remedy_if_empty);
    }
    canonical.into_effect()
}
