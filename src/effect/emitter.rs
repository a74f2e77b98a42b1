//! One emitter: its table, and what it compiles to.

use std::rc::Rc;

use glam::Affine3A;

use super::birth::Birth;
use super::derived_look::DerivedLook;
use super::emission::Emission;
use super::lighting::{Light, Lighting};
use super::look::{Look, RenderMode, TrailSpec};
use super::mode::Mode;
use super::place::Transform;
use super::shading::Shading;
use super::stance::{SortMode, Stance};
use super::strip::Strip;
use crate::behavior::{Behaviors, Reads, Traits};
use crate::generator::Value;
use crate::json::Json;
use crate::limits;
use crate::placement::Placement;
use crate::schema::parameters::DECLARATIONS;
use crate::schema::{Compiler, Described, Range, Setting, Table, Unread, group, key, table};
use crate::store::{Column, Layout, MaybeIndex, Pool, shared_columns};

table! {
    /// Which emitter it is, and where.
    struct Place = Table::named("place");
    keys {
        /// How `emitter(name)` and sub-emitters refer to it.
        name: String = key("name"),
        /// The uuid of its node in a file. Sub-emitters may refer to that too.
        _uuid: Unread<String> = key("uuid"),
        transform: Transform = group(),
        /// Leaves particles behind when the emitter moves, instead of carrying them along.
        world_space: bool = key("worldSpace"),
        /// The play's scale multiplies speeds, forces and all other lengths too. If one emitter has it, the whole effect does.
        scales_motion: bool = key("scaleMotion"),
        /// A negative scale mirrors meshes and world-space velocities, not only positions. In a stored effect it is false by default.
        mirrors: bool = key("mirrors").default_true(),
        /// This emitter's own cap. The world's applies too.
        max_particles: usize = key("maxParticles").default(limits::ROWS as f64).range(Range::new(0.0, limits::ROWS as f64)),
    }
}

table! {
    /// One emitter. Every key is optional.
    struct Keys = Table::named("emitter");
    keys {
        place: Place = group(),
        emission: Emission = group(),
        birth: Birth = group(),
        look: Look = group(),
        shading: Shading = group(),
        lighting: Lighting = group(),
        /// What the game can set on a play, by name. All emitters of an effect share them.
        _parameters: () = DECLARATIONS,
        /// They run in order on each step.
        _behaviors: Unread<Behaviors> = Behaviors::KEY,
        /// Ignored, so that three.quarks descriptions can be pasted. `play` has an `autoDispose` option.
        _auto_destroy: () = key("autoDestroy").typescript("boolean"),
        /// Written by three.quarks.
        _version: () = key("version"),
    }
}

/// What the sub-emitter links of an effect make of an emitter.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Independent,
    Target,
    /// A target whose births may come after its step.
    LateTarget,
}

/// How long after a birth nothing is left of the particle, its trail or its sub-emitters: both times together.
#[derive(Clone, Copy)]
pub struct Afterglow {
    pub seconds: f64,
    pub steps: f64,
}

impl Afterglow {
    pub const ENDLESS: Afterglow = Afterglow { seconds: f64::INFINITY, steps: 0.0 };
}

pub struct EmitterSpec {
    pub name: String,
    pub matrix: Affine3A,
    pub emission: Emission,
    pub birth: Birth,
    pub mode: RenderMode,
    /// What its records carry for a shader, if their batch has room.
    pub shader_values: Vec<Value>,
    pub light: Option<Box<Light>>,
    /// For a blade, a ribbon, a beam, or a trail that is more than a point for each step.
    pub strip: Option<Box<Strip>>,
    /// Which of its emitter's ribbons a particle is part of.
    pub strand: Option<Column<u32>>,
    pub stance: Stance,
    pub behaviors: Behaviors,
    pub anchor: Option<Column<MaybeIndex>>,
    pub birth_speed: Option<Column<f32>>,
    /// Births are transformed into the world.
    pub world_space: bool,
    /// The position column is in the world: also for a local trail that follows its origin.
    pub world_positions: bool,
    pub mirrors: bool,
    pub scales_motion: bool,
    pub max_particles: usize,
    /// Seconds of emission, and of simulation, before the first step.
    pub prewarm_emission: f64,
    pub prewarm_simulation: f64,
    pub afterglow: Afterglow,
    pub layout: Rc<Layout>,
    pub derived_look: Option<DerivedLook>,
    /// Where its plays keep their rows while those are few. Without one, each has its own slab.
    pub pool: Option<Rc<Pool>>,
    /// The live count that its first allocation is made for.
    pub usual_count: usize,
    /// A sub-emitter link names it.
    pub is_target: bool,
}

