// The twins of src/noise.

export const NOISE = /* wgsl */ `
const PRIMES = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
const NOISE_REACH = 1e6f;

fn fourthPower(number: f32) -> f32 {
  return (number * number) * (number * number);
}
fn flippedBy(number: f32, bits: u32) -> f32 {
  return select(number, -number, bits >= 0x80000000u);
}

fn fourCurves(time: f32, seed: u32) -> vec4f {
  const SKEW = 0.3660254;
  const UNSKEW = 0.21132487;
  let y = clamp(time, -NOISE_REACH, NOISE_REACH);
  let corner = floor(vec2f(y * SKEW, y + y * SKEW));
  let near = vec2f(0.0, y) + (corner.x + corner.y) * UNSKEW - corner;
  let middle = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), near.x > near.y);
  var curves = vec4f();
  for (var steps = 0; steps < 3; steps++) {
    let stride = select(vec2f(f32(steps) * 0.5), middle, steps == 1);
    let offset = near - stride + f32(steps) * UNSKEW;
    let weight = fourthPower(max(0.5 - dot(offset, offset), 0.0)) * 70.0;
    var hash = scramble(wholeBits(corner.x + stride.x) * PRIMES.x + wholeBits(corner.y + stride.y) * PRIMES.y + seed);
    for (var curve = 0; curve < 4; curve++) {
      let third = unitFrom(hash << 2u);
      let alongX = select(0.0, flippedBy(offset.x, hash), third < 2.0 / 3.0);
      let alongY = select(0.0, flippedBy(offset.y, hash << 1u), third >= 1.0 / 3.0);
      curves[curve] += (alongX + alongY) * weight;
      hash <<= 8u;
    }
  }
  return curves;
}

fn curl(anywhere: vec3f) -> vec3f {
  let point = clamp(anywhere, vec3f(-NOISE_REACH), vec3f(NOISE_REACH));
  let corner = floor(point + (point.x + point.y + point.z) / 3.0);
  let near = point - corner + (corner.x + corner.y + corner.z) / 6.0;
  let wins = vec3i(near.xxy > near.yzz);
  // How many other axes each steps before.
  let leads = vec3i(wins.x + wins.y, 1 - wins.x + wins.z, 2 - wins.y - wins.z);
  let first = dot(vec3u(wholeBits(corner.x), wholeBits(corner.y), wholeBits(corner.z)), PRIMES);
  var flow = ZERO;
  for (var steps = 0; steps < 4; steps++) {
    let stepped = leads > vec3i(2 - steps);
    let offset = near + f32(steps) / 6.0 - vec3f(stepped);
    let name = first + dot(vec3u(stepped), PRIMES);
    let hash = (name ^ (name >> 15u)) * name;
    let falloff = max(0.5 - dot(offset, offset), 0.0);
    let gradient = vec3f(unitFrom(hash), unitFrom(hash << 8u), unitFrom(hash << 16u)) - 0.5;
    flow += cross(offset, gradient) * (falloff * falloff * falloff);
  }
  return flow * 150.0;
}

// A point in the skewed grid of 4D noise, in 65,536ths of a cell. Those of two points may be added.
fn noisePlace(anywhere: vec4f) -> vec4u {
  let point = clamp(anywhere, vec4f(-NOISE_REACH), vec4f(NOISE_REACH));
  let skewed = point + (point.x + point.y + point.z + point.w) * 0.309017;
  return (bitcast<vec4u>(vec4i(floor(skewed))) << vec4u(16u)) + vec4u(round(fract(skewed) * 65536.0));
}
fn simplex(place: vec4u, seed: u32) -> f32 {
  const UNSKEW = 0.1381966;
  let within = vec4f(place & vec4u(0xffffu)) / 65536.0;
  let near = within - (within.x + within.y + within.z + within.w) * UNSKEW;
  let ofX = vec3i(near.xxx > near.yzw);
  let others = vec3i(near.yyz > near.zww);
  let leads = vec4i(ofX.x + ofX.y + ofX.z, 1 - ofX.x + others.x + others.y, 2 - ofX.y - others.x + others.z, 3 - ofX.z - others.y - others.z);
  var sum = 0.0;
  for (var steps = 0; steps < 5; steps++) {
    let stepped = leads > vec4i(3 - steps);
    let offset = near + f32(steps) * UNSKEW - vec4f(stepped);
    let corner = ((place >> vec4u(16u)) + vec4u(stepped)) * vec4u(0x2f6bu, 0x6d35u, 0x5dd7u, 0x1fadu);
    let name = ((corner.x + corner.z + seed) & 0xffffu) | ((corner.y + corner.w + (seed >> 16u)) << 16u);
    let hash = (name ^ (name >> 15u)) * name;
    let slope = dot(offset, 1.0 - 2.0 * vec4f((vec4u(hash) >> vec4u(15u, 31u, 14u, 30u)) & vec4u(1u)));
    sum += fourthPower(max(0.6 - dot(offset, offset), 0.0)) * slope;
  }
  return sum * (27.0 * 0.8660254);
}
fn octavesAt(place: vec4u, octaves: u32, seed: u32) -> f32 {
  var sum = 0.0;
  for (var octave = 0u; octave < octaves; octave++) {
    sum += simplex(place << vec4u(octave), seed) / f32(1u << octave);
  }
  return sum;
}
`;
