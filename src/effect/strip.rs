//! Strips: trails, blades, ribbons and beams, which are all drawn as a row of segments.

use glam::Vec3;

use super::mode::{Mode, only_for};
use crate::generator::{Number, Vector};
use crate::json::Json;
use crate::limits;
use crate::schema::{Cursor, Key, Range, Table, choices, group, table};

/// A life that only stopping the play ends.
pub const FOREVER: f64 = 1e9;

pub const TRAIL: &[&str] = &[Mode::Trail.word()];
const RIBBON: &[&str] = &[Mode::Ribbon.word()];
const BEAM: &[&str] = &[Mode::Beam.word()];
const BLADE: &[&str] = &[Mode::Blade.word()];
pub const RECORDED: &[&str] = &[Mode::Trail.word(), Mode::Blade.word()];
const WITH_HEAD: &[&str] = &[Mode::Trail.word(), Mode::Blade.word(), Mode::Ribbon.word()];
const ONE_LINE: &[&str] = &[Mode::Trail.word(), Mode::Ribbon.word(), Mode::Beam.word()];
const STRIPS: &[&str] = &[Mode::Trail.word(), Mode::Blade.word(), Mode::Ribbon.word(), Mode::Beam.word()];

const fn amount(modes: &'static [&'static str], name: &'static str, default: f64) -> Key {
    only_for(modes, name).default(default).range(Range::NOT_NEGATIVE)
}

choices! {
    pub enum TextureMode {
        DistributePerSegment = "distributePerSegment",
        Stretch = "stretch",
        Tile = "tile",
        RepeatPerSegment = "repeatPerSegment",
    }
}

choices! {
    pub enum EndSpace {
        Local = "local",
        World = "world",
        Particle = "particle",
    }
}

table! {
    /// Where a beam runs.
    pub struct Beam = Table::named("");
    keys {
        /// Where it begins.
        pub from: Vector = only_for(BEAM, "from").default_parts(&[0.0; 3]),
        /// What `from` is relative to: the emitter, the world or the beam's particle.
        pub from_space: EndSpace = only_for(BEAM, "fromSpace"),
        /// Where it ends.
        pub to: Vector = only_for(BEAM, "to").default_parts(&[0.0, 0.0, 1.0]),
        /// The same for `to`.
        pub to_space: EndSpace = only_for(BEAM, "toSpace"),
        /// The straight pieces that it is made of.
        pub segments: usize =
            only_for(BEAM, "segments").default(32.0).range(Range::new(1.0, limits::TRAIL_LENGTH as f64)),
        /// How far its middle hangs down. A negative one arches.
        pub sag: Number = only_for(BEAM, "sag").default(0.0).unit("units"),
        /// About how far it strays to the sides.
        pub noise: Number = only_for(BEAM, "noise").default(0.0).unit("units"),
        /// The noise's largest bends, by length.
        pub frequency: f32 = amount(BEAM, "noiseFrequency", 1.0).unit("1/unit"),
        /// How often the noise takes a new shape.
        pub speed: f32 = amount(BEAM, "noiseSpeed", 10.0).unit("1/s"),
        /// Layers of noise, each twice as fine and half as strong. 1 is a smooth wave.
        pub octaves: u32 = only_for(BEAM, "noiseOctaves").default(4.0).range(Range::new(1.0, limits::OCTAVES as f64)),
    }
}

