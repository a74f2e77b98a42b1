//! What a shader does to a particle's texture and colour. Renderers read all of it; the frame pass reads the curves.

use glam::{Vec2, Vec3};

use super::mode::only_for;
use crate::generator::{Gradient, Value};
use crate::json::Json;
use crate::limits;
use crate::schema::{Cursor, Key, Kind, Node, Range, Rgba, Setting, Table, Unread, choices, group, key, table};

/// In code it is an object, which stays in JavaScript; in a stored effect, the uuid of one of its textures.
pub const fn texture(name: &'static str) -> Key {
    key(name).of(Kind::Text).typescript("TextureLike")
}

const WHITE: &[f64] = &[1.0; 4];

choices! {
    enum Channel { Sheet = "sheet", Shape = "shape", Second = "uv1" }
}

choices! {
    enum Clock { Play = "play", Age = "age" }
}

table! {
    /// A texture is read at `uv × tiling + offset + scroll × time`.
    pub struct Layout = Table::named("layout");
    keys {
        /// How often it repeats.
        _tiling: Unread<Vec2> = key("tiling").default_parts(&[1.0, 1.0]),
        /// Where it begins.
        _offset: Unread<Vec2> = key("offset").default_parts(&[0.0, 0.0]),
        /// How fast the offset grows.
        _scroll: Unread<Vec2> = key("scroll").default_parts(&[0.0, 0.0]).unit("1/s"),
        /// Whether it scrolls by the play's time or by the particle's age.
        _clock: Unread<Clock> = key("clock"),
        /// Gives each particle a further offset of its own.
        _is_random: Unread<bool> = key("randomOffset"),
    }
}

table! {
    /// A second texture, and where it lies.
    pub struct Overlay = Table::named("overlay");
    keys {
        /// The texture.
        _map: () = texture("map"),
        /// What it lies on: the present tile of the sprite sheet, the whole quad or ribbon, or the geometry's `uv1`.
        _channel: Unread<Channel> = key("channel").default_word("shape"),
        _layout: Unread<Layout> = group(),
    }
}

table! {
    struct MapLayout = Table::named("uv");
    keys {
        /// What it lies on, as for an overlay.
        _channel: Unread<Channel> = key("channel"),
        _layout: Unread<Layout> = group(),
    }
}

table! {
    struct Distortion = Table::named("uvDistortion");
    keys {
        /// The largest shift, in widths of the texture.
        _strength: Unread<f64> = key("strength").default(0.05),
        _overlay: Unread<Overlay> = group(),
    }
}

choices! {
    enum RampInput { Luminance = "luminance", Red = "r", Green = "g", Blue = "b", Alpha = "a" }
}

table! {
    struct Ramp = Table::named("colorRamp");
    keys {
        /// The ramp as a gradient.
        _color: Unread<Gradient> = key("color").optional().typescript("GeneratorLike"),
        /// The ramp as a texture, from left to right.
        _map: () = texture("map"),
        /// The part of the texel that picks a colour.
        _from: Unread<RampInput> = key("from"),
    }
}

table! {
    struct Dissolve = Table::named("dissolve");
    keys {
        /// From 0, whole, to 1, gone, over life. Without it that is 1 less the particle's alpha, which then no longer fades.
        amount: Option<Value> = key("amount"),
        /// The range of the mask over which it fades out.
        _softness: Unread<f64> = key("softness").default(0.05).range(Range::NOT_NEGATIVE),
        /// The range of the mask, next to that, which glows.
        _edge_width: Unread<f64> = key("edgeWidth").default(0.0).range(Range::NOT_NEGATIVE),
        /// The light that the edge adds.
        _edge_color: Unread<Rgba> = key("edgeColor").default_parts(WHITE),
        _overlay: Unread<Overlay> = group(),
    }
}

choices! {
    enum RimMode { Add = "add", Mix = "mix", Fade = "fade", Soften = "soften" }
}

table! {
    struct Rim = Table::named("rim");
    keys {
        /// Adds the colour at the outline, blends to it, fades out the middle, or fades out the outline.
        _mode: Unread<RimMode> = key("mode"),
        /// For `'add'` and `'mix'`.
        _color: Unread<Rgba> = key("color").default_parts(WHITE),
        /// The higher, the thinner the rim.
        _power: Unread<f64> = key("power").default(2.0).range(Range::NOT_NEGATIVE),
        /// How much of the effect shows.
        _strength: Unread<f64> = key("strength").default(1.0).range(Range::NOT_NEGATIVE),
    }
}

