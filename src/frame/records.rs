//! The records that a renderer draws. This is the one definition of their layout: JavaScript asks for it.
//!
//! A record is a row of parts, and a part is a row of `vec4`s. Everything is in world space.

use bytemuck::{Pod, Zeroable};

use crate::effect::{EmitterSpec, RenderMode};
use crate::simd::F4;

/// The names and sizes of the attributes that share one `vec4`, from its first lane on.
type Lanes = &'static [(&'static str, usize)];

pub trait Part: Pod {
    /// One entry per field.
    const ATTRIBUTES: &'static [Lanes];
    const VECTORS: usize = size_of::<Self>() / size_of::<F4>();

    /// The part at the front of `record`, and what follows it.
    #[inline(always)]
    fn split(record: &[F4]) -> (&Self, &[F4]) {
        let (part, rest) = record.split_at(Self::VECTORS);
        (&bytemuck::cast_slice(part)[0], rest)
    }

    #[inline(always)]
    fn split_mut(record: &mut [F4]) -> (&mut Self, &mut [F4]) {
        let (part, rest) = record.split_at_mut(Self::VECTORS);
        (&mut bytemuck::cast_slice_mut(part)[0], rest)
    }
}

/// Declares parts. Each field is an `F4`, followed by the attributes under which a shader reads its lanes.
macro_rules! parts {
    ($($(#[$doc:meta])* $part:ident { $($(#[$field_doc:meta])* $field:ident: $($name:ident[$size:literal])+,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        pub struct $part {
            $($(#[$field_doc])* pub $field: F4,)+
        }

        impl Part for $part {
            const ATTRIBUTES: &'static [Lanes] = &[$(&[$((stringify!($name), $size)),+]),+];
        }

        $(const _: () = assert!((0 $(+ $size)+) * size_of::<f32>() <= size_of::<F4>());)+
    )+};
}

parts! {
    /// What every record but a trail's begins with.
    Sprite {
        position: particlePosition[3] particleRotation[1],
        size: particleSize[3] particleTile[1],
        color: particleColor[4],
    }
    Stretch {
        /// The velocity times `speedFactor`, and `lengthFactor`.
        velocity: particleStretch[4],
    }
    Orientation {
        quaternion: particleQuaternion[4],
    }
    /// Ends the records of a batch that asks for it, with the emitter's own values after it.
    Progress {
        progress: particleProgress[1] particleRandom[1] particleAge[1] particleTime[1],
    }
    /// One piece of a trail. At either end of the trail, the missing neighbour is the end itself.
    Segment {
        /// The point before the start, and the tile.
        before: trailBefore[4],
        /// The older end, and the width there.
        start: trailStart[4],
        /// The newer end, and the width there.
        end: trailEnd[4],
        /// The point after the end, and `the segment's number + the trail's points · PLACE_BASE`.
        after: trailAfter[4],
        start_color: trailStartColor[4],
        end_color: trailEndColor[4],
    }
    /// Follows the segment of a shaped strip, whose `after` numbers each segment as a trail of its own.
    Along {
        /// At the start and at the end: the texture's `u`, and then how far it is from the head to the tail.
        places: trailU[2] trailAlong[2],
    }
    /// The directions in which a strip's width lies, if it does not turn to the camera.
    Sides {
        start: trailStartSide[3],
        end: trailEndSide[3],
    }
}

/// Keeps a segment's two numbers apart within what an `f32` holds exactly.
pub const PLACE_BASE: f32 = 4096.0;

/// Which `vec4` of its part a field is.
macro_rules! vector_of {
    ($part:ty, $field:ident) => {
        const { std::mem::offset_of!($part, $field) / size_of::<$crate::simd::F4>() }
    };
}
pub(super) use vector_of;

/// Render modes that write the same records.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub enum RecordKind {
    Sprite,
    Stretched,
    Mesh,
    Trail,
    Ribbon,
    Blade,
}

impl RecordKind {
    pub fn of(spec: &EmitterSpec) -> RecordKind {
        match spec.mode {
            _ if spec.strip.as_ref().is_some_and(|strip| strip.has_sides()) => RecordKind::Blade,
            _ if spec.strip.is_some() => RecordKind::Ribbon,
            RenderMode::Sprite if spec.stance.leaves_view() => RecordKind::Mesh,
            RenderMode::Sprite => RecordKind::Sprite,
            RenderMode::Stretched { .. } => RecordKind::Stretched,
            RenderMode::Mesh { .. } => RecordKind::Mesh,
            RenderMode::Trail(_) => RecordKind::Trail,
        }
    }

    pub fn is_segment(self) -> bool {
        matches!(self, RecordKind::Trail | RecordKind::Ribbon | RecordKind::Blade)
    }
}

/// Where a shader finds an attribute, in `f32`s.
pub struct Attribute {
    pub name: &'static str,
    pub offset: usize,
    pub size: usize,
}

/// The parts of a batch's records.
#[derive(Clone, Copy)]
pub struct Format {
    pub kind: RecordKind,
    /// The `vec4`s of [`Progress`] and of the values after it; 0 without them.
    pub end_vectors: usize,
    /// `vec4`s per record.
    pub stride: usize,
}

impl Format {
    /// With a number of `values`, even 0, the records have [`Progress`].
    pub fn new(kind: RecordKind, values: Option<usize>) -> Format {
        let end_vectors = values.map_or(0, |values| Progress::VECTORS + values.div_ceil(4));
        let stride = parts_of(kind, false).iter().map(|part| part.len()).sum::<usize>() + end_vectors;
        Format { kind, end_vectors, stride }
    }

    /// The `vec4` that holds the point by which a record is sorted.
    pub fn sorted_by(self) -> usize {
        match self.kind {
            RecordKind::Sprite | RecordKind::Stretched | RecordKind::Mesh => vector_of!(Sprite, position),
            RecordKind::Trail | RecordKind::Ribbon | RecordKind::Blade => vector_of!(Segment, start),
        }
    }

    pub fn each_attribute(self, mut visit: impl FnMut(Attribute)) {
        let mut vector = 0;
        for part in &parts_of(self.kind, self.end_vectors > 0) {
            for &lanes in *part {
                let mut offset = vector * 4;
                for &(name, size) in lanes {
                    visit(Attribute { name, offset, size });
                    offset += size;
                }
                vector += 1;
            }
        }
    }
}

fn parts_of(kind: RecordKind, has_progress: bool) -> [&'static [Lanes]; 4] {
    let progress = if has_progress { Progress::ATTRIBUTES } else { &[] };
    match kind {
        RecordKind::Sprite => [Sprite::ATTRIBUTES, &[], &[], progress],
        RecordKind::Stretched => [Sprite::ATTRIBUTES, Stretch::ATTRIBUTES, &[], progress],
        RecordKind::Mesh => [Sprite::ATTRIBUTES, Orientation::ATTRIBUTES, &[], progress],
        RecordKind::Trail => [Segment::ATTRIBUTES, &[], &[], progress],
        RecordKind::Ribbon => [Segment::ATTRIBUTES, Along::ATTRIBUTES, &[], progress],
        RecordKind::Blade => [Segment::ATTRIBUTES, Along::ATTRIBUTES, Sides::ATTRIBUTES, progress],
    }
}
