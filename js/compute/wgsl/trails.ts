// Plain trails: a ring of samples for each particle in the buffer `rings`, and a record for each segment.
import { ceilingOf } from '../dial.js';
import type { Draft } from './draft.js';
import { value } from './generators.js';
import { when } from './text.js';
import type { Twins } from './twin.js';

/** Two `vec4`s: the place with the width, and the colour. */
export const SAMPLE_BYTES = 32;

export const TRAIL_TWINS: Twins = {
  // The widths are worked out when a trail is drawn.
  WidthOverLength: () => ({}),
};

/** The samples in each ring, or 0 for an emitter without trails. */
export function ringSizeOf({ isTrail, emitter, parameters }: Draft): number {
  const length = emitter.at('rendererEmitterSettings').at('startLength');
  return isTrail ? Math.floor(Math.max(ceilingOf(parameters, length), 1)) : 0;
}

export function declareTrails(draft: Draft): void {
  if (!draft.isTrail) return draft.library.add('fn carryTrail(offset: vec3f) {}');
  // Counted from 1, so that a row that has never been used holds none.
  draft.column('ring', 'u32');
  draft.column('trailLength', 'f32');
  draft.column('trailCount', 'u32');
  // All the samples that it has taken.
  draft.column('trailTaken', 'u32');
  // 1 if its last step set the widths, but took no sample.
  draft.column('trailLag', 'u32');
  const { behaviors } = draft.emitter;
  const widths = behaviors.filter(({ type }) => type === 'WidthOverLength');
  const widthAt = (behavior = widths.at(-1)!, x = 'x'): string =>
    `${value(draft, behavior.at('width'), x)} * widthScale()`;
  const setsHead = (behavior: (typeof behaviors)[number]): boolean =>
    behavior.has('size') && behavior.type.startsWith('Size');
  const head = behaviors.filter((behavior) => setsHead(behavior) || behavior.flag('includesHead')).at(-1);
  const headWidth = (size: string): string => (head?.type === 'WidthOverLength' ? widthAt(head, '0.0') : `${size}.x`);
  draft.library.add(/* wgsl */ `
const RING_SIZE = ${ringSizeOf(draft)}u;
struct Point { place: vec4f, color: vec4f }

fn pointNow() -> Point {
  return Point(vec4f(p.position, ${headWidth('sizeNow()')}), colorNow());
}
fn pointBefore() -> Point {
  return Point(vec4f(p.previous, ${headWidth('sizeBefore()')}), colorBefore());
}
// Where the sample lies that is so many behind the newest.
fn sampleAt(behind: u32) -> u32 {
  return ((p.ring - 1u) * RING_SIZE + (p.trailTaken - 1u - behind) % RING_SIZE) * 2u;
}
fn carryTrail(offset: vec3f) {
  for (var behind = 0u; behind < p.trailCount; behind++) { rings.value[sampleAt(behind)] += vec4f(offset, 0.0); }
}
fn takeSample(point: Point) {
  p.trailTaken++;
  p.trailCount = min(p.trailCount + 1u, min(u32(max(p.trailLength, 0.0)), RING_SIZE));
  rings.value[sampleAt(0u)] = point.place;
  rings.value[sampleAt(0u) + 1u] = point.color;
}
// Comes after ageing. A live particle adds a sample, and a dead one loses its oldest.
fn recordTrail() {
  let isLast = f32(p.steps) == lastStep();
  if (isAlive() || (isLast && endsExactly())) {
    takeSample(pointNow());
  } else {
    p.trailCount -= min(p.trailCount, 1u);
    p.trailLag |= u32(isLast);
  }
}
fn drawnPoint(behind: u32) -> Point {
  let at = sampleAt(behind);
  var point = Point(rings.value[at], rings.value[at + 1u]);
  let x = f32(behind + p.trailLag) / p.trailLength;
  ${when(widths.length > 0, `if (x > 0.0) { point.place.w = ${widths.length > 0 && widthAt()}; }`)}
  if (behind == 0u && p.trailTaken == p.steps) {
    let now = pointNow();
    let before = pointBefore();
    point = Point(vec4f(continued(now.place.xyz, before.place.xyz), sizeContinued(now.place.www, before.place.www).x), colorContinued(now.color, before.color));
  }
  ${when(!draft.worldSpace, 'point.place.w *= select(dot(abs(scaleOf(act.matrix)), vec3f(1.0 / 3.0)), 1.0, p.isAnchored == 1u);')}
  return Point(vec4f(placed(spaceOf(), point.place.xyz), point.place.w * act.sizeScale), max(point.color * act.tint, vec4f()));
}`);
}

/** Sets the attributes of a trail's `segment`, counted from the oldest. One that the trail lacks has no size. */
export const SEGMENT = /* wgsl */ `
  let isThere = segment + 1u < p.trailCount;
  let oldest = max(p.trailCount, 1u) - 1u;
  let behind = select(0u, oldest - segment, isThere);
  let start = drawnPoint(behind);
  let end = drawnPoint(max(behind, 1u) - 1u);
  let trailBefore = vec4f(drawnPoint(select(0u, min(behind + 1u, oldest), isThere)).place.xyz, tileNow());
  let trailStart = vec4f(start.place.xyz, select(0.0, start.place.w, isThere));
  let trailEnd = vec4f(end.place.xyz, select(0.0, end.place.w, isThere));
  let trailAfter = vec4f(drawnPoint(max(behind, 2u) - 2u).place.xyz, f32(segment) + f32(oldest + 1u) * 4096.0);
  let trailStartColor = start.color;
  let trailEndColor = end.color;`;
