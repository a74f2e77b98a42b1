//! ApplySequences: each particle in turn glides to its own place in a pattern. It starts over on each loop.

use glam::Vec3;

use super::{Block, Kernel};
use crate::limits;
use crate::random::Random;
use crate::reader::{Fields, Json};
use crate::simd::{F4, V3};
use crate::store::Column;
use crate::store::columns::{ID, POSITION};

const MAX_LOCATIONS: usize = 500_000;

struct Sequence {
    from: f64,
    to: f64,
    places: Vec<Vec3>,
}

pub struct Sequences {
    delay: f64,
    list: Vec<Sequence>,
    /// The particle's birth number within its loop.
    turn: Column<u32>,
    /// Where the current glide began.
    begin: Column<[f32; 3]>,
    /// The number of the sequence being followed, or -1.
    gliding: Column<f32>,
}

impl Sequences {
    pub fn read(fields: &mut Fields) -> Sequences {
        let delay = fields.number("delay", 0.0);
        let mut list = Vec::new();
        fields.each("sequencers", limits::CURVE_KEYS, &mut |entry| {
            let mut range = [0.0, 1.0];
            let json = entry.take("range");
            entry.parts_of("range", json, "ab", 2, &mut range);
            entry.record("range", Json::numbers(&range));
            let mut pattern = entry.open("sequencer");
            list.push(Sequence { from: range[0], to: range[1], places: read_places(&mut pattern) });
            entry.close("sequencer", pattern);
            true
        });
        let mut layout = fields.reading.layout.borrow_mut();
        Sequences { delay, list, turn: layout.add(), begin: layout.add(), gliding: layout.add() }
    }
}

fn read_places(pattern: &mut Fields) -> Vec<Vec3> {
    pattern.take("type");
    let [scale_x, scale_y] = ["scaleX", "scaleY"].map(|key| pattern.float(key, 1.0));
    let position = pattern.vector("position", Vec3::ZERO);
    let (mut places, mut record) = (Vec::new(), Vec::new());
    for (index, json) in pattern.items("locations", MAX_LOCATIONS).iter().enumerate() {
        let mut location = [0.0; 2];
        pattern.parts_of(&format!("locations[{index}]"), json, "xy", 2, &mut location);
        places.push(position + Vec3::new(location[0] as f32 * scale_x, location[1] as f32 * scale_y, 0.0));
        record.push(Json::numbers(&location));
    }
    pattern.record("locations", Json::List(record));
    if places.is_empty() { vec![position] } else { places }
}

impl Kernel for Sequences {
    fn birth(&self, block: &mut Block, _: &mut Random) {
        for (turn, id) in block.rows.cells(self.turn).iter().zip(block.rows.cells(ID)) {
            turn.set(id.get().wrapping_sub(block.around.first_of_loop));
        }
        block.rows.fill(self.begin, [F4::ZERO; 3]);
        block.rows.fill(self.gliding, F4::splat(-1.0));
    }

    fn step(&self, block: &mut Block) {
        block.save_positions();
        let Block { rows, around, .. } = block;
        let number = self.list.iter().skip(1).take_while(|sequence| around.looped >= sequence.from).count();
        let Some(sequence) = self.list.get(number) else { return };
        let (clock, span) =
            (around.looped + f64::from(around.dt) - sequence.from, (sequence.to - sequence.from).max(1e-9));
        let (origin, number) = (V3::splat(around.origin), F4::splat(number as f32));
        for (group, (position, ids)) in rows.groups(POSITION).iter().zip(rows.groups(self.turn)).enumerate() {
            let (begin, gliding) = (&rows.groups(self.begin)[group], &rows.groups(self.gliding)[group]);
            let ids = ids.get().to_bits().to_array();
            let part = F4::new(ids.map(|id| ((clock - f64::from(id) * self.delay) / span) as f32));
            let active = part.ge(F4::ZERO) & part.le(F4::ONE);
            let here = V3::unpack(position.get());
            let from = V3::select(gliding.get().equals(number), V3::unpack(begin.get()), here - origin);
            let to = V3::unpack(bytemuck::cast(ids.map(|id| sequence.places[id as usize % sequence.places.len()])));
            let eased = part * part * (F4::splat(3.0) - part * 2.0);
            position.set(V3::select(active, from + (to - from) * eased + origin, here).pack());
            begin.set(from.pack());
            gliding.set(active.select(number, F4::splat(-1.0)));
        }
    }
}
