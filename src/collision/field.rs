//! Force fields in world space.

use glam::Vec3;

use super::region::Region;
use super::shelf::{Shelf, Slot};
use crate::Error;
use crate::json::Json;
use crate::noise::curl;
use crate::schema::{Compiler, Kind, Range, Report, Setting, Strictness, Table, Unread, group, key, nonzero};
use crate::schema::{table, validate, variants};
use crate::simd::{F4, V3};

table! {
    /// What all fields have.
    #[derive(Clone)]
    pub struct Reach = Table::named("field");
    keys {
        /// In world space.
        pub position: Vec3 = key("position").default_parts(&[0.0; 3]).unit("units"),
        /// An acceleration; for wind, the share of the difference in velocity that is closed per second.
        strength: f32 = key("strength").default(1.0),
        /// The distance at which the strength has fallen to nothing. With 0 it reaches everywhere.
        _radius: f32 = key("radius").default(0.0).range(Range::NOT_NEGATIVE).unit("units"),
        /// A mask: it acts on the emitters whose behaviour shares a bit with it.
        pub layers: u32 = key("layers").default(1.0).range(Range::MASK),
    }
    derived(_node) {
        /// The share of the strength that is lost per unit of distance.
        falloff: f32 = if _radius > 0.0 { 1.0 / _radius.max(1e-12) } else { 0.0 },
    }
}

table! {
    /// Drags velocities toward its own.
    struct Wind = Table::typed("wind");
    keys {
        /// The velocity of the air.
        velocity: Vec3 = key("velocity").default_parts(&[1.0, 0.0, 0.0]).unit("units/s"),
        _reach: Unread<Reach> = group(),
    }
}

table! {
    /// Accelerates toward its position. A negative strength repels.
    struct Attractor = Table::typed("attractor");
    keys {
        _reach: Unread<Reach> = group(),
    }
}

table! {
    /// Accelerates around an axis.
    struct Vortex = Table::typed("vortex");
    keys {
        /// It passes through `position`.
        axis: Vec3 = key("axis").default_parts(&[0.0, 1.0, 0.0]).rule(nonzero),
        /// An acceleration toward the axis.
        pull: f32 = key("pull").default(0.0).unit("units/s²"),
        _reach: Unread<Reach> = group(),
    }
}

table! {
    /// Accelerates along swirls that neither gather nor scatter particles.
    struct CurlNoise = Table::typed("curlNoise");
    keys {
        /// The size of the swirls.
        scale: f32 = key("scale").default(1.0).range(Range::new(1e-6, 1e9)).unit("units"),
        /// Their velocity.
        scroll: Vec3 = key("scroll").default_parts(&[0.0; 3]).unit("units/s"),
        _reach: Unread<Reach> = group(),
    }
}

#[derive(Clone)]
enum Flow {
    Wind { velocity: Vec3 },
    Attractor,
    Vortex { axis: Vec3, pull: f32 },
    Curl { frequency: f32, scroll: Vec3 },
}

variants! {
    const FLOWS = "field" for Flow {
        Wind => |wind| Flow::Wind { velocity: wind.velocity },
        Attractor => |_| Flow::Attractor,
        Vortex => |vortex| Flow::Vortex { axis: vortex.axis.normalize_or(Vec3::Y), pull: vortex.pull },
        CurlNoise => |noise| Flow::Curl { frequency: 1.0 / noise.scale, scroll: noise.scroll },
    }
}

#[derive(Clone)]
pub struct Field {
    pub reach: Reach,
    flow: Flow,
}

/// A field as a GPU reads it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct FieldOrder {
    pub flow: u32,
    pub layers: u32,
    pub position: [f32; 3],
    pub strength: f32,
    pub falloff: f32,
    /// The two values of its [`Flow`].
    pub vector: [f32; 3],
    pub number: f32,
}

#[derive(Clone, Copy)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub enum FlowKind {
    Wind,
    Attractor,
    Vortex,
    Curl,
}

impl Field {
    pub const KIND: Kind = Kind::Union(FLOWS);

    pub fn read(mut json: Json) -> Result<Field, Error> {
        let report = Report::new(Strictness::Written);
        validate(Field::KIND, &mut json, &report.at(FLOWS.name));
        report.check()?;
        let compiler = Compiler::default();
        let node = compiler.root(&json);
        Ok(Field { reach: Reach::compile(&node), flow: Flow::compile_variant(&node) })
    }

    pub fn order(&self) -> FieldOrder {
        let Reach { layers, position, strength, falloff, .. } = self.reach;
        let (flow, vector, number) = match self.flow {
            Flow::Wind { velocity } => (FlowKind::Wind, velocity, 0.0),
            Flow::Attractor => (FlowKind::Attractor, Vec3::ZERO, 0.0),
            Flow::Vortex { axis, pull } => (FlowKind::Vortex, axis, pull),
            Flow::Curl { frequency, scroll } => (FlowKind::Curl, scroll, frequency),
        };
        FieldOrder {
            flow: flow as u32,
            layers,
            position: position.into(),
            strength,
            falloff,
            vector: vector.into(),
            number,
        }
    }

    /// Outside this, it adds exactly nothing.
    #[inline(never)]
    fn region(&self) -> Region {
        let Reach { position, falloff, .. } = self.reach;
        if falloff > 0.0 { Region::about(position, Vec3::splat(falloff.recip())) } else { Region::EVERYWHERE }
    }

    /// The change in velocity over one step, of particles that feel fields with this `strength`.
    #[inline(never)]
    pub fn push(&self, point: V3, velocity: V3, strength: F4, dt: f32, elapsed: f64) -> V3 {
        let outward = point - V3::splat(self.reach.position);
        let share = (F4::ONE - outward.length() * self.reach.falloff).saturate(F4::ONE) * dt;
        let gain = share * self.reach.strength;
        match self.flow {
            // Closing more than the whole difference would swing ever wider.
            Flow::Wind { velocity: wind } => {
                (V3::splat(wind) - velocity) * (gain.saturate(F4::ONE) * strength).min(F4::ONE)
            }
            Flow::Attractor => outward.unit_or(V3::ZERO) * -(gain * strength),
            Flow::Vortex { axis, pull } => {
                let around = V3::splat(axis).cross(outward).unit_or(V3::ZERO);
                (around * gain + V3::splat(axis).cross(around) * (share * pull)) * strength
            }
            Flow::Curl { frequency, scroll } => {
                curl((outward - V3::splat(scroll * elapsed as f32)) * F4::splat(frequency)) * (gain * strength)
            }
        }
    }
}

pub type Fields = Shelf<Field>;

impl Fields {
    pub fn read(&mut self, id: u64, json: Json) -> Result<(), Error> {
        self.make_room(id)?;
        Field::read(json).map(|field| self.put(id, field.region(), field))
    }

    pub fn shift(&mut self, offset: Vec3) {
        for Slot { region, item, .. } in self.slots_mut() {
            let Some(field) = item else { continue };
            field.reach.position += offset;
            *region = field.region();
        }
    }
}
