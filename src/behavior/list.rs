//! An emitter's `behaviors`, compiled and sorted by what the step does with each.

use super::kernel::{Around, Kernel};
use super::script::{Script, check_declarations};
use super::sub_emitter::Link;
use crate::collision::{Response, Responses};
use crate::limits;
use crate::schema::{Key, Kind, Node, Setting, key};
use crate::store::{Column, ColumnSet, NamedColumn};

/// One item of the list.
pub enum Entry {
    Kernel(Box<dyn Kernel>),
    Link(Link),
    Collision(Response),
    Script(Script),
}

pub trait IntoEntry {
    fn into_entry(self) -> Entry;
}

impl<K: Kernel + 'static> IntoEntry for K {
    fn into_entry(self) -> Entry {
        Entry::Kernel(Box::new(self))
    }
}

impl IntoEntry for Link {
    fn into_entry(self) -> Entry {
        Entry::Link(self)
    }
}

impl IntoEntry for Response {
    fn into_entry(self) -> Entry {
        Entry::Collision(self)
    }
}

impl IntoEntry for Script {
    fn into_entry(self) -> Entry {
        Entry::Script(self)
    }
}

/// A kernel with what it has declared.
pub struct Stage {
    pub kernel: Box<dyn Kernel>,
    pub writes: ColumnSet,
    pub is_appearance: bool,
    pub follows_move: bool,
    /// It reads parameters.
    pub is_driven: bool,
}

/// A point in the list where the step pauses for user code.
pub struct ScriptCall {
    pub name: String,
    /// How many kernels come before it.
    pub position: usize,
}

#[derive(Default)]
pub struct Behaviors {
    pub kernels: Vec<Stage>,
    /// All that the kernels write.
    pub writes: ColumnSet,
    pub scripts: Vec<ScriptCall>,
    /// What the scripts declare, by the names they give.
    pub named_columns: Vec<NamedColumn>,
    pub links: Vec<Link>,
    pub collision: Option<Responses>,
    /// Some kernel follows the move.
    pub steers: bool,
    pub arrivals: Vec<Column<f32>>,
    pub wraps: bool,
    pub follows_camera: bool,
    /// The values of `age / life` where a curve or gradient jumps.
    pub edges: Vec<f64>,
}

impl Behaviors {
    pub const KEY: Key = key("behaviors").limit(limits::BEHAVIORS).rule(check_declarations);

    /// See [`Kernel::acts_in_world`].
    pub fn act_in_world(&self) -> bool {
        self.collision.is_some() || self.kernels.iter().any(|stage| stage.kernel.acts_in_world())
    }

    #[inline(never)]
    fn add_kernel(&mut self, kernel: Box<dyn Kernel>, is_driven: bool) {
        let writes = kernel.writes();
        self.writes = self.writes.union(writes);
        let follows_move = kernel.follows_move();
        self.steers |= follows_move;
        self.arrivals.extend(kernel.arrivals());
        self.wraps |= kernel.wraps_around().is_some();
        self.follows_camera |= kernel.wraps_around() == Some(Around::Camera);
        self.kernels.push(Stage { writes, follows_move, is_appearance: kernel.is_appearance(), is_driven, kernel });
    }
}

impl Setting for Behaviors {
    const KIND: Kind = Kind::List(&Kind::Union(super::BEHAVIORS));

    fn compile(node: &Node) -> Behaviors {
        let mut behaviors = Behaviors::default();
        node.compiler.edges.borrow_mut().clear();
        let items = node.json.items();
        for (index, item) in items.iter().enumerate() {
            // The path counts within the type, so that adding or moving a behaviour leaves the others their samples.
            let kind = item.text_at("type");
            let earlier = items[..index].iter().filter(|other| other.is_a(kind)).count();
            let named = node.named(kind, item);
            let node = named.numbered(earlier, item);
            let references = node.compiler.references.get();
            let entry = Entry::compile_variant(&node);
            let is_driven = node.compiler.references.get() > references;
            match entry {
                Entry::Kernel(kernel) => behaviors.add_kernel(kernel, is_driven),
                Entry::Link(link) => behaviors.links.push(link),
                Entry::Collision(response) => {
                    behaviors.collision.get_or_insert_with(|| Responses::new(&node)).add(response)
                }
                Entry::Script(Script { name, columns, .. }) => {
                    behaviors.named_columns.extend_from_slice(&columns.named);
                    behaviors.add_kernel(Box::new(columns), is_driven);
                    behaviors.scripts.push(ScriptCall { name, position: behaviors.kernels.len() });
                }
            }
        }
        behaviors.edges = node.compiler.edges.take();
        behaviors
    }
}
