//! FrameOverLife: `tile = frame(t)`.

use super::{Block, Kernel};
use crate::generator::Value;
use crate::store::columns::UV_TILE;

pub struct FrameOverLife(pub Value);

impl Kernel for FrameOverLife {
    fn step(&self, Block { rows, progress, work, .. }: &mut Block) {
        for (tile, &mut frame) in rows.groups(UV_TILE).iter().zip(self.0.fill(progress, rows, &mut work.values[0])) {
            // Frames are floored when drawn, so a rounding error just below a whole number would show the wrong one.
            let whole = frame.round();
            tile.set((frame - whole).abs().le(whole.abs() * 1e-6).select(whole, frame));
        }
    }

    fn is_appearance(&self) -> bool {
        true
    }
}
