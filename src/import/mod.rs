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
        let json = parse_json(file)?;
        let is_own = |entry: &Json| entry.is_a("QuarksMaterial") || entry.is_a("QuarksGeometry");
        let lists_own = |list| json.get(list).items().iter().any(is_own);
        if !json.get("metadata").get("quarksFormat").is_null() || lists_own("materials") || lists_own("geometries") {
            return Err(Error::field("the effect file", "from babylon.quarks", "run `npx emberwake convert` on it"));
        }
        Effect::from_file(json)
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
