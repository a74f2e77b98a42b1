//! Builds an emitter's kernels from its `behaviors` list.

use glam::Vec3;

use super::color::ColorChange;
use super::emit_direction::ChangeEmitDirection;
use super::fields::ApplyFields;
use super::force::{ApplyForce, ForceOverLife};
use super::frame::FrameOverLife;
use super::gravity::Gravity;
use super::inherit_velocity::InheritVelocity;
use super::limit_speed::LimitSpeed;
use super::noise::Noise;
use super::orbit::Orbit;
use super::parameter::Parameter;
use super::rotation::{Spin, Tumble};
use super::script::ScriptColumns;
use super::sequences::Sequences;
use super::size::SizeChange;
use super::speed::SpeedOverLife;
use super::trail_width::WidthOverLength;
use super::turbulence::Turbulence;
use super::velocity::VelocityOverLife;
use super::{Kernel, Script};
use crate::collision::Response;
use crate::effect::{ModeColumns, Targets};
use crate::generator::{Color, Rotation, Size, Value};
use crate::limits;
use crate::reader::{Fields, Json, Range};
use crate::store::{Column, Span};

const KINDS: [&str; 25] = [
    "ApplyForce",
    "ForceOverLife",
    "GravityForce",
    "SpeedOverLife",
    "LimitSpeedOverLife",
    "OrbitOverLife",
    "ChangeEmitDirection",
    "ColorOverLife",
    "ColorBySpeed",
    "SizeOverLife",
    "SizeBySpeed",
    "RotationOverLife",
    "RotationBySpeed",
    "Rotation3DOverLife",
    "FrameOverLife",
    "WidthOverLength",
    "Noise",
    "TurbulenceField",
    "EmitSubParticleSystem",
    "ApplyCollision",
    "ApplySequences",
    "VelocityOverLife",
    "InheritVelocity",
    "ApplyFields",
    "Script",
];
/// three.quarks has the kinds before VelocityOverLife. A file can never name a script.
const KINDS_IN_FILES: usize = 21;

#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    Death,
    Birth,
    Step,
    Collision,
}

/// A sub-emitter: what makes a particle open a run on another emitter.
pub struct Link {
    pub target: usize,
    pub trigger: Trigger,
    pub velocity_basis: bool,
    pub probability: f64,
    /// A target listed before its parent takes its step before these births, so they show their start values for
    /// one step, as in three.quarks.
    pub late_births: bool,
}

#[derive(Default)]
pub struct Behaviors {
    pub kernels: Vec<Box<dyn Kernel>>,
    pub scripts: Vec<Script>,
    pub named_columns: Vec<(String, Span)>,
    pub links: Vec<Link>,
    pub collision: Option<Response>,
    pub start_speed: Option<Column<f32>>,
    pub changes_size: bool,
    pub changes_color: bool,
    pub changes_rotation: bool,
    pub changes_speed_modifier: bool,
}

impl Behaviors {
    pub fn read(emitter: &mut Fields, mode: &ModeColumns, targets: &Targets) -> Behaviors {
        let mut behaviors = Behaviors::default();
        let kinds = &KINDS[..emitter.either(KINDS.len(), KINDS_IN_FILES)];
        emitter.each("behaviors", limits::BEHAVIORS, &mut |fields| {
            fields.null_is_zero = true;
            match fields.kind(kinds, "that behaviour is unknown and was skipped") {
                Some("EmitSubParticleSystem") => return behaviors.read_link(fields, targets),
                Some("ApplyCollision") => behaviors.collision = Some(Response::read(fields)),
                Some("Script") => behaviors.read_script(fields),
                Some(kind) => match behaviors.read_kernel(fields, kind, mode) {
                    Some(kernel) => behaviors.kernels.push(kernel),
                    None => return false,
                },
                None => return false,
            }
            true
        });
        behaviors
    }

    fn read_link(&mut self, fields: &mut Fields, targets: &Targets) -> bool {
        let Some(target) = targets.resolve(fields, "subParticleSystem") else { return false };
        let trigger = fields.choice("mode", &["death", "birth", "frame", "collision"], 2);
        self.links.push(Link {
            target,
            trigger: [Trigger::Death, Trigger::Birth, Trigger::Step, Trigger::Collision][trigger],
            late_births: fields.flag("lateBirths", fields.is_file()),
            velocity_basis: fields.flag("useVelocityAsBasis", false),
            probability: fields.number_in("emitProbability", 1.0, fields.advised(Range::UNIT)),
        });
        true
    }

    fn read_script(&mut self, fields: &mut Fields) {
        let name = fields.text("name").into();
        self.kernels.push(Box::new(ScriptColumns::read(fields, &mut self.named_columns)));
        self.scripts.push(Script { name, position: self.kernels.len() });
    }

