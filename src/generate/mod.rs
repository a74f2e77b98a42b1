//! Writes the tables out: as TypeScript types, as a JSON Schema, and as the manual's tables.

mod columns;
mod editor_hints;
mod json_schema;
mod manual;
mod typescript;
mod wording;

use serde_json::{Value, json};

/// The text of each generated file by its path, and of each generated section of the manual by its name.
#[doc(hidden)]
pub fn generated() -> Value {
    json!({
        "files": {
            "js/core/columns.ts": columns::typescript(),
            "js/core/description.ts": typescript::descriptions(),
            "js/schema.json": format!("{:#}", json_schema::stored_format()),
        },
        "sections": manual::sections(),
    })
}
