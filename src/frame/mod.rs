//! The frame pass: from stores to the interleaved, world-space records that a renderer draws.

mod batch;
mod bounds;
mod easel;
mod lights;
mod list;
mod lists;
mod look;
mod progress;
mod records;
mod ribbons;
mod routes;
mod slots;
mod sort;
mod sprites;
mod transform;
mod view;

pub use batch::{Batch, drawn_bounds};
pub use bounds::{Bounds, column_bounds};
pub use easel::Easel;
pub use list::DrawList;
pub use lists::DrawLists;
pub use progress::MOST_VALUES;
pub use records::{Format, RecordKind};
pub use slots::Slots;
pub use view::View;
