//! What makes a particle open a run on another emitter. `emitter/sub_emitters.rs` does the opening.

use crate::json::Json;
use crate::random::SampleKey;
use crate::schema::{Cursor, Kind, Node, Range, Setting, Table, choices, key, table};
use crate::store::Basis;

choices! {
    pub enum Trigger { Death = "death", Birth = "birth", Step = "frame", Collision = "collision", Arrival = "arrival" }
}

/// A set of the things that a particle can inherit.
#[derive(Clone, Copy)]
pub struct Traits(pub u8);

impl Traits {
    /// In the order of their bits.
    const WORDS: &[&str] = &["color", "size", "rotation", "velocity", "lifetime"];
    pub const COLOR: Traits = Traits(1);
    pub const SIZE: Traits = Traits(1 << 1);
    pub const ROTATION: Traits = Traits(1 << 2);
    pub const VELOCITY: Traits = Traits(1 << 3);
    pub const LIFETIME: Traits = Traits(1 << 4);
    pub const LOOK: Traits = Traits(Traits::COLOR.0 | Traits::SIZE.0);

    /// Whether it has any of `these`.
    pub fn has(self, these: Traits) -> bool {
        self.0 & these.0 != 0
    }
}

impl Setting for Traits {
    const KIND: Kind = Kind::List(&Kind::Choice(Traits::WORDS));

    fn compile(node: &Node) -> Traits {
        Traits(node.json.items().iter().fold(0, |bits, word| bits | 1 << node.named("", word).choice(Traits::WORDS)))
    }
}

fn check_ending(link: &mut Json, at: &Cursor) {
    let stays_behind = [Trigger::Death.word(), Trigger::Collision.word()].contains(&link.text_at("mode"));
    if stays_behind && link.get("endWithParent").as_flag() == Some(true) {
        at.key("endWithParent").warn("has no effect unless mode is \"birth\" or \"frame\"");
    }
}

table! {
    /// Starts a run of another emitter at a particle.
    pub struct Link = Table::typed("EmitSubParticleSystem").rule(check_ending);
    keys {
        /// The other emitter's name.
        pub target: usize = key("subParticleSystem").of(Kind::Link).default_derived().expected(),
        /// When a run starts; `'frame'` is on every step.
        pub trigger: Trigger = key("mode").default_word("frame").numbered(),
        /// The chance that it does.
        pub probability: f64 = key("emitProbability").default(1.0).advised(Range::UNIT),
        /// The run's Z axis is the particle's velocity, length included. That is always so for trails.
        _velocity_basis: bool = key("useVelocityAsBasis"),
        /// In place of that, the run's -Z axis points along the velocity, and nothing is stretched.
        _looks_along: bool = key("lookAlongVelocity").optional(),
        /// What the run's particles take from the particle, as it is at their birth.
        pub traits: Traits = key("inherit"),
        /// The run ends when the particle dies. Until then it loops, if its emitter is `looping`.
        pub ends_with_parent: bool = key("endWithParent"),
        /// Children of a target listed before its parent show their start values for one step.
        pub late_births: bool = key("lateBirths"),
    }
    derived(node) {
        pub basis: Basis = if _looks_along { Basis::Looking } else if _velocity_basis { Basis::Velocity } else { Basis::Own },
        pub chance: SampleKey = node.sample_key(),
        pub leads_back: bool = false,
    }
}
