//! The columns and generators that a user's own behaviour declares. The step pauses for the behaviour itself.

use super::{Block, Kernel};
use crate::generator::{COLOR_KINDS, Color, Shading, Value};
use crate::limits::SCRIPT_COLUMNS;
use crate::random::Random;
use crate::reader::{Fields, Range};
use crate::simd::F4;
use crate::store::{Column, Span};

/// A point in the behaviour list where user code runs.
pub struct Script {
    pub name: String,
    /// How many kernels come before it.
    pub position: usize,
}

/// Zeroes the declared columns at birth, and evaluates the declared generators just before the script runs.
#[derive(Default)]
pub struct ScriptColumns {
    plain: Vec<Span>,
    values: Vec<(Value, Column<f32>)>,
    colors: Vec<(Color, Column<[f32; 4]>)>,
}

impl ScriptColumns {
    pub fn read(fields: &mut Fields, named: &mut Vec<(String, Span)>) -> ScriptColumns {
        let mut columns = ScriptColumns::default();
        let layout = &fields.reading.layout;
        for group in ["columns", "generators"] {
            let mut list = fields.open(group);
            for (name, json) in list.json.entries() {
                if named.len() >= SCRIPT_COLUMNS {
                    fields.fail(
                        group,
                        &format!("an emitter may declare at most {SCRIPT_COLUMNS} columns and generators"),
                    );
                    break;
                }
                if named.iter().any(|(taken, _)| taken == name) {
                    list.fail(name, "another script of this emitter declares that name; choose another");
                }
                let span = if group == "columns" {
                    let width = list.whole(name, 1.0, Range(1.0, 4.0));
                    columns.plain.push(layout.borrow_mut().add_span(width));
                    columns.plain[columns.plain.len() - 1]
                } else if COLOR_KINDS.contains(&json.kind()) {
                    let (color, column) = (Color::read(&mut list, name), layout.borrow_mut().add());
                    columns.colors.push((color, column));
                    column.span()
                } else {
                    let (value, column) = (Value::read(&mut list, name, 0.0), layout.borrow_mut().add());
                    columns.values.push((value, column));
                    column.span()
                };
                named.push((name.clone(), span));
            }
            fields.close(group, list);
        }
        columns
    }
}

impl Kernel for ScriptColumns {
    fn birth(&self, block: &mut Block, _: &mut Random) {
        for span in &self.plain {
            block.rows.flat(*span).iter().for_each(|cell| cell.set(F4::ZERO));
        }
        self.step(block);
    }

    fn step(&self, Block { rows, progress, work, around, .. }: &mut Block) {
        for (value, column) in &self.values {
            for (cell, &mut lanes) in rows.groups(*column).iter().zip(value.fill(progress, rows, &mut work.values[0])) {
                cell.set(lanes);
            }
        }
        for &(ref color, column) in &self.colors {
            rows.fill(column, [F4::ONE; 4]);
            let noise_seed = around.seed.wrapping_add(around.step);
            color.shade(
                progress,
                rows,
                &Shading { base: column, tint: F4::ONE, out: column, saved: column, noise_seed },
            );
        }
    }
}
