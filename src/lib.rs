//! Emberwake's core: particles in flat columns, stepped by SIMD kernels.
//!
//! It is the engine of the `emberwake` npm package, and also runs natively:
//!
//! ```
//! use emberwake::{Effect, PlayOptions, World, WorldOptions, columns};
//!
//! let effect = Effect::new(r#"{ "emissionOverTime": 600, "startLife": [1, 2] }"#)?;
//! let mut world = World::new(WorldOptions::default())?;
//! let fountain = world.play(&effect, PlayOptions::default())?;
//! world.update(0.1)?;
//! assert_eq!(world.store(fountain, 0)?.column(columns::POSITION).len(), 50);
//! # Ok::<(), emberwake::Error>(())
//! ```

// The frame pass and several hooks have the wasm boundary as their only caller, and are linted in that build.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod behavior;
mod collision;
mod effect;
mod emitter;
mod error;
mod frame;
#[cfg(feature = "generate")]
mod generate;
mod generator;
mod import;
mod json;
mod leg;
mod limits;
mod memory;
mod noise;
mod placement;
mod platform;
mod random;
mod schema;
mod shape;
mod simd;
mod store;
mod world;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use effect::Effect;
pub use emitter::Overrides;
pub use error::Error;
#[cfg(feature = "generate")]
pub use generate::generated;
pub use store::{Column, ParticleStore, Particles, Row, columns};
pub use world::{Behavior, InstanceId, PlayOptions, SceneryId, Snapshot, World, WorldOptions};

#[cfg(all(test, target_arch = "wasm32"))]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
