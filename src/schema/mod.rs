//! The tables that say what a description may hold, and the two passes that every description takes through them.
//!
//! [`validate`] is the one interpreter of the tables. It turns a canonical description into a checked one, with every
//! default filled in, which is also what `toJSON` stores. [`Setting::compile`] then builds kernels, and cannot fail.

mod compile;
mod key;
mod literals;
mod macros;
pub mod parameters;
mod path;
mod range;
mod report;
mod suggest;
mod table;
mod validate;

pub use compile::{Compiler, Described, Nested, Node, Rgba, Setting, Unread};
pub use key::{group, key};
#[cfg(feature = "generate")]
pub use literals::{EULER_ORDERS, RGBA, VECTOR, XYZW};
pub use literals::{find_word, is_euler, nonzero, parts_of_color, parts_of_orientation, require_triangles, to_linear};
pub(crate) use macros::{choices, table, variants};
pub use range::Range;
pub use report::{Cursor, Report, Strictness};
pub use suggest::{one_of, remedy};
#[cfg(feature = "generate")]
pub use table::Condition;
pub use table::{Either, Fallback, Key, Kind, Parts, Shorthand, Table, Union};
pub use validate::validate;