table! {
    struct CameraFade = Table::named("cameraFade");
    keys {
        /// The distance in front of the camera at which it is invisible.
        _near: Unread<f64> = key("near").default(0.5).unit("units"),
        /// The distance at which it is fully visible.
        _far: Unread<f64> = key("far").default(2.0).unit("units"),
    }
}

table! {
    struct Refraction = Table::named("refraction");
    keys {
        /// How far the scene seems to move, at the particle's distance and at an alpha of 1.
        _strength: Unread<f64> = key("strength").default(0.1).unit("units"),
        _overlay: Unread<Overlay> = group(),
    }
}

table! {
    struct FixedLight = Table::named("fixedLight");
    keys {
        /// The way that it shines, in the world. Its length is its strength.
        _direction: Unread<Vec3> = key("direction").default_parts(&[0.0, -1.0, 0.0]),
        /// The light that reaches every side.
        _ambient: Unread<f64> = key("ambient").default(0.35),
    }
}

/// Values by name, of which only the order matters here.
pub struct CustomData(Vec<Value>);

impl Setting for CustomData {
    const KIND: Kind = Kind::Map(&Value::KIND);

    fn compile(node: &Node) -> CustomData {
        CustomData(node.json.entries().iter().map(|(name, _)| node.get(name)).collect())
    }
}

/// A name becomes that of an attribute, beside the records' and the geometry's own.
fn check_names(values: &mut Json, at: &Cursor) {
    const TAKEN: [&str; 6] = ["position", "normal", "tangent", "color", "uv", "uv1"];
    if values.entries().len() > limits::CUSTOM_VALUES {
        at.fail_limit(values, limits::CUSTOM_VALUES, " values");
    }
    for (name, _) in values.entries() {
        let mut letters = name.bytes();
        let is_word = letters.next().is_some_and(|first| first.is_ascii_alphabetic())
            && letters.all(|letter| letter.is_ascii_alphanumeric());
        if !is_word || TAKEN.contains(&name.as_str()) || name.starts_with("particle") || name.starts_with("trail") {
            let remedy = "use letters and digits, unlike the built-in attributes";
            at.key(name).fail_as("no name for an attribute", remedy);
        }
    }
}

table! {
    /// What is done to the texture and colour.
    pub struct Shading = Table::named("shading");
    keys {
        /// Tiles and scrolls the material's textures.
        _uv: Unread<MapLayout> = key("uv").optional(),
        /// Shifts the material's `map` and `alphaMap` by a second texture's red and green, where a half is no shift.
        _distortion: Unread<Distortion> = key("uvDistortion").optional(),
        /// Replaces the texture's colours with those along a ramp.
        _ramp: Unread<Ramp> = key("colorRamp").optional(),
        /// Eats a particle away, beginning where the overlay's red is least, or without one the texture's alpha.
        dissolve: Option<Dissolve> = key("dissolve").optional(),
        /// Multiplies the colour. Beyond 1, a bloom pass makes it glow.
        _intensity: Unread<f64> = key("intensity").range(Range::new(0.0, limits::TINT)),
        /// Lights or fades a surface by how far it turns from the camera.
        _rim: Unread<Rim> = key("rim").optional(),
        /// Fades out near the camera.
        _camera_fade: Unread<CameraFade> = key("cameraFade").optional(),
        /// Draws the scene behind it, bent along the overlay's red and green, or without one away from the middle.
        _refraction: Unread<Refraction> = key("refraction").optional(),
        /// Lights meshes by one white light of its own, whatever the scene has.
        _fixed_light: Unread<FixedLight> = only_for(&["mesh"], "fixedLight").optional(),
        /// Its colours and textures are sRGB numbers, which are multiplied as they stand and made linear afterwards.
        _is_srgb: Unread<bool> = key("srgbColor").optional(),
        /// The particle's alpha multiplies its colour, as a blend with a texture of premultiplied alpha needs.
        _is_premultiplied: Unread<bool> = key("premultipliedTexture").optional(),
        /// Each is read at the particle's age, and becomes a `float` attribute of that name for your own shader.
        custom: CustomData = key("customData").optional().rule(check_names),
    }
}

impl Shading {
    /// What the records carry for a shader, in order.
    pub fn into_values(self) -> Vec<Value> {
        let mut values = self.custom.0;
        if let Some(amount) = self.dissolve.and_then(|dissolve| dissolve.amount) {
            values.push(amount);
        }
        values
    }
}
