//! ApplySequences against a scalar statement of its formula.

mod support;

use glam::{Mat4, Vec3};
use support::scene::{SCATTERED, Scene};
use support::{DT, Particle, ROWS};

/// No particle's turn begins or ends on a step, where rounding would decide.
const DELAY: f32 = 0.001;
const BEHAVIOR: &str = r#"{ "type": "ApplySequences", "delay": 0.001, "sequencers": [
    { "range": [0.0405, 0.2505], "sequencer": { "scaleX": 2, "scaleY": 3, "position": [1, 0, -1], "locations": [[0, 1], [1, 0], [-1, 0.5]] } },
    { "range": [0.4205, 0.6005], "sequencer": { "locations": [[2, 2], [-2, 1]] } }] }"#;

struct Sequence {
    from: f32,
    to: f32,
    places: &'static [Vec3],
}

/// The second begins while the last particles are still on their way in the first.
const SEQUENCES: [Sequence; 2] = [
    Sequence {
        from: 0.0405,
        to: 0.2505,
        places: &[Vec3::new(1.0, 3.0, -1.0), Vec3::new(3.0, 0.0, -1.0), Vec3::new(-1.0, 1.5, -1.0)],
    },
    Sequence { from: 0.4205, to: 0.6005, places: &[Vec3::new(2.0, 2.0, 0.0), Vec3::new(-2.0, 1.0, 0.0)] },
];

#[derive(Clone, Copy)]
struct Glide {
    sequence: usize,
    start: Vec3,
}

/// Moves the particle whose birth number is `turn`, in the step that begins at `seconds`.
fn follow(particle: &mut Particle, turn: usize, seconds: f32, glide: Option<Glide>) -> Option<Glide> {
    let sequence = usize::from(seconds >= SEQUENCES[1].from);
    let Sequence { from, to, places } = SEQUENCES[sequence];
    let part = (seconds + DT - turn as f32 * DELAY - from) / (to - from);
    if !(0.0..=1.0).contains(&part) {
        return None;
    }
    let start = glide.filter(|glide| glide.sequence == sequence).map_or(particle.position, |glide| glide.start);
    particle.position = start.lerp(places[turn % places.len()], part * part * (3.0 - 2.0 * part));
    Some(Glide { sequence, start })
}

everywhere! {
    fn each_particle_in_turn_glides_to_its_place_in_each_sequence() {
        let mut scene = Scene::idle(&format!(r#"{SCATTERED}, "duration": 5, "behaviors": [{BEHAVIOR}]"#), Mat4::IDENTITY);
        scene.emit(ROWS);
        let mut glides = [None; ROWS];
        for step in 0..56 {
            scene.check_step(0, |row, particle| glides[row] = follow(particle, row, step as f32 * DT, glides[row]));
        }
    }
}