table! {
    /// The shape of a strip.
    pub struct Strip = Table::named("").rule(default_tessellation);
    keys {
        /// How long each of its points lasts; 0 for no limit.
        pub lifetime: f32 = amount(RECORDED, "lifetime", 0.0).unit("s"),
        /// It is cut off this far behind its head; 0 for no limit.
        pub max_length: f32 = amount(WITH_HEAD, "maxLength", 0.0).unit("units"),
        /// The head leaves a point behind only after going this far.
        pub min_distance: f32 = amount(RECORDED, "minVertexDistance", 0.0).unit("units"),
        /// All of it takes the particle's present colour.
        pub has_one_color: bool = only_for(RECORDED, "colorFromParticle"),
        /// It vanishes when its particle dies.
        pub dies_with_particle: bool = only_for(RECORDED, "dieWithParticle"),
        /// A local-space particle leaves its trail behind in the world.
        pub records_world: bool = only_for(TRAIL, "recordWorldSpace"),
        /// The inner end of the blade, in the emitter's space.
        pub hilt: Vector = only_for(BLADE, "hilt").default_parts(&[0.0; 3]),
        /// Its outer end.
        pub tip: Vector = only_for(BLADE, "tip").default_parts(&[0.0, 1.0, 0.0]),
        /// It goes on from the youngest particle to the emitter.
        pub is_attached: bool = only_for(RIBBON, "attachToEmitter"),
        pub beam: Beam = group(),
        /// Its width lies along this axis of the emitter, and does not turn to the camera.
        pub side_axis: Option<Vec3> = only_for(ONE_LINE, "sideAxis"),
        /// The share of its width that it has lost at the tail.
        pub taper: f32 = only_for(STRIPS, "taper").default(0.0).range(Range::UNIT),
        /// Points that are added between each two, along a smooth curve. By default 0, or 8 for a blade.
        pub tessellation: usize = only_for(STRIPS, "tessellation").default_derived().range(Range::new(0.0, 16.0)),
        /// Straightens that curve.
        pub tension: f32 = only_for(STRIPS, "curveTension").default(0.0).range(Range::UNIT),
        /// How the texture is laid along it.
        pub texture_mode: TextureMode = only_for(STRIPS, "textureMode"),
        /// Repeats of the texture: in all, or per unit when tiled, or per segment.
        pub texture_scale: f32 = only_for(STRIPS, "textureScale").default(1.0),
        /// `u` rises from the head to the tail.
        pub is_uv_from_head: bool = only_for(WITH_HEAD, "uvFromHead"),
    }
    derived(node) {
        /// Parameters move the blade, and so only once in each frame.
        pub is_driven: bool = node.json.get("hilt").is_object() || node.json.get("tip").is_object(),
        pub mode: Mode = Mode::Trail,
    }
}

fn default_tessellation(settings: &mut Json, at: &Cursor) {
    if settings.find("tessellation").is_some_and(Json::is_null) {
        let is_blade = at.earlier("renderMode").as_text() == Mode::Blade.word();
        settings.set_number("tessellation", if is_blade { 8.0 } else { 0.0 });
    }
}

impl Strip {
    /// False for a trail that needs no more than a place and a colour for each step.
    pub fn shapes_trail(&self, emitter: &Json) -> bool {
        let shapes =
            |behavior: &Json| behavior.is_a("ColorOverLength") || behavior.get("absolute").as_flag() == Some(false);
        self.lifetime + self.max_length + self.min_distance + self.taper > 0.0
            || self.has_one_color | self.dies_with_particle | self.records_world | self.is_uv_from_head
            || self.side_axis.is_some()
            || self.tessellation > 0
            || self.texture_mode != TextureMode::DistributePerSegment
            || self.texture_scale != 1.0
            || emitter.text_at("sortMode") != "none"
            || emitter.get("behaviors").items().iter().any(shapes)
    }

    /// Its width does not turn to the camera.
    pub fn has_sides(&self) -> bool {
        self.mode == Mode::Blade || self.side_axis.is_some()
    }

    /// Its points are in the world, wherever its particles are.
    pub fn stays_behind(&self) -> bool {
        self.mode == Mode::Blade || self.records_world
    }
}

/// Gives a beam or a blade that says nothing of its births one particle, for each loop or until it is stopped.
pub fn default_to_one_particle(emitter: &mut Json) {
    let lacks = |key| emitter.find(key).is_none();
    let mode = emitter.text_at("renderMode");
    let is_single = mode == Mode::Beam.word() || mode == Mode::Blade.word();
    if !(is_single && lacks("emissionOverTime") && lacks("emissionOverDistance") && lacks("emissionBursts")) {
        return;
    }
    let life = emitter.number_or("duration", FOREVER);
    if lacks("duration") {
        emitter.set_default("looping", Json::Bool(false));
    }
    emitter.set_default("startLife", Json::Number(life));
    emitter.set_default("shape", Json::object().with("type", Json::text("point")));
    emitter.set_default("startSpeed", Json::Number(0.0));
    emitter.set_number("emissionOverTime", 0.0);
    emitter.set("emissionBursts", Json::List(vec![Json::object()]));
}
