//! How an emitter's particles are drawn. The simulation reads only the mode; renderers read the rest.

use super::mode::{Mode, only_for};
use super::stance::{Alignment, Stance};
use super::strip::{RECORDED, Strip, TRAIL};
use crate::generator::{Formula, Value};
use crate::json::{Json, count_to_text, join};
use crate::limits;
use crate::schema::{Compiler, Cursor, Kind, Node, Range, Table, Unread, group, key, table};
use crate::store::{Column, shared_columns};

const STRETCHED: &[&str] = &[Mode::Stretched.word()];

table! {
    /// The settings of the render modes.
    struct ModeSettings = Table::named("mode settings").rule(default_length_factor);
    keys {
        /// A stretched quad is `size × (speed × speedFactor + lengthFactor)` long.
        speed_factor: f32 = only_for(STRETCHED, "speedFactor").default(0.0).unit("s/unit"),
        /// By default 0, or in code 2 if there is no `speedFactor`.
        length_factor: f32 = only_for(STRETCHED, "lengthFactor").default_derived(),
        /// `speed × speedFactor` is a length by itself, which the size does not multiply.
        is_speed_absolute: bool = only_for(STRETCHED, "absoluteSpeed").optional(),
        /// It lies along the way that the particle has moved, which orbits and noise change, and not along its velocity.
        follows_path: bool = only_for(STRETCHED, "followsPath").optional(),
        /// Moves the quad forward.
        head_offset: f32 = only_for(STRETCHED, "headOffset").unit("particle sizes"),
        /// The points that it keeps: one for each step, unless they must spread over a `lifetime` or `maxLength`.
        length: Value = only_for(RECORDED, "startLength")
            .default(30.0)
            .advised(Range::NOT_NEGATIVE)
            .unit("steps")
            .rule(check_trail_length),
        /// Pins a trail's head to the emitter.
        follows_origin: bool = only_for(TRAIL, "followLocalOrigin"),
        strip: Strip = group(),
    }
}

fn default_length_factor(settings: &mut Json, _: &Cursor) {
    if settings.find("lengthFactor").is_some_and(Json::is_null) {
        settings.set_number("lengthFactor", if settings.number_at("speedFactor") == 0.0 { 2.0 } else { 0.0 });
    }
}

fn check_trail_length(length: &mut Json, at: &Cursor) {
    if Compiler::default().compile::<Formula>(length).ceiling() > limits::TRAIL_LENGTH as f64 {
        at.fail_limit(length, limits::TRAIL_LENGTH, " samples");
    }
}

const TILE_COUNTS: Range = Range::new(1.0, 65_536.0);

table! {
    /// How particles are drawn.
    pub struct Look = Table::named("look");
    keys {
        /// What each particle is drawn as.
        mode: Mode = key("renderMode").numbered(),
        /// That mode's settings.
        settings: ModeSettings = key("rendererEmitterSettings"),
        /// A three.js material, or the settings of an unlit one. By default, a round additive sprite.
        _material: () = key("material").of(Kind::Opaque),
        /// A `BufferGeometry`, or a list from which each particle picks one. By default, a 1 × 1 quad.
        _geometry: () = key("instancingGeometry").of(Kind::Opaque).typescript("object | readonly object[]"),
        stance: Stance = group(),
        /// The columns of a sprite sheet. Frame 0 is at its top left.
        _columns: Unread<f64> = key("uTileCount").default(1.0).range(TILE_COUNTS),
        /// Its rows.
        _rows: Unread<f64> = key("vTileCount").default(1.0).range(TILE_COUNTS),
        /// Cross-fades between frames.
        _blends_tiles: Unread<bool> = key("blendTiles"),
        /// Fades near the scene, given its depth.
        _is_soft: Unread<bool> = key("softParticles"),
        /// The distance in front of the scene at which it is invisible.
        _near_fade: Unread<f64> = key("softNearFade").default(0.0).unit("units"),
        /// The distance at which it is fully visible.
        _far_fade: Unread<f64> = key("softFarFade").default(1.0).unit("units"),
        /// Takes alpha from the red channel, for textures that have none.
        _color_as_alpha: Unread<bool> = key("colorAsAlpha"),
        /// Draws as three.quarks does: no material colour, opacity, fog or conversion to the output colour space.
        _raw_color: Unread<bool> = key("rawColor"),
        /// As on any three.js object.
        _render_order: Unread<f64> = key("renderOrder").default(0.0),
        /// A mask of three.js layers.
        _layers: Unread<u32> = key("layers").default(1.0).range(Range::MASK),
        /// A hidden emitter still simulates.
        _visible: Unread<bool> = key("visible").default_true(),
        /// As on a mesh.
        _casts_shadow: Unread<bool> = key("castShadow"),
        /// As on a mesh. By default, whether it is `lit`.
        _receives_shadow: Unread<bool> = key("receiveShadow").default_derived(),
    }
}

