//! Sets up one emitter with known rows, takes one step, and hands each row to a plain scalar statement of a formula.
#![allow(dead_code)]

pub mod noise;
pub mod scene;

use emberwake::columns::*;
use emberwake::{Effect, InstanceId, Overrides, ParticleStore, PlayOptions, World, WorldOptions};
use glam::{Vec3, Vec4};

pub const DT: f32 = 1.0 / 60.0;
/// More than a block, and not a whole number of groups.
pub const ROWS: usize = 263;

/// Declares tests that run natively and, under `wasm-pack test`, on the SIMD path in a browser.
#[macro_export]
macro_rules! everywhere {
    ($(fn $name:ident() $body:block)*) => {
        #[cfg(target_arch = "wasm32")]
        wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
        $(
            #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
            #[cfg_attr(not(target_arch = "wasm32"), test)]
            fn $name() $body
        )*
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub position: Vec3,
    pub velocity: Vec3,
    pub size: Vec3,
    pub start_size: Vec3,
    pub color: Vec4,
    pub start_color: Vec4,
    pub rotation: f32,
    pub tile: f32,
    pub speed_modifier: f32,
    /// `age / life`.
    pub t: f32,
}

pub fn particles(store: &ParticleStore) -> Vec<Particle> {
    let particle = |row: usize| {
        let [age, life, speed_modifier] = store.column(SCALARS)[row];
        Particle {
            position: store.column(POSITION)[row].into(),
            velocity: store.column(VELOCITY)[row].into(),
            size: store.column(SIZE)[row].into(),
            start_size: store.column(START_SIZE)[row].into(),
            color: store.column(COLOR)[row].into(),
            start_color: store.column(START_COLOR)[row].into(),
            rotation: store.column(ROTATION)[row],
            tile: store.column(UV_TILE)[row],
            speed_modifier: speed_modifier as f32,
            t: (age / life) as f32,
        }
    };
    (0..store.count()).map(particle).collect()
}

/// An emitter with the given keys that has borne `count` particles and taken no step.
pub fn born(keys: &str, count: usize) -> (World, InstanceId) {
    let effect = Effect::new(&format!(r#"{{ "emissionOverTime": 0, {keys} }}"#)).unwrap();
    let mut world = World::new(WorldOptions { seed: 0, ..WorldOptions::default() }).unwrap();
    let id = world.play(&effect, PlayOptions::default()).unwrap();
    world.emit(id, 0, count as f64, &Overrides::default()).unwrap();
    (world, id)
}

pub fn assert_near(actual: impl AsRef<[f32]>, expected: impl AsRef<[f32]>, what: &str) {
    let (actual, expected) = (actual.as_ref(), expected.as_ref());
    let near = actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 2e-5 * b.abs().max(1.0));
    assert!(near, "{what} is {actual:?}, not {expected:?}");
}

/// Checks one step of `behavior` against `formula`, which changes one particle as the behaviour should.
pub fn check_kernel(behavior: &str, formula: impl Fn(&mut Particle)) {
    let keys = format!(
        r#""shape": {{ "type": "sphere", "radius": 3, "thickness": 0.7 }}, "startSpeed": [0.2, 4], "startLife": [2, 3],
        "startSize": [[1, 2], [2, 3], [3, 4]], "startRotation": [-1, 1], "startColor": [[1, 0.5, 0, 1], [0.2, 1, 1, 0.5]],
        "behaviors": [{behavior}]"#
    );
    let (mut world, id) = born(&keys, ROWS);
    let store = world.store(id, 0).unwrap();
    for (row, [age, life, _]) in store.column_mut(SCALARS).iter_mut().enumerate() {
        *age = *life * 0.98 * row as f64 / ROWS as f64;
    }
    let before = particles(store);
    world.update(f64::from(DT)).unwrap();
    let store = world.store(id, 0).unwrap();
    assert_eq!(store.count(), ROWS);
    for (row, (mut expected, actual)) in before.into_iter().zip(particles(store)).enumerate() {
        assert_eq!(store.column(PREVIOUS_POSITION)[row], expected.position.to_array());
        formula(&mut expected);
        expected.position += expected.velocity * expected.speed_modifier * DT;
        assert_near(actual.position.to_array(), expected.position.to_array(), "position");
        assert_near(actual.velocity.to_array(), expected.velocity.to_array(), "velocity");
        assert_near(actual.size.to_array(), expected.size.to_array(), "size");
        assert_near(actual.color.to_array(), expected.color.to_array(), "colour");
        assert_near([actual.rotation, actual.tile], [expected.rotation, expected.tile], "rotation and tile");
    }
}
