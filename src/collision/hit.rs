//! Where a moving point first meets a simple solid that lies at the origin.

use glam::Vec3;

pub struct Hit {
    /// The fraction of the path travelled; 0 for a path that began inside.
    pub fraction: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

pub fn sweep_plane(normal: Vec3, from: Vec3, travel: Vec3, radius: f32) -> Option<Hit> {
    let gap = from.dot(normal) - radius;
    let approach = -travel.dot(normal);
    if gap < 0.0 {
        return Some(Hit { fraction: 0.0, point: from - normal * gap, normal });
    }
    (approach > gap).then(|| Hit { fraction: gap / approach, point: from + travel * (gap / approach), normal })
}

pub fn sweep_sphere(radius: f32, from: Vec3, travel: Vec3) -> Option<Hit> {
    let clearance = from.length_squared() - radius * radius;
    let approach = -from.dot(travel);
    let fraction = if clearance < 0.0 {
        0.0
    } else {
        let speed = travel.length_squared();
        // From the closest point of the path, which stays precise when the path is far longer than the radius.
        let depth = radius * radius - (from + travel * (approach / speed)).length_squared();
        if approach <= 0.0 || depth <= 0.0 {
            return None;
        }
        approach / speed - (depth / speed).sqrt()
    };
    (fraction <= 1.0).then(|| {
        let normal = (from + travel * fraction).normalize_or(Vec3::Y);
        Hit { fraction: fraction.max(0.0), point: normal * radius, normal }
    })
}

pub fn sweep_box(half: Vec3, from: Vec3, travel: Vec3) -> Option<Hit> {
    let depths = half - from.abs();
    let mut enter = 0.0;
    let mut leave = 1.0f32;
    let mut face = None;
    if depths.min_element() > 0.0 {
        face = Some(depths.min_position());
    } else {
        for axis in 0..3 {
            let inward = -travel[axis] * from[axis].signum();
            if depths[axis] <= 0.0 {
                if inward <= 0.0 {
                    return None;
                }
                if -depths[axis] / inward >= enter {
                    enter = -depths[axis] / inward;
                    face = Some(axis);
                }
            }
            if travel[axis] != 0.0 {
                leave = leave.min((half[axis] * travel[axis].signum() - from[axis]) / travel[axis]);
            }
        }
    }
    let axis = face.filter(|_| enter <= leave)?;
    let normal = Vec3::AXES[axis] * from[axis].signum();
    let mut point = from + travel * enter;
    point[axis] = half[axis] * normal[axis];
    Some(Hit { fraction: enter, point, normal })
}