impl EmitterSpec {
    pub const TABLE: &Table = Keys::TABLE;

    #[inline(never)]
    pub fn compile(checked: &Json, role: Role, parameters: &Rc<Json>) -> EmitterSpec {
        let is_target = role != Role::Independent;
        let compiler = Compiler { parameters: parameters.clone(), ..Compiler::default() };
        let node = compiler.root(checked);
        let Keys { mut place, emission, birth, look, shading, lighting, .. } = Keys::compile(&node);
        // Behaviours come last, because they use the columns that the mode and the anchor add.
        let (mode, strip, stance) = look.into_mode(&node);
        let is_drawn_as = |mode| strip.as_ref().is_some_and(|strip| strip.mode == mode);
        // A blade's size is a share of its length, which no scale changes.
        place.world_space &= !is_drawn_as(Mode::Blade);
        let strand = is_drawn_as(Mode::Ribbon).then(|| node.column("strand"));
        let follows_origin = matches!(mode, RenderMode::Trail(TrailSpec { origin: Some(_), .. }));
        let is_anchored = is_target && emission.only_for_others && (!place.world_space || follows_origin);
        let anchor = is_anchored.then(|| node.shared_column(shared_columns::ANCHOR));
        let behaviors: Behaviors = node.get(Behaviors::KEY.name);
        let has_scripts = !behaviors.scripts.is_empty();
        // Scripts, heirs and trails read the look on every step, and late births first show one that no kernel has made.
        let hands_on_look = behaviors.links.iter().any(|link| link.traits.has(Traits::LOOK));
        let stores_look =
            has_scripts || hands_on_look || matches!(mode, RenderMode::Trail(_)) || role == Role::LateTarget;
        let derived_look = if stores_look { None } else { DerivedLook::of(&behaviors, &node) };
        // Pooled rows are stepped before any emitter of their play has moved its runs.
        let reads_runs = is_anchored && behaviors.kernels.iter().any(|stage| stage.kernel.reads(false) == Reads::Play);
        let prewarm = if emission.prewarm && emission.looping { emission.duration } else { 0.0 };
        EmitterSpec {
            matrix: place.transform.affine(),
            birth_speed: node.find_column(shared_columns::BIRTH_SPEED),
            world_space: place.world_space,
            world_positions: place.world_space || follows_origin,
            mirrors: place.mirrors,
            scales_motion: place.scales_motion,
            max_particles: place.max_particles,
            prewarm_emission: prewarm,
            prewarm_simulation: prewarm,
            afterglow: Afterglow::ENDLESS,
            layout: Rc::new(compiler.layout.take()),
            derived_look,
            pool: (!has_scripts && !reads_runs).then(Rc::default),
            usual_count: emission.usual_count(birth.life.formula.usual_ceiling()).min(place.max_particles),
            is_target,
            name: place.name,
            emission,
            birth,
            mode,
            shader_values: shading.into_values(),
            light: lighting.light.map(Box::new),
            strip,
            strand,
            stance,
            behaviors,
            anchor,
        }
    }

    /// Collisions and trails come between moving and ageing, and need the whole emitter.
    pub fn ages_in_blocks(&self) -> bool {
        self.behaviors.collision.is_none() && self.trail().is_none()
    }

    /// Its records are not simply those of its rows, in their order.
    #[inline(always)]
    pub fn is_arranged(&self) -> bool {
        self.strip.is_some() || self.stance.sort_mode != SortMode::None
    }

    /// Its particles are in its own space, and their trails in the world.
    pub fn leaves_trails_behind(&self) -> bool {
        !self.world_positions && self.strip.as_ref().is_some_and(|strip| strip.records_world)
    }

    /// The part of its play's motion scale that its size column holds, since no matrix applies it when it is drawn.
    #[inline(always)]
    pub fn size_scale(&self, placement: &Placement) -> f32 {
        if self.world_space || self.anchor.is_some() { placement.motion_scale.factor } else { 1.0 }
    }

    pub fn trail(&self) -> Option<&TrailSpec> {
        if let RenderMode::Trail(trail) = &self.mode { Some(trail) } else { None }
    }
}
