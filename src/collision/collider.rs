//! Solids in world space.

use glam::{Quat, Vec3};

use super::heights::Heights;
use super::hit::{Hit, sweep_box, sweep_plane, sweep_sphere};
use crate::Error;
use crate::json::Json;
use crate::schema::{Compiler, Kind, Range, Report, Setting, Strictness, Table, Unread, group, key, nonzero};
use crate::schema::{table, validate, variants};

table! {
    /// What all colliders have.
    #[derive(Clone)]
    pub struct Surface = Table::named("collider");
    keys {
        /// In world space.
        pub position: Vec3 = key("position").default_parts(&[0.0; 3]).unit("units"),
        /// The share of speed into the surface that comes back out.
        pub bounce: f32 = key("bounce").default(1.0).range(Range::new(0.0, 10.0)),
        /// The share of speed along the surface that a hit takes away.
        pub friction: f32 = key("friction").default(0.0).range(Range::UNIT),
        /// A hit ends the particle's life.
        pub kill: bool = key("kill"),
        /// A mask: it meets the emitters whose behaviour shares a bit with it.
        pub layers: u32 = key("layers").default(1.0).range(Range::MASK),
    }
}

table! {
    /// Everything behind a plane.
    struct Plane = Table::typed("plane");
    keys {
        /// Points out of the solid.
        normal: Vec3 = key("normal").default_parts(&[0.0, 1.0, 0.0]).rule(nonzero),
        _surface: Unread<Surface> = group(),
    }
}

table! {
    /// A ball.
    struct Sphere = Table::typed("sphere");
    keys {
        /// From its centre to its surface.
        radius: f32 = key("radius").default(1.0).range(Range::NOT_NEGATIVE).unit("units"),
        _surface: Unread<Surface> = group(),
    }
}

table! {
    /// A box.
    struct Cuboid = Table::typed("box");
    keys {
        /// Its full extent.
        size: Vec3 = key("size").of(Kind::EXTENT).default_parts(&[1.0; 3]).unit("units"),
        /// About its centre.
        rotation: Quat = key("rotation").unit("rad"),
        _surface: Unread<Surface> = group(),
    }
}

table! {
    /// Ground: a grid of heights over XZ, centred on `position` and solid below.
    struct HeightField = Table::typed("heightField");
    keys {
        heights: Heights = group(),
        _surface: Unread<Surface> = group(),
    }
}

#[derive(Clone)]
enum Solid {
    Plane { normal: Vec3 },
    Sphere { radius: f32 },
    Box { half: Vec3, rotation: Quat },
    Heights(Heights),
}

variants! {
    const SOLIDS = "collider" for Solid {
        Plane => |plane| Solid::Plane { normal: plane.normal.normalize_or(Vec3::Y) },
        Sphere => |sphere| Solid::Sphere { radius: sphere.radius },
        Cuboid => |cuboid| Solid::Box { half: cuboid.size.abs() / 2.0, rotation: cuboid.rotation },
        HeightField => |field| Solid::Heights(field.heights),
    }
}

#[derive(Clone)]
pub struct Collider {
    pub id: u64,
    pub surface: Surface,
    solid: Solid,
}

impl Collider {
    pub const KIND: Kind = Kind::Union(SOLIDS);

    /// `before` is the collider being changed, whose height samples are kept unless new ones are given.
    pub fn read(mut json: Json, id: u64, before: Option<&Collider>) -> Result<Collider, Error> {
        let report = Report::new(Strictness::Written);
        let at = report.at(SOLIDS.name);
        validate(Collider::KIND, &mut json, &at);
        report.check()?;
        let compiler = Compiler::default();
        let node = compiler.root(&json);
        let mut solid = Solid::compile_variant(&node);
        if let Solid::Heights(heights) = &mut solid {
            if let (None, Some(Solid::Heights(old))) = (json.find("heights"), before.map(|before| &before.solid)) {
                heights.keep_samples_of(old);
            }
            heights.check_count(&json, &at);
            report.check()?;
        }
        Ok(Collider { id, surface: Surface::compile(&node), solid })
    }

    /// The first contact of a ball of `radius` that moves by `travel` from `from`.
    #[inline]
    pub fn sweep(&self, from: Vec3, travel: Vec3, radius: f32) -> Option<Hit> {
        let from = from - self.surface.position;
        let hit = match &self.solid {
            Solid::Plane { normal } => sweep_plane(*normal, from, travel, radius),
            Solid::Sphere { radius: own } => sweep_sphere(own + radius, from, travel),
            Solid::Box { half, rotation } => {
                let inward = rotation.conjugate();
                sweep_box(*half + radius, inward * from, inward * travel).map(|hit| Hit {
                    point: *rotation * hit.point,
                    normal: *rotation * hit.normal,
                    ..hit
                })
            }
            Solid::Heights(heights) => heights.sweep(from, travel, radius),
        }?;
        Some(Hit { point: hit.point + self.surface.position, ..hit })
    }
}
