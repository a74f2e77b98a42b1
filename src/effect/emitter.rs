//! One emitter's validated description.

use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3};

use super::{Emission, Targets};
use crate::behavior::Behaviors;
use crate::emitter::affine_from;
use crate::generator::{Color, ROTATION_KINDS, Rotation, Size, Value};
use crate::limits;
use crate::reader::{Fields, Json, Range};
use crate::shape::Shape;
use crate::store::{Column, Layout};

const MODES: [&str; 6] = ["billboard", "stretched", "mesh", "trail", "horizontal", "vertical"];

pub struct TrailSpec {
    pub length: Value,
    pub ring: Column<u32>,
    /// With `followLocalOrigin`: the place the shape gave, which the particle keeps relative to its emitter.
    pub origin: Option<Column<[f32; 3]>>,
}

pub enum RenderMode {
    Sprite,
    Stretched { speed_factor: f32, length_factor: f32 },
    Mesh { quaternion: Column<[f32; 4]>, previous: Column<[f32; 4]> },
    Trail(TrailSpec),
}

/// The optional columns that behaviours depend on.
#[derive(Default)]
pub struct ModeColumns {
    pub quaternion: Option<Column<[f32; 4]>>,
    pub ring: Option<Column<u32>>,
    /// The sub-emitter run whose matrix a particle follows.
    pub anchor: Option<Column<u32>>,
}

pub enum StartRotation {
    Angle(Value),
    Spatial(Rotation),
}

pub struct EmitterSpec {
    pub name: String,
    pub matrix: Affine3A,
    pub emission: Emission,
    pub shape: Shape,
    pub start_color: Color,
    pub start_speed: Value,
    pub start_life: Value,
    pub start_size: Size,
    pub start_tile: Value,
    pub start_rotation: StartRotation,
    pub mode: RenderMode,
    pub behaviors: Behaviors,
    pub anchor: Option<Column<u32>>,
    /// Births are transformed into the world.
    pub world_space: bool,
    /// The position column is in the world: also for a local trail that follows its origin.
    pub world_positions: bool,
    pub only_for_others: bool,
    pub max_particles: usize,
    /// Seconds of emission, and of simulation, before the first step.
    pub warm_emission: f64,
    pub warm_simulation: f64,
    pub prewarm_targets: bool,
    pub layout: Rc<Layout>,
    /// The values of `age / life` where a curve or gradient jumps.
    pub edges: Vec<f64>,
}

impl EmitterSpec {
    pub fn read(fields: &mut Fields, targets: &Targets, index: usize) -> EmitterSpec {
        let name = fields.text("name").into();
        fields.text("uuid");
        let matrix = read_matrix(fields);
        let emission = Emission::read(fields);
        let prewarm = fields.flag("prewarm", false) && emission.looping;
        if prewarm {
            fields.refuse_above("duration", limits::PREWARM_STEPS / 60.0);
        }
        let world_space = fields.flag("worldSpace", false);
        let only_for_others = fields.flag("onlyUsedByOther", targets.is_target(index) && fields.is_code());
        let shape = Shape::read(fields);
        fields.reading.edges.take();

        // The order of these reads is the order of the slots.
        let start_color = Color::read(fields, "startColor");
        let start_speed = Value::read(fields, "startSpeed", fields.either(1.0, 0.0));
        let start_life = Value::read_in(fields, "startLife", 5.0, Range::NOT_NEGATIVE);
        let start_size = Size::read(fields, "startSize", Range::NOT_NEGATIVE);
        let start_tile = Value::read(fields, "startTileIndex", 0.0);
        let start_rotation = match ROTATION_KINDS.contains(&fields.json.get("startRotation").kind()) {
            true => StartRotation::Spatial(Rotation::read(fields, "startRotation")),
            false => StartRotation::Angle(Value::read(fields, "startRotation", 0.0)),
        };
        let mode = RenderMode::read(fields);
        fields.reading.edges.take();

        let mut columns = ModeColumns::default();
        let mut follows_origin = false;
        match &mode {
            RenderMode::Mesh { quaternion, .. } => columns.quaternion = Some(*quaternion),
            RenderMode::Trail(trail) => (columns.ring, follows_origin) = (Some(trail.ring), trail.origin.is_some()),
            _ => {}
        }
        let anchor = (targets.is_target(index) && only_for_others && (!world_space || follows_origin))
            .then(|| fields.reading.layout.borrow_mut().add());
        columns.anchor = anchor.filter(|_| !follows_origin);
        let behaviors = Behaviors::read(fields, &columns, targets);
        read_look(fields);

        let warm = if prewarm { emission.duration } else { 0.0 };
        EmitterSpec {
            max_particles: fields.whole("maxParticles", limits::ROWS as f64, Range(0.0, limits::ROWS as f64)) as usize,
            prewarm_targets: fields.flag("prewarmSubEmitters", !fields.is_file()),
            warm_emission: warm,
            warm_simulation: warm,
            world_positions: world_space || follows_origin,
            layout: Rc::new(fields.reading.layout.take()),
            edges: fields.reading.edges.take(),
            name,
            matrix,
            emission,
            shape,
            start_color,
            start_speed,
            start_life,
            start_size,
            start_tile,
            start_rotation,
            mode,
            behaviors,
            anchor,
            world_space,
            only_for_others,
        }
    }

