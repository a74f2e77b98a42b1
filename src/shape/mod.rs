//! Where particles are born and which way they head, in emitter space. Shapes face +Z.

mod cuboid;
mod curve;
mod fill;
mod flat;
mod form;
mod image;
mod lottery;
mod mesh;
mod picture;
mod posed;
mod round;
mod surface;
mod sweep;
mod transform;

use cuboid::Cuboid;
use curve::Curve;
use flat::{Edge, Grid, Rectangle};
use form::Form;
pub use form::{Facing, Launch, Placing};
use image::Image;
use mesh::Origin;
pub use mesh::{MeshShape, Model};
pub use posed::{Draw, PosedMesh, Spot};
use round::{Circle, Cone, Donut, Hemisphere, Point, Sphere};
use surface::Surface;
use sweep::Sweep;
pub use sweep::SweepState;
use transform::Transform;

use crate::generator::PlayValue;
use crate::random::ParticleSeeds;
use crate::schema::{Kind, Node, Setting, variants};
use crate::simd::F4;

pub struct Shape {
    form: Box<dyn Form>,
    /// Kept here, so that a step need not ask the form.
    has_phase: bool,
    transform: Option<Box<Transform>>,
    /// Its births are on the mesh that a play is given, in place of where the form has them.
    pub mesh: Option<MeshShape>,
}

variants! {
    const SHAPES = "shape" for Shape {
        Point => Shape::new,
        Sphere => Shape::new,
        Hemisphere => Shape::new,
        Circle => Shape::new,
        Cone => Shape::new,
        Donut => Shape::new,
        Rectangle => Shape::new,
        Edge => Shape::new,
        Grid => Shape::new,
        Cuboid => Shape::new,
        Surface => Shape::new,
        MeshShape => |mesh| Shape { mesh: Some(mesh), ..Shape::new(Origin) },
        Image => Shape::new,
        Curve => Shape::new,
    }
}

impl Shape {
    fn new(form: impl Form + 'static) -> Shape {
        Shape::of(Box::new(form))
    }

    #[inline(never)]
    fn of(form: Box<dyn Form>) -> Shape {
        Shape { has_phase: form.sweep().is_some_and(Sweep::has_phase), form, transform: None, mesh: None }
    }

    pub fn launch(&self, births: &Placing) -> Launch {
        let mut launch = self.form.launch(births);
        if let Some(transform) = &self.transform {
            transform.apply(&mut launch, births.parameters);
        }
        launch
    }

    pub fn colors(&self, seeds: ParticleSeeds) -> Option<[F4; 4]> {
        self.form.colors(seeds)
    }

    pub fn facing(&self) -> Option<Facing> {
        // A position says nothing of a direction once the shape has left the origin.
        self.form.facing().map(|facing| if self.transform.is_some() { Facing::Velocity } else { facing })
    }

    /// The share of the arc that a phase stands for.
    pub fn swept(&self, phase: f64) -> f32 {
        self.form.sweep().map_or(0.0, |sweep| sweep.fraction(&SweepState { phase, burst: None, first: 0 }, 0, 0.0))
    }

    /// Laps per second, if births follow a phase round the shape.
    #[inline(always)]
    pub fn sweep_speed(&self) -> Option<&PlayValue> {
        if self.has_phase { self.form.sweep().map(|sweep| &sweep.speed) } else { None }
    }
}

impl Setting for Shape {
    const KIND: Kind = Kind::Union(SHAPES);

    fn compile(node: &Node) -> Shape {
        Shape { transform: Transform::given(node), ..Shape::compile_variant(node) }
    }
}
