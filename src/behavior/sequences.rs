//! Each particle in turn glides to its own place in a pattern. It starts over on each loop.

use glam::{Vec2, Vec3};

use super::kernel::{Block, Kernel};
use crate::generator::Vector;
use crate::limits;
use crate::schema::{Table, key, table};
use crate::simd::{F4, V3};
use crate::store::columns::{ID, POSITION};
use crate::store::{Column, ColumnSet, MaybeIndex, Parameters};

table! {
    /// The places that particles take, one after another.
    struct Pattern = Table::named("pattern");
    keys {
        /// Multiplies each location's `x`.
        scale_x: f32 = key("scaleX").default(1.0),
        /// Multiplies each location's `y`.
        scale_y: f32 = key("scaleY").default(1.0),
        /// Is added to each location.
        position: Vector = key("position").default_parts(&[0.0; 3]).unit("units"),
        /// Points in the XY plane.
        locations: Vec<Vec2> = key("locations").limit(limits::LOCATIONS).expected(),
        /// Written by three.quarks.
        _type: () = key("type"),
    }
}

impl Pattern {
    #[inline(never)]
    fn place(&self, turn: u32, parameters: &Parameters) -> Vec3 {
        let location = self.locations.get(turn as usize % self.locations.len().max(1)).unwrap_or(&Vec2::ZERO);
        self.position.get(parameters) + Vec3::new(location.x * self.scale_x, location.y * self.scale_y, 0.0)
    }
}

table! {
    /// One glide.
    struct Sequence = Table::named("sequence");
    keys {
        /// When it begins and ends, within each loop.
        range: [f64; 2] = key("range").default_parts(&[0.0, 1.0]).unit("s").expected(),
        /// Where it leads.
        pattern: Pattern = key("sequencer").expected(),
    }
}

table! {
    /// In each loop, particles glide one after another to their places in a pattern.
    pub struct Sequences = Table::typed("ApplySequences");
    keys {
        /// Between one particle and the next.
        delay: f64 = key("delay").default(0.0).unit("s"),
        /// The glides, in order of time.
        list: Vec<Sequence> = key("sequencers").limit(limits::CURVE_KEYS).expected(),
    }
    derived(node) {
        /// The particle's birth number within its loop.
        turn: Column<u32> = node.column("turn"),
        /// Where the current glide began.
        begin: Column<[f32; 3]> = node.column("begin"),
        /// The sequence being followed.
        gliding: Column<MaybeIndex> = node.column("gliding"),
    }
}

impl Kernel for Sequences {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(POSITION)
    }

    fn birth(&self, Block { rows, uniforms, .. }: &mut Block) {
        for (turn, id) in rows.cells(self.turn).iter().zip(rows.cells(ID)) {
            turn.set(id.get().wrapping_sub(uniforms.first_of_loop));
        }
        rows.fill(self.begin, [F4::ZERO; 3]);
        rows.fill(self.gliding, MaybeIndex::new(None).group());
    }

    fn step(&self, Block { rows, uniforms, .. }: &mut Block) {
        let has_begun = |Sequence { range: [from, _], .. }: &&Sequence| uniforms.looped >= *from;
        let index = self.list.iter().skip(1).take_while(has_begun).count();
        let Some(Sequence { range: [from, to], pattern }) = self.list.get(index) else { return };
        let clock = uniforms.looped + f64::from(uniforms.dt) - from;
        let duration = (to - from).max(1e-9);
        let origin = V3::splat(uniforms.origin);
        let current = MaybeIndex::new(Some(index as u32)).group();
        for (group, (position, turns)) in rows.groups(POSITION).iter().zip(rows.groups(self.turn)).enumerate() {
            let begin = &rows.groups(self.begin)[group];
            let gliding = &rows.groups(self.gliding)[group];
            let turns = turns.get().to_bits().to_array();
            let part = F4::new(turns.map(|turn| ((clock - f64::from(turn) * self.delay) / duration) as f32));
            let active = part.ge(F4::ZERO) & part.le(F4::ONE);
            let here = V3::unpack(position.get());
            let goes_on = F4::from_bits(gliding.get().to_bits().simd_eq(current.to_bits()));
            let start = V3::select(goes_on, V3::unpack(begin.get()), here - origin);
            let goal = V3::unpack(bytemuck::cast(turns.map(|turn| pattern.place(turn, rows.parameters()))));
            let goal = goal * F4::splat(uniforms.length_scale);
            let eased = part * part * (F4::splat(3.0) - part * 2.0);
            position.set(V3::select(active, start + (goal - start) * eased + origin, here).pack());
            begin.set(start.pack());
            gliding.set(active.select(current, MaybeIndex::new(None).group()));
        }
    }
}
