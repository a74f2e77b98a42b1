//! Tells TypeScript where the fields of a struct of numbers lie. The text is made while compiling and goes into the
//! glue's declarations as a `const enum`, so none of it reaches the download.

/// A string that can be built in a constant.
pub struct Text {
    bytes: [u8; 512],
    len: usize,
}

impl Text {
    pub const EMPTY: Text = Text { bytes: [0; 512], len: 0 };

    pub const fn text(mut self, text: &str) -> Text {
        let (_, free) = self.bytes.split_at_mut(self.len);
        free.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.len += text.len();
        self
    }

    const fn number(mut self, number: usize) -> Text {
        if number >= 10 {
            self = self.number(number / 10);
        }
        self.bytes[self.len] = b'0' + (number % 10) as u8;
        self.len += 1;
        self
    }

    /// One member of the enum, counted in units of so many bytes.
    pub const fn member(self, name: &str, bytes: usize, unit: usize) -> Text {
        self.text(name).text(" = ").number(bytes / unit).text(", ")
    }

    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

/// Declares a TypeScript enum of the struct's name: each field's offset, and `LENGTH`. They count `f64`s, unless a
/// unit is given.
macro_rules! export_offsets {
    ($name:ident $fields:tt) => {
        $crate::wasm::offsets::export_offsets!(f64: $name $fields);
    };
    ($unit:ty: $name:ident { $($field:ident),+ }) => {
        const _: () = {
            #[allow(dead_code, reason = "only wasm-bindgen reads it")]
            const TEXT: &str = $crate::wasm::offsets::Text::EMPTY
                .text(concat!("export enum ", stringify!($name), " { "))
                $(.member(stringify!($field), std::mem::offset_of!($name, $field), size_of::<$unit>()))+
                .member("LENGTH", size_of::<$name>(), size_of::<$unit>())
                .text("}")
                .as_str();

            #[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
            const DECLARATION: &str = TEXT;
        };
    };
}
pub(super) use export_offsets;
