//! One seeded play whose steps are checked row by row, for kernels that depend on their surroundings.

use emberwake::columns::*;
use emberwake::{Effect, InstanceId, Overrides, ParticleStore, PlayOptions, World, WorldOptions};
use glam::{Mat4, Quat, Vec3};

use super::{DT, Particle, ROWS, assert_near, particles};

pub const SEED: u64 = 7;
/// Emitter keys for births at all distances and speeds.
pub const SCATTERED: &str = r#""shape": { "type": "sphere", "radius": 3, "thickness": 0.7 }, "startSpeed": [0.2, 4]"#;
/// A curve with no jump, which [`arch`] states.
pub const ARCH: &str =
    r#"{ "type": "PiecewiseBezier", "functions": [{ "function": { "p0": 0.5, "p1": 3.5, "p2": 3.5, "p3": 0.5 } }] }"#;

pub fn arch(x: f32) -> f32 {
    0.5 + 9.0 * x * (1.0 - x)
}

/// Moved, turned, and scaled differently on each axis.
pub fn askew() -> Mat4 {
    let rotation = Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 1.0);
    Mat4::from_scale_rotation_translation(Vec3::new(2.0, 1.0, 0.5), rotation, Vec3::new(1.0, -1.0, 0.5))
}

pub struct Scene {
    pub world: World,
    pub id: InstanceId,
}

impl Scene {
    pub fn play(description: &str, matrix: Mat4) -> Scene {
        let mut world = World::new(WorldOptions::default()).unwrap();
        let options = PlayOptions { seed: Some(SEED), matrix: matrix.to_cols_array(), auto_dispose: false };
        let id = world.play(&Effect::new(description).unwrap(), options).unwrap();
        Scene { world, id }
    }

    /// One emitter with the given keys, which bears nothing by itself and whose particles outlive any test.
    pub fn idle(keys: &str, matrix: Mat4) -> Scene {
        Scene::play(&format!(r#"{{ "emissionOverTime": 0, "startLife": 100, {keys} }}"#), matrix)
    }

    pub fn store(&mut self, emitter: usize) -> &mut ParticleStore {
        self.world.store(self.id, emitter).unwrap()
    }

    /// Bears `count` particles on the first emitter, and returns all of its particles.
    pub fn emit(&mut self, count: usize) -> Vec<Particle> {
        self.world.emit(self.id, 0, count as f64, &Overrides::default()).unwrap();
        particles(self.store(0))
    }

    /// Gives each row another age, so that curves are read all along.
    pub fn spread_ages(&mut self, emitter: usize) {
        let scalars = self.store(emitter).column_mut(SCALARS);
        let rows = scalars.len() as f64;
        for (row, [age, life, _]) in scalars.iter_mut().enumerate() {
            *age = *life * 0.98 * row as f64 / rows;
        }
    }

    pub fn step(&mut self) {
        self.world.update(f64::from(DT)).unwrap();
    }

    /// Takes a step, and checks each row's motion against `formula`, which is given the row's number.
    pub fn check_step(&mut self, emitter: usize, mut formula: impl FnMut(usize, &mut Particle)) {
        let before = particles(self.store(emitter));
        assert!(before.len() >= ROWS && !before.len().is_multiple_of(4), "there are {} rows", before.len());
        self.step();
        let store = self.store(emitter);
        assert_eq!(store.count(), before.len());
        for (row, (mut expected, actual)) in before.into_iter().zip(particles(store)).enumerate() {
            assert_eq!(store.column(PREVIOUS_POSITION)[row], expected.position.to_array());
            formula(row, &mut expected);
            expected.position += expected.velocity * DT;
            assert_near(actual.velocity.to_array(), expected.velocity.to_array(), &format!("velocity {row}"));
            assert_near(actual.position.to_array(), expected.position.to_array(), &format!("position {row}"));
        }
    }
}
