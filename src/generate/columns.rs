//! The table of columns, for JavaScript.

use super::wording::NOTICE;
use crate::store::Layout;
use crate::store::columns::FIXED;

pub fn typescript() -> String {
    let fixed = FIXED.iter().map(|column| {
        let words_per_value = if (column.row)().contains("f64") { 2 } else { 1 };
        format!("{}: {},", column.name, column.span.width / words_per_value)
    });
    let optional = Layout::OPTIONAL.iter().map(|column| format!("{}: {},", column.name, column.width));
    let widths = fixed.chain(optional).collect::<Vec<_>>().join("\n");
    let others =
        FIXED.iter().filter(|column| !(column.row)().contains("f32")).map(|column| format!("'{}'", column.name));
    let others = others.collect::<Vec<_>>();
    let list = others.join(", ");
    let union = others.join(" | ");
    format!(
        "// {NOTICE}

/** Every store's columns and their values per row. The core knows each by its place here. */
export const COLUMNS = {{\n{widths}\n}};

/** The columns that hold something other than f32s. */
export const NOT_FLOAT: readonly string[] = [{list}];

/** The f32 columns that every store has. */
export type ColumnName = Exclude<keyof typeof COLUMNS, {union} | 'orientation'>;
"
    )
}
