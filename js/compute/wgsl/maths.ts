// The twins of src/simd, src/random.rs and src/placement.rs.

const GOLDEN = 0x9e3779b9;

function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

const subkey = (key: number, number: number): number => scramble((key + GOLDEN) ^ number);

/** The hash of a path in a description, or of a numbered key under it. */
export function keyOf(path: string, ...numbers: number[]): string {
  return `${[...new TextEncoder().encode(path), ...numbers].reduce(subkey, 0)}u`;
}

export const MATHS = /* wgsl */ `
const PI = 3.14159265;
const TAU = 6.28318531;
const MAGNITUDE = 1e16f;
const NONE = 0xffffffffu;
const ZERO = vec3f(0.0);
const X = vec3f(1.0, 0.0, 0.0);
const Y = vec3f(0.0, 1.0, 0.0);
const Z = vec3f(0.0, 0.0, 1.0);
const IDENTITY = mat3x3f(X, Y, Z);
const UNTURNED = vec4f(0.0, 0.0, 0.0, 1.0);
// With all three sizes negated, it mirrors a mesh in X.
const HALF_TURN_ABOUT_X = vec4f(X, 0.0);

fn given(number: f32) -> f32 {
  return number;
}
fn scramble(input: u32) -> u32 {
  var bits = (input ^ (input >> 16u)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  return bits ^ (bits >> 16u);
}
fn subkey(key: u32, number: u32) -> u32 {
  return scramble((key + ${GOLDEN}u) ^ number);
}
fn unitFrom(bits: u32) -> f32 {
  return f32(bits >> 8u) / 16777216.0;
}
fn bitsOf(id: u32, key: u32) -> u32 {
  return scramble((scramble(id + act.seed.x) ^ act.seed.y) + key);
}
fn sample(key: u32) -> f32 {
  return unitFrom(bitsOf(p.id, key));
}
// A whole number plus a constant, as the CPU hashes it.
fn wholeBits(number: f32) -> u32 {
  return 0x4b400000u + bitcast<u32>(i32(number));
}

// The built-in ones may be off by 2^-11, which an orbit would add up on every step.
fn sinCos(angle: f32) -> vec2f {
  let quarters = round(angle * (2.0 / PI));
  let x = clamp(((angle - quarters * 1.5703125) - quarters * 4.837513e-4) - quarters * 7.54979e-8, -1.0, 1.0);
  let xx = x * x;
  let sine = x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx / 362880.0)));
  let cosine = 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx / 40320.0)));
  let quadrant = i32(quarters) & 3;
  let pair = select(vec2f(sine, cosine), vec2f(cosine, -sine), (quadrant & 1) == 1);
  return select(pair, -pair, quadrant >= 2);
}
fn cubeRoot(number: f32) -> f32 {
  return select(0.0, pow(number, 1.0 / 3.0), number > 0.0);
}
fn lerp(a: f32, b: f32, share: f32) -> f32 {
  return a + (b - a) * share;
}
fn reciprocalOrZero(numbers: vec3f) -> vec3f {
  return select(ZERO, 1.0 / numbers, abs(numbers) > vec3f(1e-12));
}
fn signum(number: f32) -> f32 {
  return select(1.0, -1.0, number < 0.0);
}
fn largest(parts: vec3f) -> f32 {
  return max(parts.x, max(parts.y, parts.z));
}
fn bounded(parts: vec3f) -> vec3f {
  return clamp(parts, vec3f(-MAGNITUDE), vec3f(MAGNITUDE));
}
// By their bits, since a shader may assume that all numbers are finite.
fn areFinite(parts: vec3f) -> bool {
  return all((bitcast<vec3u>(parts) & vec3u(0x7f800000u)) != vec3u(0x7f800000u));
}
fn unitOr(vector: vec3f, otherwise: vec3f) -> vec3f {
  let size = length(vector);
  return select(otherwise, vector / size, size > 1e-18 && size < 3e38);
}
// The part of a vector that is at right angles to a unit axis.
fn across(vector: vec3f, axis: vec3f) -> vec3f {
  return vector - axis * dot(vector, axis);
}
fn turned(vector: vec3f, axis: vec3f, angle: f32) -> vec3f {
  let turn = sinCos(angle);
  let along = axis * dot(axis, vector);
  return along + (vector - along) * turn.y + cross(axis, vector) * turn.x;
}
// The unit vector in the XY plane.
fn spokeAt(angle: f32) -> vec3f {
  return vec3f(sinCos(angle).yx, 0.0);
}
// The unit vector above a spoke, at a height.
fn raised(spoke: vec3f, height: f32) -> vec3f {
  return vec3f(spoke.xy * sqrt(max(1.0 - height * height, 0.0)), height);
}
fn anyDirection(azimuth: u32, elevation: u32) -> vec3f {
  return raised(spokeAt(sample(azimuth) * TAU), sample(elevation) * 2.0 - 1.0);
}

fn about(axis: vec3f, angle: f32) -> vec4f {
  let turn = sinCos(angle * 0.5);
  return vec4f(axis * turn.x, turn.y);
}
fn times(a: vec4f, b: vec4f) -> vec4f {
  return vec4f(b.xyz * a.w + a.xyz * b.w + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}
fn conjugate(turn: vec4f) -> vec4f {
  return vec4f(-turn.xyz, turn.w);
}
fn unitTurn(turn: vec4f) -> vec4f {
  let size = length(turn);
  return select(UNTURNED, turn / size, size > 1e-18 && size < 3e38);
}
fn rotated(turn: vec4f, vector: vec3f) -> vec3f {
  return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + vector * turn.w);
}
fn matrixOf(turn: vec4f) -> mat3x3f {
  return mat3x3f(rotated(turn, X), rotated(turn, Y), rotated(turn, Z));
}
// Turns -Z along a direction, with Y up.
fn facing(direction: vec3f) -> vec4f {
  let back = unitOr(-direction, Z);
  let level = unitOr(vec3f(back.x, 0.0, back.z), Z);
  let yaw = unitOr(level + Z, X);
  let pitch = unitOr(vec3f(0.0, -back.y, dot(back, level) + 1.0), Z);
  return times(vec4f(Y * yaw.x, yaw.z), vec4f(X * pitch.y, pitch.z));
}

fn axesOf(matrix: mat4x3f) -> mat3x3f {
  return mat3x3f(matrix[0], matrix[1], matrix[2]);
}
fn placed(matrix: mat4x3f, point: vec3f) -> vec3f {
  return matrix * vec4f(point, 1.0);
}
fn diagonal(parts: vec3f) -> mat3x3f {
  return mat3x3f(X * parts.x, Y * parts.y, Z * parts.z);
}
fn inverseOrZero(axes: mat3x3f) -> mat3x3f {
  let volume = determinant(axes);
  let rows = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  return transpose(rows) * select(0.0, 1.0 / volume, abs(volume) > 1e-36);
}
// A mirror shows as a negative X.
fn scaleOf(matrix: mat4x3f) -> vec3f {
  let mirror = signum(determinant(mat3x3f(unitOr(matrix[0], X), unitOr(matrix[1], Y), unitOr(matrix[2], Z))));
  return vec3f(length(matrix[0]) * mirror, length(matrix[1]), length(matrix[2]));
}
fn isMirrored(matrix: mat4x3f) -> bool {
  return scaleOf(matrix).x < 0.0;
}
// At unit length, and without any mirror.
fn unitAxesOf(matrix: mat4x3f) -> mat3x3f {
  let axes = mat3x3f(unitOr(matrix[0], X), unitOr(matrix[1], Y), unitOr(matrix[2], Z));
  return axes * diagonal(vec3f(signum(determinant(axes)), 1.0, 1.0));
}
// What turns a birth's velocity into the world.
fn headingAxesOf(matrix: mat4x3f) -> mat3x3f {
  let axes = unitAxesOf(matrix);
  if (determinant(axes) > 1e-4) { return transpose(inverseOrZero(axes)); }
  return axes;
}
fn forceToLocal(matrix: mat4x3f) -> mat3x3f {
  return diagonal(reciprocalOrZero(scaleOf(matrix))) * transpose(headingAxesOf(matrix));
}
// From the largest of its four parts, which keeps the others exact.
fn rotationOf(matrix: mat4x3f) -> vec4f {
  let m = unitAxesOf(matrix);
  let sums = vec3f(m[1].z + m[2].y, m[0].z + m[2].x, m[0].y + m[1].x);
  let gaps = vec3f(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x);
  if (m[2].z <= 0.0) {
    if (m[1].y <= m[0].x) { return unitTurn(vec4f(1.0 - m[2].z - m[1].y + m[0].x, sums.z, sums.y, gaps.x)); }
    return unitTurn(vec4f(sums.z, 1.0 - m[2].z + m[1].y - m[0].x, sums.x, gaps.y));
  }
  if (m[1].y + m[0].x <= 0.0) { return unitTurn(vec4f(sums.y, sums.x, 1.0 + m[2].z - m[1].y - m[0].x, gaps.z)); }
  return unitTurn(vec4f(gaps, 1.0 + m[2].z + m[1].y + m[0].x));
}
`;
