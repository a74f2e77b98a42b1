//! Light that falls on particles, which is the renderer's matter, and light that they give off.

use super::shading::texture;
use crate::generator::Value;
use crate::json::Json;
use crate::schema::{Cursor, Either, Kind, Range, Rgba, Setting, Shorthand, Table, Unread, key, table, validate};

table! {
    struct Lit = Table::named("lit");
    keys {
        /// At 0 a sprite is lit as a card; at 1 as a ball, and a ribbon as a tube.
        _roundness: Unread<f64> = key("roundness").default(1.0).range(Range::UNIT),
        /// The share of light that reaches it from any side, as in thin smoke.
        _translucency: Unread<f64> = key("translucency").default(0.25).range(Range::UNIT),
        /// A normal map in tangent space, in place of the roundness. It has the sprite sheet's tiles.
        _normal_map: () = texture("normalMap"),
    }
}

const FLAG_OR_LIT: Kind = Kind::Either(&Either {
    name: "flag or object",
    shorthands: &[Shorthand { fits: |json| json.as_flag().is_some(), kind: Kind::Flag }],
    otherwise: Lit::KIND,
});

table! {
    struct SixWay = Table::named("sixWay");
    keys {
        /// The smoke as lit from the right, from above and from behind in red, green and blue, and its alpha.
        _positive: () = texture("positiveMap"),
        /// As lit from the left, from below and from the front, and in alpha where it glows.
        _negative: () = texture("negativeMap"),
        /// The colour of that glow.
        _emissive: Unread<Rgba> = key("emissive").default_parts(&[0.0, 0.0, 0.0, 1.0]),
    }
}

table! {
    pub struct Light = Table::named("light");
    keys {
        /// Each particle's, over its life. It is multiplied by the particle's colour and alpha.
        pub intensity: Value = key("intensity").default(1.0).range(Range::NOT_NEGATIVE).unit("candela"),
        /// Where the light ends; at 0 it has no end.
        pub range: f32 = key("range").default(0.0).range(Range::NOT_NEGATIVE).unit("units"),
        /// Joins the light of all its particles into one at their middle, as for a flame.
        pub is_merged: bool = key("merged"),
        /// How long a light takes to come on and to go out.
        pub fade: f32 = key("fade").default(0.1).range(Range::NOT_NEGATIVE).unit("s"),
    }
}

table! {
    /// Light on particles and from them.
    pub struct Lighting = Table::named("lighting").rule(complete);
    keys {
        /// Lights it with the scene's lights and shadows. `true` stands for an object of defaults.
        _lit: () = key("lit").of(FLAG_OR_LIT).optional(),
        /// Lights it by two maps that show it lit from six sides. It implies `lit`.
        _six_way: Unread<SixWay> = key("sixWay").optional(),
        /// Makes its particles light the scene.
        pub light: Option<Light> = key("light").optional(),
    }
}

fn complete(emitter: &mut Json, at: &Cursor) {
    let lit = emitter.get("lit");
    if lit.as_flag().unwrap_or(lit.is_null() && emitter.get("sixWay").is_object()) {
        let mut defaults = Json::object();
        validate(Lit::KIND, &mut defaults, at);
        emitter.set("lit", defaults);
    }
    if emitter.get("receiveShadow").is_null() {
        emitter.set("receiveShadow", Json::Bool(emitter.get("lit").is_object()));
    }
}
