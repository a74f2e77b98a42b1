//! Behaviours: kernels that change a block of rows at birth or on each step.

mod by_speed;
mod kernel;
mod list;
mod steering;
mod world_axes;

pub use kernel::{AlongLength, Block, OverLife, Reads, Uniforms, add_uniform};
pub use list::{Behaviors, Stage};
use list::{Entry, IntoEntry};
pub use steering::Arrival;
pub use sub_emitter::{Traits, Trigger};

use crate::collision::Response;
use crate::schema::variants;

/// Declares each file and the behaviours in it. They appear in the manual in this order.
macro_rules! behaviors {
    ($($file:ident: $($behavior:ident),+;)*) => {
        $(mod $file;)*

        variants! {
            pub const BEHAVIORS = "behaviour" for Entry {
                $($($file::$behavior => IntoEntry::into_entry,)+)*
                Response => IntoEntry::into_entry,
            }
        }
    };
}

behaviors! {
    force: ApplyForce, ForceOverLife;
    gravity: Gravity;
    speed: SpeedOverLife;
    limit_speed: LimitSpeed;
    drag: Drag;
    orbit: Orbit;
    velocity_over_life: VelocityOverLife;
    inherit_velocity: InheritVelocity;
    emit_direction: ChangeEmitDirection;
    noise: Noise;
    turbulence: Turbulence;
    sequences: Sequences;
    homing: Homing;
    follow_path: FollowPath;
    conform: ConformToSphere;
    vector_field: VectorField;
    kill_volume: KillVolume;
    wrap: Wrap;
    color: ColorOverLife, ColorBySpeed;
    size: SizeOverLife, SizeBySpeed;
    rotation: RotationOverLife, RotationBySpeed, Rotation3DOverLife;
    frame: FrameOverLife;
    trail_width: WidthOverLength;
    trail_color: ColorOverLength;
    sub_emitter: Link;
    script: Script;
    fields: ApplyFields;
}
