//! A fountain, run natively, whose drops end where they land: `cargo run --example fountain`.
//!
//! The description lists a `Script` by name, and the world is given a [`Behavior`] of that name.

use emberwake::{Behavior, Effect, Error, Particles, PlayOptions, World, WorldOptions, columns};

const FOUNTAIN: &str = r#"{
    "shape": { "type": "cone", "radius": 0.1, "angle": 0.3 },
    "rotation": [-1.5708, 0, 0],
    "worldSpace": true,
    "emissionOverTime": 1000,
    "startLife": 60,
    "startSpeed": [4, 6],
    "behaviors": [
        { "type": "ApplyForce", "direction": [0, -1, 0], "magnitude": 9.8 },
        { "type": "Script", "name": "pool" }
    ]
}"#;

/// Ends the life of each particle that has fallen below the water.
struct Pool {
    level: f32,
}

impl Behavior for Pool {
    fn step(&mut self, particles: &mut Particles, _dt: f64) {
        for (position, scalars) in particles.column(columns::POSITION).iter().zip(particles.column(columns::SCALARS)) {
            if position.get()[1] < self.level {
                let [age, _life, speed_modifier] = scalars.get();
                scalars.set([age, age, speed_modifier]);
            }
        }
    }
}

fn main() -> Result<(), Error> {
    let mut world = World::new(WorldOptions { seed: 1, ..WorldOptions::default() })?;
    world.add_behavior("pool", Pool { level: -0.1 });
    let fountain = world.play(&Effect::new(FOUNTAIN)?, PlayOptions::default())?;

    for second in 1..=3 {
        for _ in 0..60 {
            world.update(1.0 / 60.0)?;
        }
        let positions = world.store(fountain, 0)?.column(columns::POSITION);
        let top = positions.iter().map(|[_, y, _]| *y).fold(0.0, f32::max);
        println!("{second} s: {} drops, the highest at {top:.2}", positions.len());
    }
    Ok(())
}
