//! Each behaviour's SIMD kernel against a scalar statement of its formula.

mod support;

use glam::{Quat, Vec3, Vec4};
use support::{DT, Particle, check_kernel};

const CURVE: &str = r#"{ "type": "PiecewiseBezier", "functions": [
    { "start": 0.1, "function": { "p0": 1, "p1": 3, "p2": 0.5, "p3": 2 } },
    { "start": 0.6, "function": { "p0": 4, "p1": 1, "p2": 2, "p3": 0.25 } }] }"#;
const ONE_PIECE: &str =
    r#"{ "type": "PiecewiseBezier", "functions": [{ "function": { "p0": 1, "p1": 0.9, "p2": 0.5, "p3": 0 } }] }"#;
const GRADIENT: &str = r#"{ "type": "Gradient",
    "color": [[[1, 1, 1], 0.2], [[1, 0.5, 0], 0.4], [[0.2, 0, 0], 0.9]], "alpha": [[0, 0], [1, 0.3], [0, 1]] }"#;

fn bezier([p0, p1, p2, p3]: [f32; 4], k: f32) -> f32 {
    let j = 1.0 - k;
    j * j * j * p0 + 3.0 * j * j * k * p1 + 3.0 * j * k * k * p2 + k * k * k * p3
}

fn curve(x: f32) -> f32 {
    match x {
        ..0.1 => 0.0,
        ..=0.6 => bezier([1.0, 3.0, 0.5, 2.0], (x - 0.1) / 0.5),
        _ => bezier([4.0, 1.0, 2.0, 0.25], (x - 0.6) / 0.4),
    }
}

fn gradient(x: f32) -> Vec4 {
    let (white, orange, ember) = (Vec3::ONE, Vec3::new(1.0, 0.5, 0.0), Vec3::new(0.2, 0.0, 0.0));
    let color = if x < 0.4 {
        white.lerp(orange, (x - 0.2).max(0.0) / 0.2)
    } else {
        orange.lerp(ember, (x.min(0.9) - 0.4) / 0.5)
    };
    color.extend(if x < 0.3 { x / 0.3 } else { (1.0 - x) / 0.7 })
}

fn by_speed(particle: &Particle) -> f32 {
    ((particle.velocity.length() - 1.0) / 2.0).clamp(0.0, 1.0)
}

fn with(kind: &str, key: &str, generator: &str) -> String {
    let range = if kind.ends_with("BySpeed") { r#", "speedRange": [1, 3]"# } else { "" };
    format!(r#"{{ "type": "{kind}", "{key}": {generator}{range} }}"#)
}

everywhere! {
    fn with_no_behaviour_a_particle_only_moves() {
        check_kernel("", |_| {});
    }

    fn apply_force_accelerates_along_its_direction() {
        check_kernel(r#"{ "type": "ApplyForce", "direction": [1, -2, 3], "magnitude": 4 }"#, |p| {
            p.velocity += Vec3::new(1.0, -2.0, 3.0) * 4.0 * DT;
        });
    }

    fn force_over_life_reads_each_axis_at_the_age() {
        check_kernel(&format!(r#"{{ "type": "ForceOverLife", "x": 2, "y": {CURVE}, "z": -1 }}"#), |p| {
            p.velocity += Vec3::new(2.0, curve(p.t), -1.0) * DT;
        });
    }

    fn gravity_falls_with_the_square_of_the_distance() {
        check_kernel(r#"{ "type": "GravityForce", "center": [5, 1, 0], "magnitude": 30 }"#, |p| {
            let toward = Vec3::new(5.0, 1.0, 0.0) - p.position;
            p.velocity += toward * 30.0 * DT / toward.length().powi(3);
        });
    }

    fn speed_over_life_scales_the_move_and_not_the_velocity() {
        check_kernel(&with("SpeedOverLife", "speed", CURVE), |p| p.speed_modifier = curve(p.t));
    }

    fn limit_speed_brakes_only_above_the_limit() {
        check_kernel(&format!(r#"{{ "type": "LimitSpeedOverLife", "speed": {CURVE}, "dampen": 0.7 }}"#), |p| {
            let (speed, limit) = (p.velocity.length(), curve(p.t));
            if speed > limit {
                p.velocity *= 1.0 - 20.0 * DT * 0.7 * (speed - limit) / speed;
            }
        });
    }

    fn drag_decays_the_velocity_at_its_rate() {
        check_kernel(r#"{ "type": "Drag" }"#, |p| p.velocity *= (-DT).exp());
        check_kernel(&with("Drag", "rate", CURVE), |p| p.velocity *= (-curve(p.t) * DT).exp());
        check_kernel(&with("Drag", "rate", "200"), |p| p.velocity *= (-200.0 * DT).exp());
        check_kernel(&with("Drag", "rate", "1e16"), |p| p.velocity = Vec3::ZERO);
    }

    fn orbit_turns_the_position_about_the_axis() {
        check_kernel(&format!(r#"{{ "type": "OrbitOverLife", "orbitSpeed": {CURVE}, "axis": [0.6, 0, 0.8] }}"#), |p| {
            p.position = Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), curve(p.t) * DT) * p.position;
        });
    }

    fn velocity_over_life_displaces_then_turns_then_pushes() {
        let behavior = format!(r#"{{ "type": "VelocityOverLife", "linearY": {CURVE}, "orbitalX": 2, "orbitalZ": -3, "radial": 5 }}"#);
        check_kernel(&behavior, |p| {
            p.position.y += curve(p.t) * DT;
            p.position = Quat::from_rotation_z(-3.0 * DT) * Quat::from_rotation_x(2.0 * DT) * p.position;
            p.position += p.position.normalize() * 5.0 * DT;
        });
    }

    fn colour_is_the_start_colour_times_the_gradient() {
        check_kernel(&with("ColorOverLife", "color", GRADIENT), |p| p.color = p.start_color * gradient(p.t));
        check_kernel(&with("ColorBySpeed", "color", GRADIENT), |p| p.color = p.start_color * gradient(by_speed(p)));
        check_kernel(&with("ColorOverLife", "color", "[0.5, 2, 1, 0.25]"), |p| p.color = p.start_color * Vec4::new(0.5, 2.0, 1.0, 0.25));
    }

    fn size_is_the_start_size_times_the_curve() {
        check_kernel(&with("SizeOverLife", "size", CURVE), |p| p.size = p.start_size * curve(p.t));
        check_kernel(&with("SizeOverLife", "size", ONE_PIECE), |p| p.size = p.start_size * bezier([1.0, 0.9, 0.5, 0.0], p.t));
        check_kernel(&with("SizeBySpeed", "size", CURVE), |p| p.size = p.start_size * curve(by_speed(p)));
        check_kernel(&with("SizeOverLife", "size", &format!("[2, {CURVE}, 0.5]")), |p| p.size = p.start_size * Vec3::new(2.0, curve(p.t), 0.5));
    }

    fn rotation_gains_the_angular_velocity() {
        check_kernel(&with("RotationOverLife", "angularVelocity", CURVE), |p| p.rotation += curve(p.t) * DT);
        check_kernel(&with("RotationBySpeed", "angularVelocity", CURVE), |p| p.rotation += curve(by_speed(p)) * DT);
    }

    fn frame_over_life_replaces_the_tile() {
        check_kernel(&with("FrameOverLife", "frame", CURVE), |p| p.tile = curve(p.t));
    }
}
