//! Each shape's lanes against a scalar statement of how position and velocity relate.

mod support;

use glam::{Vec3, Vec3Swizzles};
use support::{ROWS, assert_near, born, particles};

/// `heading` gives the velocity at a start speed of 1 for a birthplace, and checks the birthplace on the way.
fn check_shape(shape: &str, heading: impl Fn(Vec3) -> Vec3) {
    let (mut world, id) = born(&format!(r#""shape": {shape}, "startSpeed": 2"#), ROWS);
    for particle in particles(world.store(id, 0).unwrap()) {
        assert_near(particle.velocity.to_array(), (heading(particle.position) * 2.0).to_array(), "velocity");
    }
}

fn within(value: f32, low: f32, high: f32) {
    assert!(value >= low - 1e-4 && value <= high + 1e-4, "{value} is not within {low} and {high}");
}

everywhere! {
    fn a_point_bears_at_the_origin_within_its_speed() {
        let (mut world, id) = born(r#""shape": { "type": "point" }, "startSpeed": 2"#, 4000);
        let all = particles(world.store(id, 0).unwrap());
        assert!(all.iter().all(|particle| particle.position == Vec3::ZERO && particle.velocity.length() <= 2.0001));
        within(all.iter().map(|particle| particle.velocity.length() / 4000.0).sum(), 1.47, 1.53);
    }

    fn spheres_bear_in_their_shell_and_head_outward() {
        for (kind, lowest) in [("sphere", -3.0), ("hemisphere", 0.0)] {
            check_shape(&format!(r#"{{ "type": "{kind}", "radius": 3, "thickness": 0.5, "arc": 1.5 }}"#), |position| {
                within(position.length(), 1.5, 3.0);
                within(position.z, lowest, 3.0);
                within(position.y.atan2(position.x), 0.0, 1.5);
                position.normalize()
            });
        }
    }

    fn a_circle_bears_in_its_ring_and_heads_outward() {
        check_shape(r#"{ "type": "circle", "radius": 2, "thickness": 0.25 }"#, |position| {
            within(position.length(), 1.5, 2.0);
            position.xy().normalize().extend(0.0)
        });
    }

    fn a_cone_leans_further_toward_its_rim() {
        check_shape(r#"{ "type": "cone", "radius": 2, "angle": 0.6 }"#, |position| {
            let lean = 0.6 * position.length() / 2.0;
            position / 2.0 * lean.sin() + Vec3::Z * lean.cos()
        });
    }

    fn a_donut_heads_away_from_its_ring() {
        check_shape(r#"{ "type": "donut", "radius": 2, "donutRadius": 0.5, "thickness": 0.2 }"#, |position| {
            let offset = position - (position.xy().normalize() * 2.0).extend(0.0);
            within(offset.length(), 0.4, 0.5);
            offset.normalize()
        });
    }

    fn a_rectangle_bears_near_its_outline() {
        check_shape(r#"{ "type": "rectangle", "width": 4, "height": 2, "thickness": 0.25 }"#, |position| {
            within((position.x.abs() / 2.0).max(position.y.abs()), 0.75, 1.0);
            position.normalize()
        });
    }

    fn a_grid_bears_on_its_cells() {
        check_shape(r#"{ "type": "grid", "width": 4, "height": 6, "column": 4, "row": 2 }"#, |position| {
            assert!([-2.0, -1.0, 0.0, 1.0].contains(&position.x) && [-3.0, 0.0].contains(&position.y));
            Vec3::Z
        });
    }

    fn a_surface_bears_inside_its_triangle_along_the_normal() {
        check_shape(r#"{ "type": "mesh_surface", "triangles": [1, 0, 0, 0, 1, 0, 0, 0, 1] }"#, |position| {
            within(position.element_sum(), 1.0, 1.0);
            within(position.min_element(), 0.0, 1.0);
            Vec3::ONE.normalize()
        });
    }
}
