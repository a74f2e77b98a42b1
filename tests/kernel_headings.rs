//! ChangeEmitDirection and InheritVelocity against scalar statements of their formulas.

mod support;

use std::f32::consts::TAU;

use glam::{Mat4, Quat, Vec3};
use support::scene::{ARCH, SCATTERED, Scene, arch, askew};
use support::{DT, ROWS, assert_near};

/// Births head away from the origin, so a position tells what the velocity was before any behaviour.
const OUTWARD: &str = r#""shape": { "type": "sphere", "thickness": 0 }, "startSpeed": 2"#;
const EMITTER_VELOCITY: Vec3 = Vec3::new(6.0, -3.0, 1.5);

/// The side is random, so it is read from each row; the rest of the row must follow from it.
fn check_tilt(keys: &str, heading_at: impl Fn(Vec3) -> Vec3) {
    const ANGLE: f32 = 0.7;
    let behavior = format!(r#"{{ "type": "ChangeEmitDirection", "angle": {ANGLE} }}"#);
    let mut scene = Scene::idle(&format!(r#"{keys}, "behaviors": [{behavior}]"#), Mat4::IDENTITY);
    let mut quarters = [0; 4];
    for particle in scene.emit(ROWS) {
        let heading = heading_at(particle.position);
        let hinge = heading.cross(particle.velocity).normalize();
        let expected = Quat::from_axis_angle(hinge, ANGLE) * heading * 2.0;
        assert_near(particle.velocity.to_array(), expected.to_array(), "velocity");
        let across = Vec3::Z.cross(heading).normalize_or(Vec3::X);
        let side = hinge.dot(heading.cross(across)).atan2(hinge.dot(across));
        quarters[((side / TAU + 1.0) * 4.0) as usize % 4] += 1;
    }
    // About 66 each, give or take 7.
    assert!(quarters.iter().all(|count| (30..102).contains(count)), "the sides are uneven: {quarters:?}");
    scene.check_step(0, |_, _| {});
}

/// A play in steady motion, which has been given its place for the next step.
fn moving(keys: &str, world_space: bool, behavior: &str, axes: Mat4) -> (Scene, Mat4) {
    let mut scene = Scene::idle(&format!(r#"{keys}, "worldSpace": {world_space}, "behaviors": [{behavior}]"#), axes);
    let place = |step: u8| Mat4::from_translation(EMITTER_VELOCITY * DT * f32::from(step)) * axes;
    for step in 1..=3 {
        scene.step();
        scene.world.set_matrix(scene.id, &place(step).to_cols_array()).unwrap();
    }
    (scene, place(3))
}

everywhere! {
    fn change_emit_direction_tilts_each_birth_by_the_angle_to_a_random_side() {
        check_tilt(OUTWARD, Vec3::normalize);
    }

    fn change_emit_direction_tilts_births_along_z_too() {
        check_tilt(r#""shape": { "type": "grid" }, "startSpeed": 2"#, |_| Vec3::Z);
    }

    fn initial_inheritance_adds_the_emitters_velocity_at_birth_only() {
        let behavior = r#"{ "type": "InheritVelocity", "mode": "initial", "multiplier": 0.5 }"#;
        for (world_space, axes) in [(true, Mat4::IDENTITY), (false, askew())] {
            let (mut scene, matrix) = moving(OUTWARD, world_space, behavior, axes);
            let origin = if world_space { matrix.w_axis.truncate() } else { Vec3::ZERO };
            let inherited = axes.inverse().transform_vector3(EMITTER_VELOCITY) * 0.5;
            for particle in scene.emit(ROWS) {
                let expected = (particle.position - origin) * 2.0 + inherited;
                assert_near(particle.velocity.to_array(), expected.to_array(), "velocity");
            }
            scene.check_step(0, |_, _| {});
        }
    }

    fn current_inheritance_moves_particles_by_a_share_of_the_emitters_move() {
        let behavior = format!(r#"{{ "type": "InheritVelocity", "mode": "current", "multiplier": {ARCH} }}"#);
        for (world_space, to_columns) in [(true, Mat4::IDENTITY), (false, askew().inverse())] {
            let (mut scene, _) = moving(SCATTERED, world_space, &behavior, askew());
            assert!(scene.emit(ROWS).iter().all(|particle| particle.velocity.length() < 4.001));
            scene.spread_ages(0);
            scene.check_step(0, |_, particle| {
                particle.position += to_columns.transform_vector3(EMITTER_VELOCITY) * arch(particle.t) * DT;
            });
        }
    }
}
