//! `size = startSize · size(t)`.

use super::by_speed::BySpeed;
use super::kernel::{Block, Kernel, OverLife, Reads};
use crate::generator::{Scaling, Size};
use crate::schema::{Key, Range, Table, group, key, table};
use crate::store::ColumnSet;
use crate::store::columns::{PREVIOUS_SIZE, SIZE, START_SIZE};

const MULTIPLIER: Key = key("size").default(1.0).advised(Range::NOT_NEGATIVE);

fn scaling<'a>(block: &Block<'a>) -> Scaling<'a> {
    let saved = block.save_to(SIZE, PREVIOUS_SIZE);
    let rows = &block.rows;
    Scaling { base: rows.groups(START_SIZE), factor: block.uniforms.size_scale, out: rows.groups(SIZE), saved }
}

table! {
    /// Sets the size to the start size times a generator.
    pub struct SizeOverLife = Table::typed("SizeOverLife");
    keys {
        /// The multiplier.
        size: Size = MULTIPLIER,
    }
}

impl Kernel for SizeOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(SIZE)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Factors
    }

    fn over_life(&self) -> Option<OverLife<'_>> {
        Some(OverLife::Size(&self.size))
    }

    fn step(&self, block: &mut Block) {
        self.size.scale(block.progress, &block.rows, &scaling(block), &mut block.work.values);
    }

    fn is_appearance(&self) -> bool {
        true
    }
}

table! {
    /// Sets the size to the start size times a generator that is read at the speed.
    pub struct SizeBySpeed = Table::typed("SizeBySpeed");
    keys {
        /// The multiplier.
        size: Size = MULTIPLIER,
        speed: BySpeed = group(),
    }
}

impl Kernel for SizeBySpeed {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(SIZE)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Factors
    }

    fn step(&self, block: &mut Block) {
        let scaling = scaling(block);
        let xs = self.speed.fractions(&block.rows, block.uniforms, &mut block.work.parameter);
        self.size.scale(xs, &block.rows, &scaling, &mut block.work.values);
    }

    fn is_appearance(&self) -> bool {
        true
    }
}
