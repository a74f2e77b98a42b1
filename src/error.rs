//! The one error type.

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A field or argument holds a value that cannot be used.
    #[error("{path} is {value}; {remedy}")]
    Field {
        /// Where the value is, such as `behaviors[2].size`.
        path: String,
        /// The value, as text.
        value: String,
        /// What to do instead.
        remedy: String,
    },
    /// Memory for this many rows could not be had.
    #[error("capacity is {0}; that much memory is not available, so ask for fewer rows")]
    Capacity(usize),
    /// The handle's object is gone.
    #[error("this {0} was disposed; create a new one")]
    Disposed(&'static str),
}

impl Error {
    #[inline(never)]
    pub(crate) fn field(path: &str, value: &str, remedy: &str) -> Error {
        Error::Field { path: path.into(), value: value.into(), remedy: remedy.into() }
    }

    pub(crate) fn number(path: &str, value: f64, remedy: &str) -> Error {
        Error::field(path, &crate::platform::number_to_text(value), remedy)
    }
}