pub struct TrailSpec {
    pub length: Value,
    pub ring: Column<u32>,
    /// With `followLocalOrigin`: the place the shape gave, which the particle keeps relative to its emitter.
    pub origin: Option<Column<[f32; 3]>>,
    /// Its ring holds whole points, as a [`Strip`] needs.
    pub is_shaped: bool,
}

impl TrailSpec {
    /// The samples that a ring needs for a length.
    pub fn samples(&self, length: f64) -> f64 {
        if self.is_shaped { length.floor().max(1.0) * 2.0 } else { length }
    }
}

impl TrailSpec {
    /// Every trail has room for the longest, so parameters that set the length need bounds.
    pub fn check_reach(&self, emitter: &Cursor) {
        if self.length.formula.ceiling() > limits::TRAIL_LENGTH as f64 {
            let remedy =
                join(&["give the parameter a max that keeps it within ", &count_to_text(limits::TRAIL_LENGTH)]);
            emitter.key("rendererEmitterSettings.startLength").fail_as("without a bound", &remedy);
        }
    }
}

/// A look, as far as it changes what is simulated.
pub enum RenderMode {
    Sprite,
    Stretched {
        speed_factor: f32,
        length_factor: f32,
        is_speed_absolute: bool,
        follows_path: bool,
        head_offset: f32,
    },
    /// One that `is_aligned` does not take on its source's rotation at birth.
    Mesh {
        quaternion: Column<[f32; 4]>,
        previous: Column<[f32; 4]>,
        is_aligned: bool,
    },
    Trail(TrailSpec),
}

impl Look {
    /// Adds the mode's columns to the emitter.
    pub fn into_mode(self, emitter: &Node) -> (RenderMode, Option<Box<Strip>>, Stance) {
        let ModeSettings { speed_factor, length_factor, length, follows_origin, strip, .. } = self.settings;
        let ModeSettings { is_speed_absolute, follows_path, head_offset, .. } = self.settings;
        let is_shaped = match self.mode {
            Mode::Trail => strip.shapes_trail(emitter.json),
            mode => matches!(mode, Mode::Blade | Mode::Ribbon | Mode::Beam),
        };
        let mode = match self.mode {
            Mode::Billboard | Mode::Horizontal | Mode::Vertical | Mode::Ribbon | Mode::Beam => RenderMode::Sprite,
            Mode::Stretched => {
                emitter.compiler.layout.borrow_mut().keep_previous_velocity();
                // Without some of the velocity the quad would have no direction.
                let speed_factor = if speed_factor == 0.0 { 0.001 } else { speed_factor };
                RenderMode::Stretched { speed_factor, length_factor, is_speed_absolute, follows_path, head_offset }
            }
            Mode::Mesh => RenderMode::Mesh {
                quaternion: emitter.shared_column(shared_columns::ORIENTATION),
                previous: emitter.column("previousOrientation"),
                is_aligned: self.stance.alignment != Alignment::Auto,
            },
            Mode::Trail | Mode::Blade => RenderMode::Trail(TrailSpec {
                length,
                ring: emitter.shared_column(if is_shaped { "shapedTrail" } else { shared_columns::TRAIL }),
                origin: (follows_origin || self.mode == Mode::Blade).then(|| emitter.column("localOrigin")),
                is_shaped,
            }),
        };
        (mode, is_shaped.then(|| Box::new(Strip { mode: self.mode, ..strip })), self.stance)
    }
}
