//! The compile pass: from a checked description to kernels and a layout. It cannot fail.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::rc::Rc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::literals::{PAIR, POINT, VECTOR, is_euler};
use super::path::{Path, Step};
use super::table::{Either, Kind, Shorthand, Table};
use crate::json::Json;
use crate::placement::affine_from;
use crate::random::SampleKey;
use crate::simd::sin_cos;
use crate::store::{Column, Layout, Row};

/// A type that a key's value compiles to. The type decides the key's kind, so the two cannot disagree.
pub trait Setting {
    const KIND: Kind;

    fn compile(node: &Node) -> Self;
}

/// A setting that is an object with a table of its own.
pub trait Described: Setting {
    const TABLE: &'static Table;
}

/// What the parts of one emitter share while they are compiled.
#[derive(Default)]
pub struct Compiler {
    pub layout: RefCell<Layout>,
    /// Where curves and gradients jump, ascending.
    pub edges: RefCell<Vec<f64>>,
    /// The effect's settled declarations, by name, and how many references to them have been compiled.
    pub parameters: Rc<Json>,
    pub references: Cell<usize>,
}

impl Compiler {
    pub fn root<'a>(&'a self, json: &'a Json) -> Node<'a> {
        Node { json, path: Path::root(""), compiler: self }
    }

    pub fn compile<T: Setting>(&self, json: &Json) -> T {
        T::compile(&self.root(json))
    }
}

/// One value of a checked description. Its path names the columns and samples that it claims.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub json: &'a Json,
    path: Path<'a>,
    pub compiler: &'a Compiler,
}

impl<'a> Node<'a> {
    /// `json`, named `name` within this node.
    #[inline(never)]
    pub fn named(&'a self, name: &'a str, json: &'a Json) -> Node<'a> {
        Node { json, path: self.path.then(Step::Key(name)), ..*self }
    }

    #[inline(never)]
    pub fn numbered(&'a self, index: usize, json: &'a Json) -> Node<'a> {
        Node { json, path: self.path.then(Step::Index(index)), ..*self }
    }

    /// The value at `key`. A group, which has no name, is this node itself.
    #[inline(never)]
    pub fn at(&'a self, key: &'a str) -> Node<'a> {
        if key.is_empty() { *self } else { self.named(key, self.json.get(key)) }
    }

    #[inline(never)]
    pub fn get<T: Setting>(&self, key: &str) -> T {
        T::compile(&self.at(key))
    }

    #[inline(never)]
    pub fn sample_key(&self) -> SampleKey {
        SampleKey::named(&self.path.text())
    }

    /// A column of this node's own.
    #[inline(never)]
    pub fn column<T: Row>(&self, name: &str) -> Column<T> {
        self.compiler.layout.borrow_mut().add(&self.at(name).name())
    }

    /// The column of this name, which any part of the emitter may ask for.
    #[inline(never)]
    pub fn shared_column<T: Row>(&self, name: &str) -> Column<T> {
        self.find_column(name).unwrap_or_else(|| self.compiler.layout.borrow_mut().add(name))
    }

    /// A column that an earlier part of the emitter may have added.
    pub fn find_column<T: Row>(&self, name: &str) -> Option<Column<T>> {
        self.compiler.layout.borrow().find(name)
    }

    /// The column in which each particle keeps its sample for this node.
    #[inline(never)]
    pub fn sample_column(&self) -> Column<f32> {
        self.compiler.layout.borrow_mut().sample_column(&self.name())
    }

    pub fn name(&self) -> String {
        self.path.text()
    }

    /// The place of its word among `words`.
    #[inline(never)]
    pub fn choice(&self, words: &[&str]) -> usize {
        words.iter().position(|word| *word == self.json.as_text()).unwrap_or_default()
    }

    /// A number stands for all parts.
    #[inline(never)]
    fn part(&self, index: usize) -> f64 {
        self.json.items().get(index).unwrap_or(self.json).as_number()
    }

    #[inline(never)]
    fn fill(&self, parts: &mut [f32]) {
        parts.iter_mut().enumerate().for_each(|(index, part)| *part = self.part(index) as f32);
    }

    fn parts<const N: usize>(&self) -> [f32; N] {
        let mut parts = [0.0; N];
        self.fill(&mut parts);
        parts
    }
}

