//! Declares a type together with its table, so that each key is written once.

/// Declares a struct, its [`Table`](super::Table), and how it is compiled.
///
/// Each field under `keys` is one key. Its type gives the key's kind, and its doc comment goes into the TypeScript
/// types, the JSON Schema and the manual, as the struct's does. Fields under `derived` are worked out from those and
/// from the [`Node`](super::Node). `src/behavior/drag.rs` is a short example.
macro_rules! table {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derive:ident),*)])?
        $visibility:vis struct $name:ident = $table:expr;
        keys {
            $($(#[doc = $key_doc:literal])* $field_visibility:vis $field:ident: $type:ty = $key:expr,)*
        }
        $(derived($node:ident) {
            $($(#[$derived_doc:meta])* $derived_visibility:vis $derived:ident: $derived_type:ty = $value:expr,)*
        })?
    ) => {
        $(#[doc = $doc])*
        $(#[derive($($derive),*)])?
        $visibility struct $name {
            $($(#[doc = $key_doc])* $field_visibility $field: $type,)*
            $($($(#[$derived_doc])* $derived_visibility $derived: $derived_type,)*)?
        }

        impl $crate::schema::Described for $name {
            const TABLE: &'static $crate::schema::Table = &$table.with_keys(
                &[$($key.of(<$type as $crate::schema::Setting>::KIND).doc(concat!($($key_doc),*))),*],
                concat!($($doc),*),
            );
        }

        impl $crate::schema::Setting for $name {
            const KIND: $crate::schema::Kind =
                $crate::schema::Kind::Object(<Self as $crate::schema::Described>::TABLE);

            fn compile(_node: &$crate::schema::Node) -> Self {
                $(let $field: $type = _node.get(const { $key.name });)*
                $(
                    let $node = _node;
                    $(let $derived: $derived_type = $value;)*
                )?
                Self { $($field,)* $($($derived,)*)? }
            }
        }
    };
}

/// Declares an enum and the words that stand for its variants. The first is the default.
macro_rules! choices {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq)]
        $visibility enum $name {
            $($variant),+
        }

        impl $name {
            pub const WORDS: &[&str] = &[$($word),+];

            #[allow(dead_code, reason = "most choices are only matched on")]
            pub const fn word(self) -> &'static str {
                $name::WORDS[self as usize]
            }
        }

        impl $crate::schema::Setting for $name {
            const KIND: $crate::schema::Kind = $crate::schema::Kind::Choice($name::WORDS);

            fn compile(node: &$crate::schema::Node) -> Self {
                [$($name::$variant),+][node.choice($name::WORDS)]
            }
        }
    };
}

/// Declares a union of typed tables as the kind of `$output`. Each comes with the function that makes it an `$output`.
macro_rules! variants {
    ($visibility:vis const $union:ident = $name:literal for $output:ty { $($type:ty => $wrap:expr,)+ }) => {
        $visibility const $union: &$crate::schema::Union =
            &$crate::schema::Union { name: $name, tables: &[$(<$type as $crate::schema::Described>::TABLE),+] };

        impl $output {
            /// Compiles a checked object as the table that its `type` names.
            fn compile_variant(node: &$crate::schema::Node) -> $output {
                const COMPILERS: &[fn(&$crate::schema::Node) -> $output] = &[$(|node| {
                    let wrap: fn($type) -> $output = $wrap;
                    wrap(<$type as $crate::schema::Setting>::compile(node))
                }),+];
                COMPILERS[$union.place_of(node.json).unwrap_or_default()](node)
            }
        }
    };
}

pub(crate) use {choices, table, variants};
