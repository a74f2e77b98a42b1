//! `tile = frame(t)`.

use super::kernel::{Block, Kernel, Reads};
use crate::generator::Value;
use crate::schema::{Table, key, table};
use crate::store::ColumnSet;
use crate::store::columns::UV_TILE;

table! {
    /// Sets the sprite-sheet frame.
    pub struct FrameOverLife = Table::typed("FrameOverLife");
    keys {
        /// Its number, from 0.
        frame: Value = key("frame").default(0.0),
    }
}

impl Kernel for FrameOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(UV_TILE)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, progress, work, .. }: &mut Block) {
        let frames = self.frame.fill(progress, rows, &mut work.parameter);
        for (tile, &mut frame) in rows.groups(UV_TILE).iter().zip(frames) {
            // Frames are floored when drawn, so a rounding error just below a whole number would show the wrong one.
            let whole = frame.round();
            tile.set((frame - whole).abs().le(whole.abs() * 1e-6).select(whole, frame));
        }
    }

    fn is_appearance(&self) -> bool {
        true
    }
}
