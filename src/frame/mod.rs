//! The frame pass: from stores to the interleaved, world-space records that a renderer draws.

mod arrange;
mod batch;
mod bounds;
mod cameras;
mod easel;
mod governor;
mod lights;
mod list;
mod lists;
mod look;
mod progress;
mod records;
mod regroup;
mod ribbons;
mod routes;
mod slots;
mod sort;
mod sprites;
mod stance;
mod strips;
mod stroke;
mod throttle;
mod transform;
mod view;

pub use batch::Batch;
pub use bounds::{Bounds, column_bounds};
pub use easel::Easel;
pub use governor::Governor;
pub use list::DrawList;
pub use lists::DrawLists;
pub use progress::MOST_VALUES;
pub use records::{Format, RecordKind};
pub use slots::Slots;
pub use view::View;
