//! Where three.quarks plays a description differently. Each habit becomes a plain option or value here, so that no
//! kernel needs to know of it.

use crate::effect::{LINK, Mode, Names, find_uuid};
use crate::json::Json;
use crate::schema::{Cursor, Fallback, Key, Table, find_word};

struct OwnDefault {
    table: &'static str,
    key: &'static str,
    fallback: Fallback,
}

const fn own(table: &'static str, key: &'static str, fallback: Fallback) -> OwnDefault {
    OwnDefault { table, key, fallback }
}

const DEFAULTS: &[OwnDefault] = &[
    own("emission", "readStartInSeconds", Fallback::Flag(true)),
    own("emission", "wholeStepClock", Fallback::Flag(true)),
    own("emission", "prewarmSubEmitters", Fallback::Flag(false)),
    own("emission", "onlyUsedByOther", Fallback::Flag(false)),
    own("place", "mirrors", Fallback::Flag(false)),
    own("birth", "startSpeed", Fallback::Number(0.0)),
    own("look", "rawColor", Fallback::Flag(true)),
    own("look", "softFarFade", Fallback::Number(0.0)),
    own("mode settings", "lengthFactor", Fallback::Number(0.0)),
    own("round", "radius", Fallback::Number(10.0)),
    own("rectangle", "width", Fallback::Number(10.0)),
    own("rectangle", "height", Fallback::Number(10.0)),
    own("by speed", "speedSource", Fallback::Word("start")),
    own("ForceOverLife", "skewed", Fallback::Flag(true)),
    own("OrbitOverLife", "center", Fallback::Word("origin")),
    own("EmitSubParticleSystem", "lateBirths", Fallback::Flag(true)),
    own("WidthOverLength", "includesHead", Fallback::Flag(false)),
    own("ApplyCollision", "friction", Fallback::Derived),
];

/// What a missing key stands for in a file.
pub fn fallback_of(table: &Table, key: &Key) -> Fallback {
    DEFAULTS.iter().find(|own| own.key == key.name && own.table == table.name).map_or(key.fallback, |own| own.fallback)
}

/// The behaviours that three.quarks has. A file can never name a script.
const KNOWN_BEHAVIORS: &[&str] = &[
    "ApplyCollision",
    "ApplyForce",
    "ApplySequences",
    "ChangeEmitDirection",
    "ColorBySpeed",
    "ColorOverLife",
    "EmitSubParticleSystem",
    "ForceOverLife",
    "FrameOverLife",
    "GravityForce",
    "LimitSpeedOverLife",
    "Noise",
    "OrbitOverLife",
    "Rotation3DOverLife",
    "RotationBySpeed",
    "RotationOverLife",
    "SizeBySpeed",
    "SizeOverLife",
    "SpeedOverLife",
    "TurbulenceField",
    "WidthOverLength",
];

/// Comes before the repairs, so that what is skipped draws no other warning.
pub fn skip_what_does_nothing(emitter: &mut Json, names: &[Names], at: &Cursor) {
    let mode = emitter.get("renderMode");
    let mode = find_word(&mode.loose_number().map_or_else(|| mode.clone(), Json::Number), Mode::WORDS);
    let list = at.key("behaviors");
    for (index, behavior) in emitter.items_at("behaviors").iter_mut().enumerate() {
        if !behavior.is_object() || !is_played(behavior, mode, names, &list.index(index)) {
            behavior.replace(Json::Skipped);
        }
    }
    // A burst fires once, whatever these say.
    for burst in emitter.items_at("emissionBursts") {
        burst.discard("cycle");
        burst.discard("interval");
    }
}

/// Warns of a behaviour that is not. A link that is gets the place of its target.
fn is_played(behavior: &mut Json, mode: Option<&str>, names: &[Names], at: &Cursor) -> bool {
    let skip = |behavior: &Json, key: &str, reason: &str| {
        at.key(key).warn_of(behavior.get(key), reason);
        false
    };
    let kind = behavior.text_at("type");
    let has_no_effect = match kind {
        _ if !KNOWN_BEHAVIORS.contains(&kind) => {
            return skip(behavior, "type", "that behaviour is unknown and was skipped");
        }
        "Noise" if behavior.get("frequency").is_list() => {
            return skip(behavior, "frequency", "three.quarks no longer plays such a Noise, and it was skipped");
        }
        "EmitSubParticleSystem" => {
            let Some(target) = find_uuid(names, behavior.text_at(LINK)) else {
                return skip(behavior, LINK, "no emitter has that uuid, so the sub-emitter was skipped");
            };
            behavior.set_number(LINK, target as f64);
            false
        }
        "RotationOverLife" | "RotationBySpeed" => mode == Some(Mode::Mesh.word()),
        "Rotation3DOverLife" => mode != Some(Mode::Mesh.word()),
        "WidthOverLength" => mode != Some(Mode::Trail.word()),
        "FrameOverLife" => !behavior.get("frame").is_a("PiecewiseBezier"),
        _ => false,
    };
    !has_no_effect || skip(behavior, "type", "it has no effect here in three.quarks and was skipped")
}

/// Comes after the repairs, because it computes with the numbers.
pub fn keep_habits(emitter: &mut Json) {
    // A burst fires only after those listed before it.
    let mut earliest = f64::MIN;
    for burst in emitter.items_at("emissionBursts").iter_mut().filter(|burst| burst.get("time").is_number()) {
        earliest = earliest.max(burst.number_at("time"));
        burst.set_number("time", earliest);
    }
    // A bounce scales the whole reflected velocity, along the surface too.
    for behavior in emitter.items_at("behaviors").iter_mut().filter(|behavior| behavior.is_a("ApplyCollision")) {
        behavior.set_default("friction", Json::Number(1.0 - behavior.number_at("bounce")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behavior::BEHAVIORS;

    #[test]
    fn every_known_behaviour_has_a_table() {
        for name in KNOWN_BEHAVIORS {
            assert!(BEHAVIORS.tables.iter().any(|table| table.name == *name), "{name}");
        }
    }
}
