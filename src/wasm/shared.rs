//! What crosses beside a call's arguments and result: a buffer of numbers, and the message of a failure.

use std::cell::{Cell, RefCell};

use bytemuck::Pod;
use wasm_bindgen::prelude::*;

use crate::Error;
use crate::frame::Bounds;

/// Declares a struct of `f64`s that crosses in the buffer, and gives TypeScript its offsets.
macro_rules! shared_struct {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)+
        }

        $crate::wasm::offsets::export_offsets!($name { $($field),+ });
    };
}
pub(super) use shared_struct;

shared_struct! {
    /// The whole buffer.
    SharedBuffer {
        numbers: [f64; 32],
    }
}

shared_struct! {
    SharedBounds {
        min_x: f64,
        min_y: f64,
        min_z: f64,
        max_x: f64,
        max_y: f64,
        max_z: f64,
    }
}

impl From<Bounds> for SharedBounds {
    #[inline(never)]
    fn from(bounds: Bounds) -> SharedBounds {
        let [min_x, min_y, min_z, _] = bounds.min.to_array().map(f64::from);
        let [max_x, max_y, max_z, _] = bounds.max.to_array().map(f64::from);
        SharedBounds { min_x, min_y, min_z, max_x, max_y, max_z }
    }
}

const LENGTH: usize = size_of::<SharedBuffer>() / size_of::<f64>();

thread_local! {
    static SHARED: [Cell<f64>; LENGTH] = const { [const { Cell::new(0.0) }; LENGTH] };
    static LAST_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The address of the shared buffer.
#[wasm_bindgen]
pub fn shared_address() -> usize {
    SHARED.with(|shared| shared.as_ptr() as usize)
}

/// The message of the latest failed call.
#[wasm_bindgen]
pub fn take_error() -> String {
    LAST_ERROR.take()
}

pub fn address_of<T>(items: &[T]) -> f64 {
    items.as_ptr() as usize as f64
}

pub fn read_shared<const N: usize>() -> [f64; N] {
    SHARED.with(|shared| std::array::from_fn(|index| shared[index].get()))
}

#[inline(never)]
pub fn write_shared(numbers: &[f64]) {
    SHARED.with(|shared| shared.iter().zip(numbers).for_each(|(cell, &number)| cell.set(number)));
}

/// The struct that JavaScript has put in the buffer.
pub fn receive<T: Pod>() -> T {
    *bytemuck::from_bytes(&bytemuck::bytes_of(&read_shared::<LENGTH>())[..size_of::<T>()])
}

pub fn share<T: Pod>(value: T) {
    const { assert!(size_of::<T>() <= size_of::<SharedBuffer>()) };
    write_shared(bytemuck::cast_slice(&[value]));
}

#[cold]
#[inline(never)]
pub fn fail(error: Error) {
    LAST_ERROR.set(error.to_string());
}

#[inline(never)]
pub fn succeeded(result: Result<(), Error>) -> bool {
    result.map_err(fail).is_ok()
}
