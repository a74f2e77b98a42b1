//! A bounding volume hierarchy over triangles, four boxes to a node, which one test in lanes goes through.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::simd::{F4, V3, with_last};
use crate::{Error, memory};

/// Below this depth, sets are halved by count, which bounds the depth whatever the triangles are.
const DEEPEST_BY_PLACE: usize = 24;
/// Three nodes wait at each depth, and halving takes ten more levels at most.
const STACK: usize = 128;
/// Marks a child that is a triangle.
const LEAF: u32 = 1 << 31;

type Corners = [Vec3; 3];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// By axis, then by child.
    low: [[f32; 4]; 3],
    high: [[f32; 4]; 3],
    /// 0, the root, stands for none.
    children: [u32; 4],
}

pub struct Bvh {
    triangles: Vec<Corners>,
    nodes: Vec<Node>,
    /// The corners of the box around all of it.
    pub low: Vec3,
    pub high: Vec3,
}

#[derive(Clone, Copy)]
struct Bounds {
    low: F4,
    high: F4,
}

impl Bounds {
    const EMPTY: Bounds = Bounds { low: F4::splat(f32::MAX), high: F4::splat(f32::MIN) };

    #[inline(always)]
    fn add(&mut self, low: F4, high: F4) {
        self.low = self.low.min(low);
        self.high = self.high.max(high);
    }

    #[inline(never)]
    fn of(triangle: &Corners) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for corner in triangle {
            let lanes = F4::new([corner.x, corner.y, corner.z, 0.0]);
            bounds.add(lanes, lanes);
        }
        bounds
    }
}

/// Its centre and, as a fourth axis, its size: a floor's few large triangles are thus kept apart from the furniture.
#[inline(always)]
fn place_of(triangle: &Corners) -> F4 {
    let Bounds { low, high } = Bounds::of(triangle);
    let [x, y, z, _] = (high - low).broadcast();
    with_last(low + high, x.max(y).max(z))
}

/// Sorts triangles into the two sides of the middle of their widest axis, and returns how many the first has.
#[inline(never)]
fn divide(triangles: &mut [Corners]) -> usize {
    let mut places = Bounds::EMPTY;
    for place in triangles.iter().map(place_of) {
        places.add(place, place);
    }
    let widths = places.high - places.low;
    let [x, y, z, size] = widths.broadcast();
    let axis = 1 << widths.ge(x.max(y).max(z).max(size)).bits().trailing_zeros();
    let middle = (places.low + places.high) * 0.5;
    let mut count = 0;
    for index in 0..triangles.len() {
        if place_of(&triangles[index]).lt(middle).bits() & axis != 0 {
            triangles.swap(count, index);
            count += 1;
        }
    }
    count
}

impl Bvh {
    /// `numbers` has nine for each triangle, and at least one triangle.
    pub fn new(numbers: &[f32]) -> Result<Bvh, Error> {
        let triangles: &[Corners] = bytemuck::cast_slice(numbers);
        // Only a node whose children are all triangles has fewer than four.
        let most_nodes = 2 * triangles.len() / 3 + 1;
        memory::require(size_of_val(triangles) + most_nodes * size_of::<Node>())?;
        let nodes = Vec::with_capacity(most_nodes);
        let mut bvh = Bvh { triangles: triangles.to_vec(), nodes, low: Vec3::ZERO, high: Vec3::ZERO };
        let bounds = bvh.add_node(0, triangles.len(), 0);
        bvh.low = Vec3::from_slice(&bounds.low.to_array());
        bvh.high = Vec3::from_slice(&bounds.high.to_array());
        Ok(bvh)
    }

    fn add_node(&mut self, start: usize, end: usize, depth: usize) -> Bounds {
        // A part lies between two neighbouring cuts. The largest is cut until there are four.
        let mut cuts = [start, end, end, end, end];
        for _ in 1..(end - start).min(4) {
            let size = |part: usize| cuts[part + 1] - cuts[part];
            let largest = (1..3).fold(0, |largest, part| if size(part) > size(largest) { part } else { largest });
            let part = &mut self.triangles[cuts[largest]..cuts[largest + 1]];
            let count = if depth < DEEPEST_BY_PLACE { divide(part) } else { 0 };
            cuts.copy_within(largest + 1..4, largest + 2);
            cuts[largest + 1] = cuts[largest] + if count == 0 { part.len() / 2 } else { count };
        }
        let index = self.nodes.len();
        self.nodes.push(Node::zeroed());
        let mut whole = Bounds::EMPTY;
        for lane in 0..(end - start).min(4) {
            let (child, bounds) = match cuts[lane + 1] - cuts[lane] {
                1 => (LEAF | cuts[lane] as u32, Bounds::of(&self.triangles[cuts[lane]])),
                _ => (self.nodes.len() as u32, self.add_node(cuts[lane], cuts[lane + 1], depth + 1)),
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            for axis in 0..3 {
                node.low[axis][lane] = bounds.low.to_array()[axis];
                node.high[axis][lane] = bounds.high.to_array()[axis];
            }
            whole.add(bounds.low, bounds.high);
        }
        whole
    }

    /// Visits the triangles whose boxes a path comes within `margin` of. `visit` returns the fraction of the path that
    /// is still of interest.
    #[inline(always)]
    pub fn along(&self, from: Vec3, travel: Vec3, margin: Vec3, mut visit: impl FnMut(&Corners) -> f32) {
        // Finite even across a path that does not move, so that no product is NaN.
        let pace = V3::splat(travel.recip()).clamp(1e30);
        let [ahead, behind] = [V3::splat(from + margin), V3::splat(from - margin)];
        let lanes = |[x, y, z]: [[f32; 4]; 3]| V3::new(F4::new(x), F4::new(y), F4::new(z));
        let mut latest = F4::ONE;
        let mut waiting = [0u32; STACK];
        let mut count = 1;
        while count > 0 {
            count -= 1;
            let next = waiting[count % STACK];
            if next >= LEAF {
                latest = F4::splat(visit(&self.triangles[(next - LEAF) as usize]));
                continue;
            }
            let node = &self.nodes[next as usize];
            let low = (lanes(node.low) - ahead) * pace;
            let high = (lanes(node.high) - behind) * pace;
            let enters = low.x.min(high.x).max(low.y.min(high.y)).max(low.z.min(high.z)).max(F4::ZERO);
            let leaves = low.x.max(high.x).min(low.y.max(high.y)).min(low.z.max(high.z)).min(latest);
            let mut met = enters.le(leaves).bits();
            while met != 0 {
                let child = node.children[met.trailing_zeros() as usize % 4];
                waiting[count % STACK] = child;
                count += usize::from(child != 0);
                met &= met - 1;
            }
        }
    }
}
