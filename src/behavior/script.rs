//! The columns and generators that a user's own behaviour declares. The step pauses for the behaviour itself.

use super::kernel::{Block, Kernel};
use crate::generator::{COLOR_GENERATORS, Color, Value};
use crate::json::{Json, count_to_text, join};
use crate::limits::SCRIPT_COLUMNS;
use crate::schema::{Cursor, Either, Kind, Node, Range, Setting, Shorthand, Table, key, table};
use crate::simd::F4;
use crate::store::{Column, ColumnSet, NamedColumn, Span};

fn is_color(json: &Json) -> bool {
    COLOR_GENERATORS.place_of(json).is_some()
}

const VALUE_OR_COLOR: Kind = Kind::Either(&Either {
    name: "value or colour",
    shorthands: &[Shorthand { fits: is_color, kind: Kind::Union(COLOR_GENERATORS) }],
    otherwise: Value::KIND,
});

table! {
    /// Your own behaviour. A function alone stands for one that has only `update`.
    pub struct Script = Table::typed("Script");
    keys {
        /// Called once per emitter and step.
        _update: () = key("update").typescript("ScriptFunction").expected(),
        /// In Rust, the name that the world was given the `Behavior` under.
        pub name: String = key("name"),
        /// Extra f32 columns, by name, with their values per row. They start at 0.
        _columns: () = key("columns").of(Kind::Map(&Kind::Whole)).range(Range::new(1.0, 4.0)),
        /// Each becomes a column that holds the generator's value at the particle's age.
        _generators: () = key("generators").of(Kind::Map(&VALUE_OR_COLOR)),
    }
    derived(node) {
        pub columns: ScriptColumns = ScriptColumns::new(node),
    }
}

/// The rule of a list of behaviours: the names that its scripts declare are few, and all differ.
pub fn check_declarations(behaviors: &mut Json, at: &Cursor) {
    let mut names = Vec::new();
    for (index, behavior) in behaviors.items().iter().enumerate() {
        for list in ["columns", "generators"] {
            for (name, value) in behavior.get(list).entries() {
                if names.len() == SCRIPT_COLUMNS {
                    let most = count_to_text(SCRIPT_COLUMNS);
                    let remedy = join(&["an emitter may declare at most ", &most, " columns and generators"]);
                    return at.index(index).fail_key(behavior, list, &remedy);
                }
                if names.contains(&name.as_str()) {
                    let remedy = "another script of this emitter declares that name; choose another";
                    return at.index(index).key(list).key(name).fail(value, remedy);
                }
                names.push(name);
            }
        }
    }
}

enum Source {
    Plain(Span),
    Value(Value, Column<f32>),
    Color(Color, Column<[f32; 4]>),
}

/// Zeroes the declared columns at birth, and evaluates the declared generators just before the script runs.
#[derive(Default)]
pub struct ScriptColumns {
    pub named: Vec<NamedColumn>,
    sources: Vec<Source>,
}

impl ScriptColumns {
    fn new(script: &Node) -> ScriptColumns {
        let mut columns = ScriptColumns::default();
        let plain = script.at("columns");
        for (name, width) in plain.json.entries() {
            let path = plain.named(name, width).name();
            let span = script.compiler.layout.borrow_mut().add_span(&path, width.as_number() as u32);
            columns.add(name, span, Source::Plain(span));
        }
        let generators = script.at("generators");
        for (name, json) in generators.json.entries() {
            let node = generators.named(name, json);
            if is_color(json) {
                let column = node.column("value");
                columns.add(name, column.span(), Source::Color(Color::compile(&node), column));
            } else {
                let column = node.column("value");
                columns.add(name, column.span(), Source::Value(Value::compile(&node), column));
            }
        }
        columns
    }

    #[inline(never)]
    fn add(&mut self, name: &str, span: Span, source: Source) {
        self.named.push(NamedColumn { name: name.into(), span });
        self.sources.push(source);
    }
}

impl Kernel for ScriptColumns {
    fn writes(&self) -> ColumnSet {
        ColumnSet::NONE
    }

    fn birth(&self, block: &mut Block) {
        for column in &self.sources {
            if let Source::Plain(span) = column {
                block.rows.flat(*span).iter().for_each(|cell| cell.set(F4::ZERO));
            }
        }
        self.step(block);
    }

    #[inline(never)]
    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        for source in &self.sources {
            match source {
                Source::Plain(_) => {}
                Source::Value(value, column) => value.fill_column(progress, rows, *column, &mut work.parameter),
                Source::Color(color, column) => color.fill(progress, rows, *column, uniforms.seed, uniforms.step),
            }
        }
    }
}
