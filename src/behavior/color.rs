//! `colour = startColor · color(t)`.

use super::by_speed::BySpeed;
use super::kernel::{Block, Kernel, Uniforms};
use crate::generator::{Color, Shading};
use crate::schema::{Table, group, key, table};
use crate::store::ColumnSet;
use crate::store::columns::{COLOR, PREVIOUS_COLOR, START_COLOR};

fn shading(block: &Block) -> Shading {
    let &Uniforms { tint, seed, step, .. } = block.uniforms;
    Shading { base: START_COLOR, tint, out: COLOR, saved: block.save_to(COLOR, PREVIOUS_COLOR), seed, step }
}

table! {
    /// Sets the colour to the start colour times a generator.
    pub struct ColorOverLife = Table::typed("ColorOverLife");
    keys {
        /// The multiplier.
        color: Color = key("color").default_parts(Color::WHITE),
    }
}

impl Kernel for ColorOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(COLOR)
    }

    fn step(&self, block: &mut Block) {
        self.color.shade(block.progress, &block.rows, &shading(block));
    }

    fn is_appearance(&self) -> bool {
        true
    }
}

table! {
    /// Sets the colour to the start colour times a generator that is read at the speed.
    pub struct ColorBySpeed = Table::typed("ColorBySpeed");
    keys {
        /// The multiplier.
        color: Color = key("color").default_parts(Color::WHITE),
        speed: BySpeed = group(),
    }
}

impl Kernel for ColorBySpeed {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(COLOR)
    }

    fn step(&self, block: &mut Block) {
        let shading = shading(block);
        self.color.shade(self.speed.fractions(&block.rows, &mut block.work.parameter), &block.rows, &shading);
    }

    fn is_appearance(&self) -> bool {
        true
    }
}
