//! The Rust API: stores, stepping, snapshots and a user's own behaviour.

mod support;

use emberwake::columns::*;
use emberwake::{Behavior, Effect, Error, ParticleStore, Particles, PlayOptions, World, WorldOptions};
use support::born;

const STEP: f64 = 1.0 / 60.0;

/// Counts each particle's steps in a column of its own, and shows the count as its tile.
struct CountSteps;

impl Behavior for CountSteps {
    fn step(&mut self, particles: &mut Particles, _: f64) {
        for (steps, tile) in particles.declared("steps").unwrap().iter().zip(particles.column(UV_TILE)) {
            steps.set(steps.get() + 1.0);
            tile.set(steps.get());
        }
    }
}

everywhere! {
    fn life_is_counted_in_f64() {
        for (life, expected) in [(0.5, 31), (1.0, 60)] {
            let (mut world, _) = born(&format!(r#""startLife": {life}"#), 5);
            let steps = std::iter::from_fn(|| (world.count() > 0).then(|| world.update(STEP).unwrap())).count();
            assert_eq!(steps, expected);
        }
    }

    fn a_mesh_collider_keeps_its_triangles_when_it_is_moved() {
        let keys = r#""shape": { "type": "grid" }, "startSpeed": 600, "behaviors": [{ "type": "ApplyCollision" }]"#;
        let (mut world, id) = born(keys, 9);
        let wall = r#"{ "type": "mesh", "triangles": [-9, -9, 0, 9, -9, 0, 0, 9, 0] }"#;
        let wall = world.put_collider(None, wall).unwrap();
        world.teleport_collider(wall, r#"{ "type": "mesh", "position": [0, 0, 3], "bounce": 0 }"#).unwrap();
        world.update(STEP).unwrap();
        let positions = world.store(id, 0).unwrap().column(POSITION);
        assert!(positions.len() == 9 && positions.iter().all(|[_, _, z]| (2.999..3.0).contains(z)), "{positions:?}");
    }

    fn the_last_live_row_fills_each_gap() {
        let (mut world, id) = born(r#""startLife": 9"#, 70);
        for row in [1, 4, 66, 69] {
            world.store(id, 0).unwrap().column_mut(SCALARS)[row][1] = 0.0;
        }
        world.update(STEP).unwrap();
        let ids = world.store(id, 0).unwrap().column(ID);
        assert_eq!((ids.len(), &ids[..6], ids[65]), (66, [0, 68, 2, 3, 67, 5].as_slice(), 65));
    }

    fn growth_keeps_the_contents_and_says_when_it_moved() {
        let (mut world, id) = born(r#""startSpeed": [1, 2]"#, 9);
        let store = world.store(id, 0).unwrap();
        let velocities = store.column(VELOCITY).to_vec();
        assert_eq!((store.ensure_capacity(9), store.ensure_capacity(5000)), (Ok(false), Ok(true)));
        assert_eq!((store.keep_previous_velocity(), store.keep_previous_velocity()), (Ok(true), Ok(false)));
        assert_eq!(store.column(VELOCITY), velocities);
        assert_eq!(ParticleStore::new(usize::MAX).err(), Some(Error::Capacity(usize::MAX)));
    }

    fn a_parameter_and_the_particles_outlast_a_change_of_effect() {
        let keys = r#""parameters": { "power": { "default": 1, "max": 4 } }"#;
        let (mut world, id) = born(keys, 3);
        world.set_parameter(id, "power", &[9.0]).unwrap();
        assert!(world.set_parameter(id, "pwr", &[1.0]).unwrap_err().to_string().contains("use one of power"));
        assert!(world.set_parameter(id, "power", &[1.0, 2.0]).is_err());
        assert!(world.set_parameter(id, "power", &[f64::NAN]).is_err());
        let sizing = r#"{ "type": "SizeOverLife", "size": { "type": "Parameter", "name": "power" } }"#;
        let next = Effect::new(&format!(r#"{{ {keys}, "emissionOverTime": 0, "behaviors": [{sizing}] }}"#)).unwrap();
        world.set_effect(id, &next).unwrap();
        assert_eq!(world.store(id, 0).unwrap().column(SIZE), [[4.0; 3]; 3]);
    }

    fn a_restored_world_takes_the_same_steps_again() {
        let effect = Effect::new(r#"{ "emissionOverTime": 500, "startLife": [0.1, 0.4], "behaviors": [{ "type": "Noise" }] }"#).unwrap();
        let mut world = World::new(WorldOptions { seed: 0, ..WorldOptions::default() }).unwrap();
        let id = world.play(&effect, PlayOptions::default()).unwrap();
        let go_on = |world: &mut World| {
            (0..30).for_each(|_| world.update(STEP).unwrap());
            world.store(id, 0).unwrap().column(POSITION).to_vec()
        };
        let earlier = go_on(&mut world);
        let snapshot = world.snapshot().unwrap();
        let later = go_on(&mut world);
        world.dispose(id);
        world.restore(&snapshot).unwrap();
        assert_eq!(go_on(&mut world), later);
        assert_ne!(earlier, later);
    }

    fn a_behaviour_runs_once_per_step_on_columns_that_move_with_their_rows() {
        let keys = r#"{ "emissionOverTime": 300, "startLife": [0.1, 0.5],
            "behaviors": [{ "type": "Script", "name": "count", "columns": { "steps": 1 } }] }"#;
        let mut world = World::new(WorldOptions { seed: 0, ..WorldOptions::default() }).unwrap();
        world.add_behavior("count", CountSteps);
        let id = world.play(&Effect::new(keys).unwrap(), PlayOptions::default()).unwrap();
        (0..20).for_each(|_| world.update(3.0 * STEP).unwrap());
        let store = world.store(id, 0).unwrap();
        assert!(store.count() > 50);
        for ([age, ..], tile) in store.column(SCALARS).iter().zip(store.column(UV_TILE)) {
            assert_eq!((age / STEP).round(), f64::from(*tile));
        }
    }

    fn bad_input_names_the_field_the_value_and_the_remedy() {
        let message = |description: &str| Effect::new(description).err().unwrap().to_string();
        assert_eq!(message(r#"{ "startLife": -1 }"#), "startLife is -1; use a number from 0 to 1e16");
        assert_eq!(message(r#"{ "shape": { "type": "cone", "radious": 1 } }"#), r#"shape.radious is not a known key; did you mean "radius"?"#);
        let (mut world, _) = born(r#""startLife": 1"#, 3);
        assert!(world.update(f64::NAN).unwrap_err().to_string().starts_with("seconds is NaN"));
        assert_eq!((world.update(STEP), world.count()), (Ok(()), 3));
    }
}
