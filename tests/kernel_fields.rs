//! ApplyFields against a scalar statement of each field's formula.

mod support;

use glam::{Mat4, Quat, Vec3};
use support::noise::curl;
use support::scene::{ARCH, SCATTERED, Scene, arch, askew};
use support::{DT, Particle, ROWS, particles};

const CENTRE: Vec3 = Vec3::new(0.5, 1.0, -1.0);
/// Smaller than the cloud of particles, so that some are out of reach.
const RADIUS: f32 = 4.0;

#[derive(Clone, Copy)]
enum Field {
    Wind,
    /// So strong that a step would overshoot its velocity.
    Gale,
    Attractor,
    Vortex,
    Curl,
}

impl Field {
    const ALL: [Field; 5] = [Field::Wind, Field::Gale, Field::Attractor, Field::Vortex, Field::Curl];

    fn description(self) -> String {
        let keys = match self {
            Field::Wind => r#""type": "wind", "velocity": [3, 0, -2], "strength": 5"#,
            Field::Gale => r#""type": "wind", "velocity": [0, 1, 0], "strength": 200"#,
            Field::Attractor => r#""type": "attractor", "strength": 7"#,
            Field::Vortex => r#""type": "vortex", "axis": [0, 3, 4], "strength": 6, "pull": 2"#,
            Field::Curl => r#""type": "curlNoise", "scale": 2, "scroll": [3, 6, -9], "strength": 4"#,
        };
        let radius = if matches!(self, Field::Curl) { 0.0 } else { RADIUS };
        format!(r#"{{ {keys}, "position": {CENTRE}, "radius": {radius}, "layers": 6 }}"#)
    }

    /// The change of velocity in one step, all in world space.
    fn push(self, point: Vec3, velocity: Vec3, strength: f32, elapsed: f32) -> Vec3 {
        let outward = point - CENTRE;
        let reach = (1.0 - outward.length() / RADIUS).max(0.0);
        match self {
            Field::Wind => (Vec3::new(3.0, 0.0, -2.0) - velocity) * 5.0 * reach * DT * strength,
            Field::Gale => (Vec3::Y - velocity) * ((200.0 * reach * DT).min(1.0) * strength).min(1.0),
            Field::Attractor => -outward.normalize() * 7.0 * reach * DT * strength,
            Field::Vortex => {
                let axis = Vec3::new(0.0, 0.6, 0.8);
                let inward = -outward.reject_from(axis).normalize();
                (inward.cross(axis) * 6.0 + inward * 2.0) * reach * DT * strength
            }
            Field::Curl => curl((outward - Vec3::new(3.0, 6.0, -9.0) * elapsed) / 2.0) * 4.0 * DT * strength,
        }
    }
}

fn behaviors() -> String {
    format!(r#""behaviors": [{{ "type": "ApplyFields", "strength": {ARCH}, "layers": 3 }}]"#)
}

fn add(scene: &mut Scene, fields: &[Field]) {
    for field in fields {
        scene.world.put_field(None, &field.description()).unwrap();
    }
    // It shares no layer with the behaviour, and so does nothing.
    scene.world.put_field(None, r#"{ "type": "attractor", "strength": 50, "layers": 4 }"#).unwrap();
}

/// `space` takes the particle's columns to the world.
fn apply(fields: &[Field], space: Mat4, elapsed: f32, particle: &mut Particle) {
    let (point, velocity) = (space.transform_point3(particle.position), space.transform_vector3(particle.velocity));
    let push: Vec3 = fields.iter().map(|field| field.push(point, velocity, arch(particle.t), elapsed)).sum();
    particle.velocity += space.inverse().transform_vector3(push);
}

fn check_emitter(fields: &[Field], world_space: bool) {
    let mut scene = Scene::idle(&format!(r#"{SCATTERED}, "worldSpace": {world_space}, {}"#, behaviors()), askew());
    add(&mut scene, fields);
    scene.emit(ROWS);
    scene.spread_ages(0);
    let space = if world_space { Mat4::IDENTITY } else { askew() };
    for step in 0..3 {
        scene.check_step(0, |_, particle| apply(fields, space, step as f32 * DT, particle));
    }
}

everywhere! {
    fn each_field_pushes_world_space_particles() {
        Field::ALL.iter().for_each(|&field| check_emitter(&[field], true));
    }

    fn each_field_pushes_local_particles_where_they_are_in_the_world() {
        Field::ALL.iter().for_each(|&field| check_emitter(&[field], false));
    }

    fn fields_add_up() {
        check_emitter(&[Field::Wind, Field::Attractor, Field::Vortex, Field::Curl], false);
    }

    fn particles_that_follow_a_run_feel_fields_in_that_runs_space() {
        // Three to a run, so that every group of four rows holds two runs.
        const CHILDREN: usize = 3;
        let description = format!(
            r#"[{{ "emissionOverTime": 0, "worldSpace": true, "startSpeed": 0, "startRotation": [-3, 3],
                   "behaviors": [{{ "type": "EmitSubParticleSystem", "subParticleSystem": "child", "mode": "birth" }}] }},
                {{ "name": "child", "emissionOverTime": 0, "emissionBursts": [{{ "count": {CHILDREN} }}],
                   "startLife": 100, {SCATTERED}, {} }}]"#,
            behaviors()
        );
        let mut scene = Scene::play(&description, askew());
        let fields = [Field::Wind, Field::Attractor, Field::Vortex];
        add(&mut scene, &fields);
        scene.emit(ROWS.div_ceil(CHILDREN) + 1);
        (0..2).for_each(|_| scene.step());
        scene.spread_ages(1);
        let parents = particles(scene.store(0));
        scene.check_step(1, |row, particle| {
            let parent = parents[row / CHILDREN];
            let run = Mat4::from_rotation_translation(Quat::from_rotation_z(parent.rotation), parent.position);
            apply(&fields, run, 2.0 * DT, particle);
        });
    }
}