    /// `None` for a behaviour that this emitter has no use for.
    fn read_kernel(&mut self, fields: &mut Fields, kind: &str, mode: &ModeColumns) -> Option<Box<dyn Kernel>> {
        let useless = |fields: &Fields, remedy: &str| {
            fields.object_to("type", remedy, "it has no effect here in three.quarks and was skipped");
            None
        };
        Some(match kind {
            "ApplyForce" => Box::new(ApplyForce {
                direction: fields.vector("direction", Vec3::NEG_Y),
                magnitude: Value::read(fields, "magnitude", 1.0),
            }),
            "ForceOverLife" => Box::new(ForceOverLife(["x", "y", "z"].map(|key| Value::read(fields, key, 0.0)))),
            "GravityForce" => Box::new(Gravity {
                center: fields.vector("center", Vec3::ZERO),
                magnitude: fields.float("magnitude", 1.0),
            }),
            "SpeedOverLife" => {
                self.changes_speed_modifier = true;
                Box::new(SpeedOverLife(Value::read(fields, "speed", 1.0)))
            }
            "LimitSpeedOverLife" => Box::new(LimitSpeed {
                limit: Value::read(fields, "speed", 1.0),
                dampen: fields.number_in("dampen", 1.0, fields.advised(Range::NOT_NEGATIVE)) as f32,
            }),
            "OrbitOverLife" => Box::new(Orbit {
                speed: Value::read(fields, "orbitSpeed", 1.0),
                axis: fields.vector("axis", Vec3::Y),
                about_emitter: fields.choice("center", &["emitter", "origin"], fields.either(0, 1)) == 0,
            }),
            "ChangeEmitDirection" => Box::new(ChangeEmitDirection(Value::read(fields, "angle", 0.0))),
            "ColorOverLife" | "ColorBySpeed" => {
                self.changes_color = true;
                Box::new(ColorChange(Color::read(fields, "color"), Parameter::read(fields, kind, self)))
            }
            "SizeOverLife" | "SizeBySpeed" => {
                self.changes_size = true;
                Box::new(SizeChange(
                    Size::read(fields, "size", Range::NOT_NEGATIVE),
                    Parameter::read(fields, kind, self),
                ))
            }
            "RotationOverLife" | "RotationBySpeed" if fields.is_file() && mode.quaternion.is_some() => {
                return useless(fields, "");
            }
            "RotationOverLife" | "RotationBySpeed" => {
                self.changes_rotation = true;
                fields.take("dynamic");
                Box::new(Spin {
                    angular_velocity: Value::read(fields, "angularVelocity", 0.0),
                    parameter: Parameter::read(fields, kind, self),
                    quaternion: mode.quaternion,
                })
            }
            "Rotation3DOverLife" => {
                let Some(column) = mode.quaternion else {
                    return useless(fields, "it turns meshes only; set renderMode to \"mesh\" or use RotationOverLife");
                };
                fields.take("dynamic");
                Box::new(Tumble(Rotation::read(fields, "angularVelocity"), column))
            }
            "FrameOverLife" if fields.is_file() && fields.json.get("frame").kind() != "PiecewiseBezier" => {
                return useless(fields, "");
            }
            "FrameOverLife" => Box::new(FrameOverLife(Value::read(fields, "frame", 0.0))),
            "WidthOverLength" => {
                let Some(ring) = mode.ring else {
                    return useless(fields, "it shapes trails only; set renderMode to \"trail\" or use SizeOverLife");
                };
                let (width, includes_head) =
                    (Value::read(fields, "width", 1.0), fields.flag("includesHead", !fields.is_file()));
                self.changes_size |= includes_head;
                Box::new(WidthOverLength { width, ring, includes_head })
            }
            "Noise" if fields.is_file() && matches!(fields.json.get("frequency"), Json::List(_)) => {
                fields.warn("frequency", "is a list, from a Noise that three.quarks no longer plays; it was skipped");
                return None;
            }
            "Noise" => {
                let noise = Noise::read(fields, mode.quaternion);
                self.changes_rotation |= noise.turns();
                Box::new(noise)
            }
            "TurbulenceField" => Box::new(Turbulence::read(fields, self.kernels.len() as u32)),
            "ApplySequences" => Box::new(Sequences::read(fields)),
            "VelocityOverLife" => Box::new(VelocityOverLife::read(fields)),
            "InheritVelocity" => Box::new(InheritVelocity {
                multiplier: Value::read(fields, "multiplier", 1.0),
                current: fields.choice("mode", &["initial", "current"], 0) == 1,
            }),
            _ => Box::new(ApplyFields {
                strength: Value::read(fields, "strength", 1.0),
                layers: fields.mask("layers", u32::MAX),
                anchor: mode.anchor,
            }),
        })
    }
}
