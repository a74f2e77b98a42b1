//! What makes a particle open a run on another emitter. `emitter/sub_emitters.rs` does the opening.

use crate::random::SampleKey;
use crate::schema::{Kind, Range, Table, choices, key, table};

choices! {
    pub enum Trigger { Death = "death", Birth = "birth", Step = "frame", Collision = "collision" }
}

table! {
    /// Starts a run of another emitter at a particle.
    pub struct Link = Table::typed("EmitSubParticleSystem");
    keys {
        /// The other emitter's name.
        pub target: usize = key("subParticleSystem").of(Kind::Link).default_derived().expected(),
        /// When a run starts; `'frame'` is on every step.
        pub trigger: Trigger = key("mode").default_word("frame").numbered(),
        /// The chance that it does.
        pub probability: f64 = key("emitProbability").default(1.0).advised(Range::UNIT),
        /// The run's Z axis is the particle's velocity, length included. That is always so for trails.
        pub velocity_basis: bool = key("useVelocityAsBasis"),
        /// Children of a target listed before its parent show their start values for one step.
        pub late_births: bool = key("lateBirths"),
    }
    derived(node) {
        pub chance: SampleKey = node.sample_key(),
        pub leads_back: bool = false,
    }
}
