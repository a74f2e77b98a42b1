//! Where particles are born and which way they head, in emitter space. Shapes face +Z.

mod cuboid;
mod flat;
mod form;
mod round;
mod surface;
mod sweep;

use cuboid::Cuboid;
use flat::{Edge, Grid, Rectangle};
use form::Form;
pub use form::{Facing, Launch, Placing};
use round::{Circle, Cone, Donut, Hemisphere, Point, Sphere};
use surface::Surface;
use sweep::Sweep;
pub use sweep::SweepState;

use crate::generator::PlayValue;
use crate::schema::{Kind, Node, Setting, variants};

pub struct Shape {
    form: Box<dyn Form>,
    /// Kept here, so that a step need not ask the form.
    has_phase: bool,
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
    }
}

impl Shape {
    fn new(form: impl Form + 'static) -> Shape {
        Shape { has_phase: form.sweep().is_some_and(Sweep::has_phase), form: Box::new(form) }
    }

    pub fn launch(&self, births: &Placing) -> Launch {
        self.form.launch(births)
    }

    pub fn facing(&self) -> Option<Facing> {
        self.form.facing()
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
        Shape::compile_variant(node)
    }
}
