//! What `toJSON` wrote. A later version's migrations belong here.

use super::code::listed;
use super::quarks::repair_translated;
use crate::effect::{Canonical, Mode, STORED_VERSION};
use crate::json::Json;
use crate::schema::{Kind, Range, Strictness, find_word, validate};

pub fn import(mut json: Json) -> Canonical {
    let is_known = json.get("metadata").number_at("version") == STORED_VERSION;
    let emitters = match json.remove("emitters") {
        Some(Json::List(emitters)) if is_known => emitters,
        _ => Vec::new(),
    };
    let mut canonical = listed(emitters, "emitters", Strictness::Saved);
    if !is_known {
        let version = json.get("metadata").get("version");
        canonical.report.at("metadata.version").fail(version, "this release reads version 1; update emberwake");
    }
    if let Some(timeline) = json.get_mut("timelineDuration") {
        let mut at = canonical.report.at("timelineDuration");
        at.range = Range::NOT_NEGATIVE;
        validate(Kind::Number, timeline, &at);
        canonical.timeline = timeline.as_number();
    }
    if json.get("metadata").get("importWarnings").is_list() {
        repair_translated(&mut canonical);
    }
    canonical.emitters.iter_mut().for_each(fill_version_1_defaults);
    canonical
}

/// In code, these defaults are others, or follow from other keys.
fn fill_version_1_defaults(emitter: &mut Json) {
    emitter.set_default("onlyUsedByOther", Json::Bool(false));
    emitter.set_default("wholeStepClock", Json::Bool(true));
    emitter.set_default("mirrors", Json::Bool(false));
    for force in emitter.items_at("behaviors").iter_mut().filter(|behavior| behavior.is_a("ForceOverLife")) {
        force.set_default("skewed", Json::Bool(true));
    }
    if find_word(emitter.get("renderMode"), Mode::WORDS) == Some(Mode::Stretched.word()) {
        if emitter.get("rendererEmitterSettings").is_null() {
            emitter.set("rendererEmitterSettings", Json::object());
        }
        if let Some(settings) = emitter.get_mut("rendererEmitterSettings") {
            settings.set_default("lengthFactor", Json::Number(0.0));
        }
    }
}
