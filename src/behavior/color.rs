//! `colour = startColor · color(t)`.

use super::by_speed::BySpeed;
use super::kernel::{Block, Kernel, OverLife, Reads, Uniforms};
use crate::generator::{Color, Shading};
use crate::schema::{Table, group, key, table};
use crate::store::ColumnSet;
use crate::store::columns::{COLOR, PREVIOUS_COLOR, START_COLOR};

fn shading<'a>(block: &Block<'a>) -> Shading<'a> {
    let &Uniforms { tint, seed, step, .. } = block.uniforms;
    let saved = block.save_to(COLOR, PREVIOUS_COLOR);
    Shading { base: block.rows.groups(START_COLOR), tint, out: block.rows.groups(COLOR), saved, seed, step }
}

fn reads(color: &Color) -> Reads {
    if color.flickers() { Reads::Play } else { Reads::Factors }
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

    fn reads(&self, _world_space: bool) -> Reads {
        reads(&self.color)
    }

    fn over_life(&self) -> Option<OverLife<'_>> {
        (reads(&self.color) == Reads::Factors).then_some(OverLife::Color(&self.color))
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

    fn reads(&self, _world_space: bool) -> Reads {
        reads(&self.color)
    }

    fn step(&self, block: &mut Block) {
        let shading = shading(block);
        self.color.shade(
            self.speed.fractions(&block.rows, block.uniforms, &mut block.work.parameter),
            &block.rows,
            &shading,
        );
    }

    fn is_appearance(&self) -> bool {
        true
    }
}
