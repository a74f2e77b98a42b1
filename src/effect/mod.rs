//! An effect: emitter descriptions that are validated, compiled and immutable.

mod birth;
mod derived_look;
mod emission;
mod emitter;
mod lighting;
mod links;
mod look;
mod mode;
mod parameters;
mod place;
mod shading;
mod stance;
mod strip;

use std::rc::Rc;

pub use birth::{Birth, StartRotation};
pub use derived_look::DerivedLook;
pub use emission::Emission;
pub use emitter::EmitterSpec;
use emitter::Role;
pub use lighting::Light;
pub use links::{LINK, Names, find_uuid};
pub use look::{RenderMode, TrailSpec};
pub use mode::Mode;
pub use parameters::Parameter;
pub use place::Transform;
pub use stance::{Alignment, SortMode};
pub use strip::{EndSpace, FOREVER, Strip, TextureMode};

use crate::json::Json;
use crate::schema::parameters::{gather, settle};
use crate::schema::{Cursor, Kind, Report, validate};
use crate::store::Parameters;
use crate::{Error, limits, memory};

pub const STORED_TYPE: &str = "EmberwakeEffect";
pub const STORED_VERSION: f64 = 1.0;

/// What every importer writes, whatever it has read.
pub struct Canonical {
    pub emitters: Vec<Json>,
    /// How messages name each emitter.
    pub labels: Vec<String>,
    /// Seconds until a prefab's last track ends; 0 without one.
    pub timeline: f64,
    pub report: Report,
}

pub(crate) struct EffectSpec {
    pub emitters: Vec<EmitterSpec>,
    pub timeline: f64,
    pub parameters: Vec<Parameter>,
    pub defaults: Parameters,
    pub has_scripts: bool,
    pub scales_motion: bool,
    pub follows_camera: bool,
    pub begins_with_burst: bool,
    pub warnings: Vec<String>,
    /// The stored form: every emitter with all its keys, defaults and repairs included.
    pub record: Json,
}

/// A description of emitters. It is immutable and cheap to clone and to play.
#[derive(Clone)]
pub struct Effect(pub(crate) Rc<EffectSpec>);

impl Effect {
    /// What was skipped or repaired while reading.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The place in `other` of the emitter that is named as this one's at `index`. Those of one name match in order.
    #[inline(never)]
    pub(crate) fn match_in(&self, index: usize, other: &Effect) -> Option<usize> {
        let own = &self.0.emitters;
        let is_namesake = |spec: &EmitterSpec| spec.name == own[index].name;
        let earlier = own[..index].iter().filter(|spec| is_namesake(spec)).count();
        (0..other.0.emitters.len()).filter(|&place| is_namesake(&other.0.emitters[place])).nth(earlier)
    }
}

impl Canonical {
    /// The second and third pass.
    #[inline(never)]
    pub fn into_effect(mut self) -> Result<Effect, Error> {
        if self.emitters.len() > limits::EMITTERS {
            let count = Json::Number(self.emitters.len() as f64);
            self.report.at("the number of emitters").fail_limit(&count, limits::EMITTERS, "");
        }
        self.report.check()?;
        memory::require(Names::bytes_of_all(&self.emitters))?;
        let names = Names::of_all(&self.emitters);
        self.visit(&mut gather)?;
        let roles = self.validate(&names);
        self.report.check()?;
        let mut declarations = Json::object();
        self.visit(&mut |emitter, at| settle(emitter, &mut declarations, at))?;
        self.compile(&names, &roles, &Rc::new(declarations))
    }

    #[inline(never)]
    fn visit(&mut self, visit: &mut dyn FnMut(&mut Json, &Cursor)) -> Result<(), Error> {
        for (emitter, label) in self.emitters.iter_mut().zip(&self.labels) {
            visit(emitter, &self.report.at(label));
            self.report.check()?;
        }
        Ok(())
    }

    fn validate(&mut self, names: &[Names]) -> Vec<Role> {
        let mut roles = vec![Role::Independent; names.len()];
        for (index, (emitter, label)) in self.emitters.iter_mut().zip(&self.labels).enumerate() {
            let at = self.report.at(label);
            strip::default_to_one_particle(emitter);
            validate(Kind::Object(EmitterSpec::TABLE), emitter, &at);
            links::resolve(emitter, index, names, &mut roles, &at);
            if self.report.has_failed() {
                return roles;
            }
        }
        for (emitter, &role) in self.emitters.iter_mut().zip(&roles) {
            if emitter.get("onlyUsedByOther").is_null() {
                emitter.set("onlyUsedByOther", Json::Bool(role != Role::Independent));
            }
        }
        links::check_depth(&self.emitters, &self.report.at(""));
        roles
    }

    fn compile(mut self, names: &[Names], roles: &[Role], declarations: &Rc<Json>) -> Result<Effect, Error> {
        memory::require(roles.len() * size_of::<EmitterSpec>())?;
        let mut emitters = Vec::with_capacity(roles.len());
        for ((checked, &role), label) in self.emitters.iter_mut().zip(roles).zip(&self.labels) {
            self.report.require_room_to_compile(checked, emission::bytes_of_cycles(checked))?;
            let spec = EmitterSpec::compile(checked, role, declarations);
            spec.trail().inspect(|trail| trail.check_reach(&self.report.at(label)));
            emitters.push(spec);
            links::make_readable(checked, names);
        }
        self.report.check()?;
        let (parameters, defaults) = parameters::compile(declarations);
        links::spread_prewarm(&mut emitters);
        links::trace_offspring(&mut emitters);
        let metadata =
            Json::object().with("type", Json::text(STORED_TYPE)).with("version", Json::Number(STORED_VERSION));
        let record = Json::object()
            .with("metadata", metadata)
            .with("emitters", Json::List(self.emitters))
            .with("timelineDuration", Json::Number(self.timeline));
        Ok(Effect(Rc::new(EffectSpec {
            has_scripts: emitters.iter().any(|emitter| !emitter.behaviors.scripts.is_empty()),
            scales_motion: emitters.iter().any(|emitter| emitter.scales_motion),
            follows_camera: emitters.iter().any(|emitter| emitter.behaviors.follows_camera),
            begins_with_burst: emitters.iter().any(|emitter| emitter.emission.begins_with_burst()),
            emitters,
            parameters,
            defaults,
            timeline: self.timeline,
            warnings: self.report.into_warnings(),
            record,
        })))
    }
}
