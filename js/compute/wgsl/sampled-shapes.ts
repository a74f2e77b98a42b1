// The twins of the shapes that pick from a table: triangles, pixels and the points of a line.
import { Color } from 'three';
import type { Draft } from './draft.js';
import { number, sampleOf } from './generators.js';
import { keyOf } from './maths.js';
import type { Setting } from './setting.js';
import { type Launch, alongArc } from './sweep.js';
import { float, when } from './text.js';

function runningSums(count: number, amountOf: (index: number) => number): number[] {
  let sum = 0;
  return Array.from({ length: count }, (_, index) => (sum += amountOf(index)));
}

export function surfaceShape(draft: Draft, shape: Setting): Launch {
  const corners = shape.numbers('triangles');
  const count = Math.floor(corners.length / 9);
  if (count === 0) return { code: '' };
  const areas = runningSums(count, (triangle) => {
    const edge = (corner: number, axis: number): number =>
      corners[triangle * 9 + corner * 3 + (axis % 3)] - corners[triangle * 9 + (axis % 3)];
    return Math.hypot(
      ...[0, 1, 2].map((axis) => edge(1, axis) * edge(2, axis + 1) - edge(2, axis) * edge(1, axis + 1)),
    );
  });
  const shares = areas.map((area) => area / areas[count - 1] || 0);
  return {
    code: `let picked = countUpTo(${draft.table(shares)}, ${count - 1}u, f32(bitsOf(p.id, ${keyOf('shape.triangles')})) / 4294967296.0);
    let at = ${draft.table(corners)} + picked * 9u;
    let a = tableVector(at);
    let b = tableVector(at + 3u);
    let c = tableVector(at + 6u);
    place = a + (b - a + (c - b) * ${sampleOf('shape.triangles.across')}) * sqrt(${sampleOf('shape.triangles.reach')});
    heading = unitOr(cross(unitOr(b - a, ZERO), unitOr(c - a, ZERO)), Z);`,
  };
}

export function curveShape(draft: Draft, shape: Setting): Launch {
  const points = shape.items('points').map(({ json }) => json as number[]);
  const distances = runningSums(points.length, (index) =>
    Math.hypot(...points[index].map((part, axis) => part - points[Math.max(index - 1, 0)][axis])),
  );
  const table = draft.table(distances);
  return {
    facing: 'velocity',
    code: `let walked = ${alongArc(shape)} * ${float(distances.at(-1)!)};
    let span = countUpTo(${table} + 1u, ${points.length - 2}u, walked);
    let at = ${draft.table(points.flat())} + span * 3u;
    let tangent = unitOr(tableVector(at + 3u) - tableVector(at), Z);
    let side = unitOr(vec3f(-tangent.y, tangent.x, 0.0), X);
    let around = sinCos(${sampleOf('shape.radius')} * TAU);
    let outward = side * around.y + cross(tangent, side) * around.x;
    place = tableVector(at) + tangent * (walked - tableNumber(${table} + span));
    place += outward * (sqrt(${sampleOf('shape.thickness')}) * ${number(draft, shape, 'radius')});
    heading = ${shape.word('heading') === 'along' ? 'tangent' : 'outward'};`,
  };
}

/** The lots of src/shape/lottery.rs: the chance that a draw stays with each, and what it goes to otherwise. */
function lotteryOf(weights: number[]): { keeps: Float32Array; others: number[] } {
  const scale = weights.length / weights.reduce((sum, weight) => sum + weight);
  const keeps = Float32Array.from(weights, (weight) => weight * scale);
  const others = Array<number>(weights.length).fill(weights.findIndex((weight) => weight > 0));
  let donor = 0;
  for (let reached = 0; reached < keeps.length; reached++) {
    for (let needy = reached; needy <= reached && keeps[needy] < 1; needy = donor) {
      while (keeps[donor] < 1) donor++;
      if (donor === keeps.length) break;
      others[needy] = donor;
      keeps[donor] -= Math.fround(1 - keeps[needy]);
    }
  }
  return { keeps, others };
}

export const LOTTERY = /* wgsl */ `
// The high word of the product of the bits and the count draws a lot, and the low one decides whether it is kept.
fn lotOf(bits: u32, count: u32) -> u32 {
  let low = (bits & 0xffffu) * (count & 0xffffu);
  let middle = (bits >> 16u) * (count & 0xffffu) + (low >> 16u);
  return (bits >> 16u) * (count >> 16u) + (middle >> 16u) + (((bits & 0xffffu) * (count >> 16u) + (middle & 0xffffu)) >> 16u);
}
fn drawLot(keeps: u32, others: u32, count: u32, bits: u32) -> u32 {
  let drawn = lotOf(bits, count);
  return select(u32(tableNumber(others + drawn)), drawn, unitFrom(bits * count) < tableNumber(keeps + drawn));
}`;

export function imageShape(draft: Draft, shape: Setting): Launch {
  const [columns, rows] = [shape.number('columns'), shape.number('rows')];
  const pixels = shape.numbers('pixels');
  const least = Math.fround(Math.fround(shape.number('threshold')) * 255);
  const alphas = Array.from({ length: columns * rows }, (_, pixel) => pixels[pixel * 4 + 3]);
  const { keeps, others } = lotteryOf(alphas.map((alpha) => (alpha >= least ? alpha : 0)));
  const hasColors = shape.flag('inheritColor');
  const levels = Array.from({ length: 256 }, (_, level) => new Color(level / 255, 0, 0).convertSRGBToLinear().r);
  const colors = hasColors
    ? draft.table(Array.from(pixels, (part) => levels[Math.floor(part)] ?? Number(part > 0)))
    : '';
  return {
    code: `let pixel = drawLot(${draft.table(keeps)}, ${draft.table(others)}, ${columns * rows}u, bitsOf(p.id, ${keyOf('shape.pixels')}));
    let width = ${number(draft, shape, 'width')};
    let height = ${shape.has('height') ? number(draft, shape, 'height') : `width * ${float(rows / columns)}`};
    place.x = ((f32(pixel % ${columns}u) + ${sampleOf('shape.width')}) / ${float(columns)} - 0.5) * width;
    place.y = (0.5 - (f32(pixel / ${columns}u) + ${sampleOf('shape.height')}) / ${float(rows)}) * height;
    ${when(hasColors, `p.startColor *= vec4f(tableVector(${colors} + pixel * 4u), 1.0);`)}`,
  };
}
