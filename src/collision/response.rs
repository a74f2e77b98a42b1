//! ApplyCollision: which colliders an emitter meets, and what a hit does to a particle.

use super::collider::Surface;
use crate::schema::{Node, Range, Table, key, table};
use crate::store::{Column, MaybeIndex};

table! {
    /// Hits the world's colliders. Its `bounce` and `friction` apply on top of theirs.
    pub struct Response = Table::typed("ApplyCollision");
    keys {
        /// The share of speed into the surface that comes back out.
        bounce: f32 = key("bounce").default(1.0).range(Range::new(0.0, 10.0)),
        /// The share of speed along the surface that a hit takes away.
        friction: f32 = key("friction").default(0.0).range(Range::UNIT).saved_range(Range::new(-9.0, 1.0)),
        /// A hit ends the particle's life.
        kill: bool = key("kill"),
        /// Makes each particle a ball.
        radius: f32 = key("radius").default(0.0).range(Range::NOT_NEGATIVE).unit("units"),
        /// A mask: it meets the colliders that share a bit with it.
        layers: u32 = key("layers").default(Range::MASK.high).range(Range::MASK),
    }
}

/// What hitting one collider does.
#[derive(Clone, Copy)]
pub struct Reaction {
    pub bounce: f32,
    /// The share of speed along the surface that is kept.
    pub glide: f32,
    pub kill: bool,
    pub radius: f32,
}

/// All that an emitter lists. They act in one pass, so that a particle meets the nearest collider first.
pub struct Responses {
    list: Vec<Response>,
    pub largest_radius: f32,
    /// The collider that each particle touched on the previous step.
    pub touching: Column<MaybeIndex>,
}

impl Responses {
    /// `node` is that of the first.
    pub fn new(node: &Node) -> Responses {
        Responses { list: Vec::new(), largest_radius: 0.0, touching: node.column("touching") }
    }

    pub fn add(&mut self, response: Response) {
        self.largest_radius = self.largest_radius.max(response.radius);
        self.list.push(response);
    }

    /// Those that share a layer with the surface each apply on top of it. `None` if there are none.
    pub fn to(&self, surface: &Surface) -> Option<Reaction> {
        let own = Reaction { bounce: surface.bounce, glide: 1.0 - surface.friction, kill: surface.kill, radius: 0.0 };
        let mut reaction = None;
        for response in self.list.iter().filter(|response| response.layers & surface.layers != 0) {
            let reaction = reaction.get_or_insert(own);
            reaction.bounce *= response.bounce;
            reaction.glide *= 1.0 - response.friction;
            reaction.kill |= response.kill;
            reaction.radius = reaction.radius.max(response.radius);
        }
        reaction
    }
}