/// Linear RGBA.
#[derive(Clone, Copy)]
pub struct Rgba(pub Vec4);

macro_rules! settings {
    ($($type:ty: $kind:expr, |$node:ident| $value:expr;)*) => {$(
        impl Setting for $type {
            const KIND: Kind = $kind;

            fn compile($node: &Node) -> Self {
                $value
            }
        }
    )*};
}

settings! {
    f64: Kind::Number, |node| node.json.as_number();
    f32: Kind::Number, |node| node.json.as_number() as f32;
    // Through `i64`, so that a negative mask keeps its bits.
    u32: Kind::Whole, |node| node.json.as_number() as i64 as u32;
    usize: Kind::Whole, |node| node.json.as_number() as usize;
    bool: Kind::Flag, |node| node.json.as_flag() == Some(true);
    String: Kind::Text, |node| node.json.as_text().into();
    [f64; 2]: Kind::Parts(&PAIR), |node| [node.part(0), node.part(1)];
    Vec2: Kind::Parts(&POINT), |node| node.parts().into();
    Vec3: Kind::Parts(&VECTOR), |node| node.parts().into();
    Rgba: Kind::Color, |node| Rgba(node.parts().into());
    Quat: Kind::Orientation, |node| orientation(node);
    Affine3A: Kind::Matrix, |node| affine_from(&node.parts());
    Rc<[f32]>: Kind::Numbers, |node| node.json.floats().into();
    (): Kind::Ignored, |_node| ();
}

impl Kind {
    /// A vector, or one number for all three axes. It compiles to a `Vec3`.
    pub const EXTENT: Kind = Kind::Either(&Either {
        name: "extent",
        shorthands: &[Shorthand { fits: Json::is_number, kind: Kind::Number }],
        otherwise: Vec3::KIND,
    });
}

fn orientation(node: &Node) -> Quat {
    let parts = Vec4::from(node.parts());
    let order = match node.json.items() {
        [] => return Quat::IDENTITY,
        [_, _, _] => "XYZ",
        [_, _, _, order, ..] if is_euler(node.json) => order.as_text(),
        _ => return Quat::from_vec4(parts.normalize_or(Vec4::W)),
    };
    order.bytes().map(|letter| usize::from(letter - b'X')).fold(Quat::IDENTITY, |so_far, axis| {
        let (sin, cos) = sin_cos(parts[axis] * 0.5);
        so_far * Quat::from_vec4((Vec3::AXES[axis] * sin).extend(cos))
    })
}

impl<T: Setting> Setting for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND);

    fn compile(node: &Node) -> Self {
        node.json.items().iter().enumerate().map(|(index, item)| T::compile(&node.numbered(index, item))).collect()
    }
}

/// For a key that may stay missing.
impl<T: Setting> Setting for Option<T> {
    const KIND: Kind = T::KIND;

    fn compile(node: &Node) -> Self {
        (!node.json.is_null()).then(|| T::compile(node))
    }
}

/// As [`Unread`], for a `T` within a `T`.
pub struct Nested<T>(PhantomData<T>);

impl<T: Setting> Setting for Nested<T> {
    const KIND: Kind = Kind::Nested(|| T::KIND);

    fn compile(_: &Node) -> Self {
        Nested(PhantomData)
    }
}

/// A key that is checked and stored as a `T`, but that the simulation has no use for.
pub struct Unread<T>(PhantomData<T>);

impl<T: Setting> Setting for Unread<T> {
    const KIND: Kind = T::KIND;

    fn compile(_: &Node) -> Self {
        Unread(PhantomData)
    }
}