    pub fn trail(&self) -> Option<&TrailSpec> {
        if let RenderMode::Trail(trail) = &self.mode { Some(trail) } else { None }
    }
}

impl RenderMode {
    fn read(emitter: &mut Fields) -> RenderMode {
        let layout = &emitter.reading.layout;
        let kind = MODES[emitter.choice("renderMode", &MODES, 0)];
        let mut settings = emitter.open("rendererEmitterSettings");
        let mode = match kind {
            "stretched" => {
                let column = layout.borrow_mut().add();
                layout.borrow_mut().previous_velocity = Some(column);
                let speed_factor = settings.float("speedFactor", 0.0);
                let unstretched = settings.is_code() && speed_factor == 0.0;
                RenderMode::Stretched {
                    // Without some of the velocity the quad would have no direction.
                    speed_factor: if speed_factor == 0.0 { 0.001 } else { speed_factor },
                    length_factor: settings.float("lengthFactor", if unstretched { 2.0 } else { 0.0 }),
                }
            }
            "mesh" => {
                let mut layout = layout.borrow_mut();
                RenderMode::Mesh { quaternion: layout.add(), previous: layout.add() }
            }
            "trail" => {
                let length = Value::read_in(&mut settings, "startLength", 30.0, Range::NOT_NEGATIVE);
                if length.ceiling() > limits::TRAIL_LENGTH {
                    settings.fail("startLength", &format!("the limit is {} samples", limits::TRAIL_LENGTH as u32));
                }
                let origin = settings.flag("followLocalOrigin", false).then(|| layout.borrow_mut().add());
                RenderMode::Trail(TrailSpec { length, origin, ring: layout.borrow_mut().add() })
            }
            _ => RenderMode::Sprite,
        };
        // Settings of the other modes are allowed, so that switching the mode is a one-word change.
        for key in ["speedFactor", "lengthFactor", "startLength", "followLocalOrigin"] {
            settings.take(key);
        }
        emitter.close("rendererEmitterSettings", settings);
        mode
    }
}

/// A `matrix`, or else `position`, `rotation` and `scale`.
pub fn read_matrix(fields: &mut Fields) -> Affine3A {
    let given = fields.take("matrix");
    if given.is_null() {
        let (position, scale) = (fields.vector("position", Vec3::ZERO), fields.extent("scale", Vec3::ONE));
        return Affine3A::from_scale_rotation_translation(
            scale,
            fields.orientation("rotation", Quat::IDENTITY),
            position,
        );
    }
    let mut numbers = glam::DMat4::IDENTITY.to_cols_array();
    if given.items().len() != 16 {
        fields.fail("matrix", "use 16 numbers, column by column");
    }
    for (index, (number, json)) in numbers.iter_mut().zip(given.items()).enumerate() {
        *number = fields.settle(&format!("matrix[{index}]"), json, *number, Range::ANY);
    }
    fields.record("matrix", Json::numbers(&numbers));
    affine_from(&numbers.map(|number| number as f32))
}

/// Checks and records the keys that only a renderer reads.
fn read_look(fields: &mut Fields) {
    for key in ["uTileCount", "vTileCount"] {
        fields.number_in(key, 1.0, Range(1.0, 65_536.0));
    }
    for key in ["renderOrder", "softNearFade"] {
        fields.number(key, 0.0);
    }
    fields.number("softFarFade", fields.either(1.0, 0.0));
    for key in ["blendTiles", "softParticles", "castShadow", "receiveShadow", "colorAsAlpha"] {
        fields.flag(key, false);
    }
    fields.flag("visible", true);
    fields.flag("rawColor", fields.is_file());
    fields.mask("layers", 1);
    for key in ["material", "instancingGeometry"] {
        fields.pass(key);
    }
    for key in ["version", "autoDestroy"] {
        fields.take(key);
    }
}
