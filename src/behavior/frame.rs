//! `tile = frame(t)`, or a flipbook that runs by frames per second or by cycles, within the sheet or one of its rows.

use super::kernel::{Block, Kernel, Reads};
use crate::generator::Value;
use crate::json::Json;
use crate::schema::{Cursor, Key, Range, Table, key, table};
use crate::simd::{F4, U4, per_row, scramble};
use crate::store::columns::{SCALARS, UV_TILE};
use crate::store::{Column, ColumnSet};

const fn count(name: &'static str) -> Key {
    key(name).default_derived().range(Range::NOT_NEGATIVE)
}

table! {
    /// Sets the sprite-sheet frame.
    pub struct FrameOverLife = Table::typed("FrameOverLife").rule(fit_to_sheet);
    keys {
        /// Its number, from 0. By default 0, or with `cycles` and no `fps` all the frames in turn.
        frame: Option<Value> = key("frame").default_derived(),
        /// Adds frames by the particle's age, whatever its life.
        fps: Option<Value> = key("fps").range(Range::NOT_NEGATIVE).unit("1/s"),
        /// Without `fps`: how often `frame` is run through in one life. By default once.
        cycles: f32 = count("cycles"),
        /// Is added to the frame. It is read at 0.
        start: Option<Value> = key("startFrame"),
        /// The frames after which it starts over; 0 for never. By default those of a row, or else of the sheet.
        frame_count: f32 = count("frameCount"),
        /// Without it, `fps` stops at the last frame.
        loops: bool = key("loop").default_true(),
        /// With `fps`, each frame is picked at random.
        is_random: bool = key("random"),
        /// Keeps to this row, from 0 at the top.
        row: Option<usize> = key("row").range(Range::NOT_NEGATIVE),
        /// Each particle keeps to a row of its own.
        has_random_row: bool = key("randomRow"),
        /// The frames in a row; 0 for no rows. By default `uTileCount` if a row is asked for.
        row_length: f32 = count("rowLength"),
        /// The rows that `randomRow` picks from. By default `vTileCount`.
        row_count: f32 = count("rowCount"),
    }
    derived(node) {
        samples: Option<Column<f32>> = (is_random || has_random_row).then(|| node.sample_column()),
        is_timed: bool = fps.as_ref().is_some_and(|fps| fps.formula.ceiling() > 0.0),
    }
}

fn fit_to_sheet(flipbook: &mut Json, at: &Cursor) {
    let [columns, rows] = ["uTileCount", "vTileCount"].map(|key| at.earlier(key).as_number());
    let lacks = |flipbook: &Json, key| flipbook.get(key).is_null();
    let is_on = |flipbook: &Json, key| flipbook.get(key).as_flag() == Some(true);
    if lacks(flipbook, "fps") && (is_on(flipbook, "random") || !is_on(flipbook, "loop")) {
        at.warn("has no fps, which random and loop need");
    }
    if lacks(flipbook, "frame") && lacks(flipbook, "fps") && !lacks(flipbook, "cycles") {
        flipbook.discard("frame");
    }
    let has_rows = !lacks(flipbook, "row") || is_on(flipbook, "randomRow");
    let row_length = flipbook.number_or("rowLength", if has_rows { columns } else { 0.0 });
    let frame_count = if row_length > 0.0 { row_length } else { columns * rows };
    let defaults =
        [("frame", 0.0), ("cycles", 1.0), ("rowLength", row_length), ("rowCount", rows), ("frameCount", frame_count)];
    for (key, number) in defaults {
        if flipbook.find(key).is_some_and(Json::is_null) {
            flipbook.set_number(key, number);
        }
    }
}

/// Frames are floored when drawn, so a rounding error just below a whole number would show the wrong one.
#[inline(always)]
fn settled(frame: F4) -> F4 {
    let whole = frame.round();
    (frame - whole).abs().le(whole.abs() * 1e-6).select(whole, frame)
}

impl FrameOverLife {
    #[inline(never)]
    fn run_flipbook(&self, Block { rows, progress, work, .. }: &mut Block) {
        let [frames, rates, starts, zeros] = &mut work.values;
        let count = F4::splat(self.frame_count);
        for (x, &t) in work.parameter.iter_mut().zip(*progress) {
            let turns = t * self.cycles;
            // The end of a life is the end of a cycle, and not the start of the next.
            let whole = t.lt(F4::ONE).select(turns.floor(), -(-turns).floor() - 1.0);
            *x = if self.is_timed { t } else { turns - whole.max(F4::ZERO) };
        }
        let xs = &work.parameter[..progress.len()];
        zeros.fill(F4::ZERO);
        for (value, xs, out) in
            [(&self.frame, xs, &mut *frames), (&self.fps, xs, rates), (&self.start, &zeros[..], starts)]
        {
            match value {
                Some(value) => _ = value.fill(xs, rows, out),
                None => out.fill(F4::ZERO),
            }
        }
        for (group, tile) in rows.groups(UV_TILE).iter().enumerate() {
            let sample = self.samples.map_or(F4::ZERO, |samples| rows.groups(samples)[group].get());
            let read = if self.frame.is_some() { frames[group] } else { (xs[group] * count).min(count - 1e-3) };
            let scalars = rows.groups(SCALARS)[group].get();
            let ages = F4::new(per_row(|row| scalars[row][0] as f32));
            let (fixed, moving) = if self.is_timed { (read, ages * rates[group]) } else { (F4::ZERO, read) };
            let mut frame = settled(moving + starts[group]);
            if self.frame_count > 0.0 && (self.is_timed || self.start.is_some()) {
                frame = if self.is_timed && self.is_random {
                    let bits = scramble(sample.to_bits()) + U4::splat(1) + frame.floor().whole_bits();
                    (F4::unit_from(scramble(bits)) * count).floor()
                } else if self.is_timed && !self.loops {
                    frame.min(count - 1.0)
                } else {
                    frame - (frame / count).floor() * count
                };
            }
            frame += fixed;
            if self.row_length > 0.0 {
                let own = F4::splat(self.row.unwrap_or(0) as f32);
                let row = if self.has_random_row { (sample * self.row_count).floor() } else { own };
                frame = frame.saturate(F4::splat(self.row_length - 1e-3)) + row * self.row_length;
            }
            tile.set(frame);
        }
    }
}

impl Kernel for FrameOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(UV_TILE)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, block: &mut Block) {
        let is_plain = !self.is_timed && self.cycles == 1.0 && self.start.is_none() && self.row_length == 0.0;
        let Some(frame) = self.frame.as_ref().filter(|_| is_plain) else { return self.run_flipbook(block) };
        let frames = frame.fill(block.progress, &block.rows, &mut block.work.parameter);
        for (tile, &mut frame) in block.rows.groups(UV_TILE).iter().zip(frames) {
            tile.set(settled(frame));
        }
    }

    fn is_appearance(&self) -> bool {
        true
    }
}
