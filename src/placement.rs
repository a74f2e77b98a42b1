//! An emitter's world matrix, with the parts of it that births and forces need.

use glam::{Affine3A, Mat3, Mat3A, Mat4, Quat, Vec3};

use crate::limits::MAGNITUDE;
use crate::simd::F4;

/// With all three sizes negated, it mirrors a mesh in X. Unlike one negative size, that holds however the mesh spins.
pub const HALF_TURN_ABOUT_X: Quat = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);

/// The scale of a play whose speeds and forces grow with it.
#[derive(Clone, Copy)]
pub struct MotionScale {
    pub is_on: bool,
    pub factor: f32,
    /// The play's origin.
    pub pivot: Vec3,
}

impl MotionScale {
    pub const OFF: MotionScale = MotionScale { is_on: false, factor: 1.0, pivot: Vec3::ZERO };

    #[inline(never)]
    pub fn of(play: &Affine3A) -> MotionScale {
        let mean = (play.x_axis.length() + play.y_axis.length() + play.z_axis.length()) / 3.0;
        // Turning alone changes a scale by its rounding.
        let factor = if (mean - 1.0).abs() < 1e-5 { 1.0 } else { mean.clamp(1e-6, 1e6) };
        MotionScale { is_on: true, factor, pivot: play.translation.into() }
    }

    /// Where a point of the world comes to lie in the larger picture.
    #[inline(always)]
    pub fn apply(&self, point: Vec3) -> Vec3 {
        if self.factor == 1.0 { point } else { self.pivot + (point - self.pivot) * self.factor }
    }
}

#[derive(Clone)]
pub struct Placement {
    pub matrix: Affine3A,
    /// A mirror shows as a negative X.
    pub scale: Vec3,
    /// The matrix's axes at unit length.
    pub axes: Mat3,
    pub rotation: Quat,
    /// Turns a birth's velocity into the world, without scaling it.
    pub heading: Mat3,
    /// The matrix only translates.
    pub is_upright: bool,
    /// It belongs to the play, so [`Placement::set`] leaves it as it is.
    pub motion_scale: MotionScale,
}

impl Placement {
    pub const IDENTITY: Placement = Placement {
        matrix: Affine3A::IDENTITY,
        scale: Vec3::ONE,
        axes: Mat3::IDENTITY,
        rotation: Quat::IDENTITY,
        heading: Mat3::IDENTITY,
        is_upright: true,
        motion_scale: MotionScale::OFF,
    };

    pub fn new(matrix: Affine3A) -> Placement {
        let mut placement = Placement::IDENTITY;
        placement.set(matrix);
        placement
    }

    #[inline(never)]
    pub fn set(&mut self, matrix: Affine3A) {
        let same_axes = matrix.matrix3 == self.matrix.matrix3;
        self.matrix = matrix;
        if same_axes {
            return;
        }
        let mut columns = matrix.matrix3.to_cols_array_2d().map(Vec3::from);
        self.scale = columns.map(Vec3::length).into();
        columns = std::array::from_fn(|axis| columns[axis].normalize_or(Vec3::AXES[axis]));
        if columns[0].cross(columns[1]).dot(columns[2]) < 0.0 {
            self.scale.x = -self.scale.x;
            columns[0] = -columns[0];
        }
        self.axes = Mat3::from_cols(columns[0], columns[1], columns[2]);
        self.rotation = Quat::from_vec4(glam::Vec4::from(Quat::from_mat3(&self.axes)).normalize_or(glam::Vec4::W));
        // The same as the axes unless the matrix shears, where three.quarks treats velocities like normals.
        self.heading = if self.axes.determinant() > 1e-4 { inverse_or_zero(self.axes).transpose() } else { self.axes };
        self.is_upright = matrix.matrix3 == Mat3A::IDENTITY;
    }

    pub fn origin(&self) -> Vec3 {
        self.matrix.translation.into()
    }

    /// The matrix's axes at unit length, with its mirror if it has one.
    pub fn unit_axes(&self) -> Mat3 {
        Mat3 { x_axis: self.axes.x_axis * self.scale.x.signum(), ..self.axes }
    }

    pub fn world_to_local(&self) -> Mat3 {
        inverse_or_zero(self.matrix.matrix3.into())
    }

    /// As [`Placement::world_to_local`], but an axis that is scaled to nothing leaves the others as they are.
    pub fn force_to_local(&self) -> Mat3 {
        self.shrinking() * self.heading.transpose()
    }

    /// Divides by the scale before it undoes the rotation, as three.quarks does.
    pub fn skewed_force_to_local(&self) -> Mat3 {
        self.axes.transpose() * self.shrinking()
    }

    fn shrinking(&self) -> Mat3 {
        Mat3::from_diagonal(self.scale.map(|scale| if scale.abs() > 1e-12 { scale.recip() } else { 0.0 }))
    }

    pub fn is_mirrored(&self) -> bool {
        self.scale.x < 0.0
    }
}

#[inline(never)]
pub fn inverse_or_zero(matrix: Mat3) -> Mat3 {
    Some(matrix.inverse()).filter(Mat3::is_finite).unwrap_or(Mat3::ZERO)
}

/// Keeps every entry small enough that one more product cannot overflow.
#[inline(never)]
pub fn bounded(matrix: Affine3A) -> Affine3A {
    let lanes: [F4; 3] = bytemuck::cast(matrix.to_cols_array());
    Affine3A::from_cols_array(&bytemuck::cast(lanes.map(|lanes| lanes.clamp(MAGNITUDE as f32))))
}

pub fn affine_from(columns: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(columns))
}
