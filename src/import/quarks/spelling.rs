//! Rewrites what older releases of three.quarks wrote in today's spelling.

use crate::json::Json;
use crate::limits;
use crate::schema::Cursor;

pub fn modernise(emitter: &mut Json, at: &Cursor) {
    if emitter.text_at("material").is_empty() {
        emitter.set("material", material_from_loose_keys(emitter));
    }
    if emitter.number_or("layers", 0.0) == 0.0 {
        emitter.discard("layers");
    }
    let mut settings = emitter.remove("rendererEmitterSettings").filter(Json::is_object).unwrap_or(Json::object());
    if let Some(speed_factor) = emitter.remove("speedFactor").filter(|factor| !factor.is_null()) {
        settings.set("speedFactor", speed_factor);
    }
    emitter.set("rendererEmitterSettings", settings);
    if emitter.get("instancingGeometry").is_object() {
        emitter.discard("instancingGeometry");
        at.warn("has its geometry inline, which three.quarks no longer reads; a quad is used");
    }
    modernise_color(emitter, "startColor");
    // ColorRange changed its meaning in 0.11. Version "2.0" straddles that release.
    let may_hold_ramps = emitter.number_or("version", 1.0) < 3.0;
    for behavior in emitter.items_at("behaviors") {
        if behavior.get("magnitude").is_null()
            && let Some(force) = behavior.remove("force")
        {
            behavior.set("magnitude", force);
        }
        if behavior.find("func").is_some() {
            at.warn("has a curve under `func`, which three.quarks no longer reads; defaults are used");
        }
        modernise_color(behavior, "color");
        if may_hold_ramps && behavior.get("color").is_a("ColorRange") {
            at.warn(
                "has a ColorRange that was a ramp over life before three.quarks 0.11 and is now a random colour; use a \
                 Gradient for a ramp",
            );
        }
    }
}

/// Before there were materials, their settings stood on the emitter.
fn material_from_loose_keys(emitter: &Json) -> Json {
    let Json::Text(texture) = emitter.get("texture") else { return Json::object() };
    Json::object()
        .with("map", Json::text(texture))
        .with("blending", Json::Number(emitter.number_or("blending", 1.0)))
        .with("transparent", Json::Bool(emitter.get("transparent").as_flag() != Some(false)))
}

/// An old gradient is a list of two-colour ramps: a key at each start, and the last ramp's end at 1.
pub fn modernise_color(parent: &mut Json, key: &str) {
    let Some(color) = parent.get_mut(key) else { return };
    modernise_color(color, "gradient1");
    modernise_color(color, "gradient2");
    let Json::List(ramps) = color.get("functions") else { return };
    if ramps.len() > limits::CURVE_KEYS {
        // Validation refuses this by its length.
        return color.set("color", color.get("functions").clone());
    }
    let mut colors = Vec::new();
    let mut alphas = Vec::new();
    for index in 0..ramps.len() + usize::from(!ramps.is_empty()) {
        let (value, position) = match ramps.get(index) {
            Some(ramp) => (ramp.get("function").get("a"), ramp.get("start")),
            None => (ramps[index - 1].get("function").get("b"), &Json::Number(1.0)),
        };
        colors.push(gradient_key(value, position));
        alphas.push(gradient_key(value.find("a").unwrap_or(&Json::Number(1.0)), position));
    }
    color.set("color", Json::List(colors));
    color.set("alpha", Json::List(alphas));
}

#[inline(never)]
fn gradient_key(value: &Json, position: &Json) -> Json {
    Json::object().with("value", value.clone()).with("pos", position.clone())
}
