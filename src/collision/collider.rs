//! Solids in world space.

use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3};

use super::bvh::Bvh;
use super::heights::Heights;
use super::mesh::Mesh;
use super::region::Region;
use super::solid::{Pose, Solid};
use super::track::Track;
use crate::Error;
use crate::json::Json;
use crate::placement::Placement;
use crate::schema::{Compiler, Kind, Range, Report, Setting, Strictness, Table, Unread, group, key, nonzero};
use crate::schema::{require_triangles, table, validate, variants};

table! {
    /// What all colliders have.
    #[derive(Clone)]
    pub struct Surface = Table::named("collider");
    keys {
        /// In world space.
        position: Vec3 = key("position").default_parts(&[0.0; 3]).unit("units"),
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

table! {
    /// A cylinder along Y with round ends, as `CapsuleGeometry` draws it.
    struct Capsule = Table::typed("capsule");
    keys {
        /// From its axis to its surface.
        radius: f32 = key("radius").default(1.0).range(Range::NOT_NEGATIVE).unit("units"),
        /// Between the centres of its ends.
        height: f32 = key("height").default(1.0).range(Range::NOT_NEGATIVE).unit("units"),
        /// About its centre.
        rotation: Quat = key("rotation").unit("rad"),
        _surface: Unread<Surface> = group(),
    }
}

table! {
    /// Triangles, which stop particles from both sides.
    struct Triangles = Table::typed("mesh");
    keys {
        /// A `BufferGeometry`.
        _geometry: () = key("geometry").typescript("object"),
        /// In place of `geometry`: nine numbers per triangle.
        _corners: Unread<Rc<[f32]>> = key("triangles"),
        /// In place of `rotation` and `scale`, such as a mesh's `matrixWorld`. `position` is added to it.
        matrix: Option<Affine3A> = key("matrix"),
        /// About its origin.
        rotation: Quat = key("rotation").unit("rad").unless("matrix"),
        /// Of its geometry.
        scale: Vec3 = key("scale").of(Kind::EXTENT).default_parts(&[1.0; 3]).unless("matrix"),
        _surface: Unread<Surface> = group(),
    }
}

impl Triangles {
    fn pose(&self) -> Pose {
        match self.matrix.map(Placement::new) {
            Some(it) => Pose { position: it.origin(), rotation: it.rotation, extent: it.scale },
            None => Pose { rotation: self.rotation, ..Pose::with_extent(self.scale) },
        }
    }
}

/// A solid about the origin. A mesh is given its triangles afterwards.
struct Form(Option<Solid>, Pose);

variants! {
    const SOLIDS = "collider" for Form {
        Plane => |plane| Form(Some(Solid::Plane), Pose::with_extent(plane.normal.normalize_or(Vec3::Y))),
        Sphere => |sphere| Form(Some(Solid::Sphere), Pose::with_extent(Vec3::splat(sphere.radius))),
        Cuboid => |it| Form(Some(Solid::Box), Pose { rotation: it.rotation, ..Pose::with_extent(it.size.abs() / 2.0) }),
        Capsule => |it| {
            let half = Vec3::new(0.0, it.height / 2.0, 0.0) + it.radius;
            Form(Some(Solid::Capsule), Pose { rotation: it.rotation, ..Pose::with_extent(half) })
        },
        HeightField => |field| Form(Some(Solid::Heights(field.heights)), Pose::with_extent(Vec3::ZERO)),
        Triangles => |mesh| Form(None, mesh.pose()),
    }
}

#[derive(Clone)]
pub struct Collider {
    pub surface: Surface,
    pub solid: Solid,
    /// As it was last set, and where its track ends. They differ until the move between them is timed.
    pub pose: Pose,
    pub timed_pose: Pose,
    pub track: Track,
    /// When it came into the world.
    pub added: f64,
    /// It is on the list of those that move.
    pub is_listed: bool,
}

impl Collider {
    pub const KIND: Kind = Kind::Union(SOLIDS);

    /// `before` is the collider being changed, whose height samples are kept unless new ones are given.
    /// `mesh` likewise stands in for triangles.
    pub fn read(mut json: Json, mesh: Option<Mesh>, before: Option<&Collider>, now: f64) -> Result<Collider, Error> {
        let report = Report::new(Strictness::Written);
        let at = report.at(SOLIDS.name);
        validate(Collider::KIND, &mut json, &at);
        report.require_room_to_compile(&json, 0)?;
        let compiler = Compiler::default();
        let node = compiler.root(&json);
        let Form(solid, mut pose) = Form::compile_variant(&node);
        let surface = Surface::compile(&node);
        let mut solid = match (solid, mesh.filter(|_| json.find("triangles").is_none())) {
            (Some(solid), _) => solid,
            (None, Some(mesh)) => Solid::Mesh(mesh),
            (None, None) => {
                require_triangles(&mut json, &at);
                report.check()?;
                Solid::Mesh(Mesh(Rc::new(Bvh::new(json.get("triangles").as_numbers())?)))
            }
        };
        if let Solid::Heights(heights) = &mut solid {
            if let (None, Some(Solid::Heights(old))) = (json.find("heights"), before.map(|before| &before.solid)) {
                heights.keep_samples_of(old);
            }
            heights.check_count(&json, &at);
            report.check()?;
        }
        pose.position += surface.position;
        Ok(Collider { surface, solid, pose, timed_pose: pose, track: Track::default(), added: now, is_listed: false })
    }

    /// Holds it at any moment that a step may ask for.
    #[inline(never)]
    pub fn region(&self) -> Region {
        self.track.widen(&self.solid, self.solid.region(&self.pose, false))
    }
}
