// The twins of src/frame/sprites.rs, stance.rs and progress.rs: a particle as the record that its batch's shader reads.
import type { DrawLayout } from '../../core/index.js';
import type { Draft } from './draft.js';
import { sampleOf, value } from './generators.js';
import { keyOf } from './maths.js';
import { Start } from './orders.js';
import { SAMPLES } from './state.js';
import { float, floats, when } from './text.js';
import { SEGMENT, ringSizeOf } from './trails.js';

/** The words of an indexed indirect draw. */
export const enum Indirect {
  IndexCount,
  InstanceCount,
  FirstIndex,
  Length = 5,
}

export const RECORDS = /* wgsl */ `
fn beginFrame() {
  beginAct(tape.value[${Start.Frames}u + MEMBER]);
}
fn continued(now: vec3f, before: vec3f) -> vec3f {
  return now + (now - before) * act.ahead;
}
// A size may be negative, but one that shrinks to nothing does not come out on the other side.
fn sizeContinued(now: vec3f, before: vec3f) -> vec3f {
  let size = continued(now, before);
  return select(ZERO, size, (size * now > ZERO) | (size * before > ZERO));
}
fn colorContinued(now: vec4f, before: vec4f) -> vec4f {
  return vec4f(continued(now.rgb, before.rgb), min(now.a + (now.a - before.a) * act.ahead, max(max(now.a, before.a), 0.0)));
}
// Along the chord between two quaternions, at the length of the later one.
fn turnContinued(now: vec4f, before: vec4f) -> vec4f {
  return unitTurn(now + (now - before * signum(dot(now, before))) * act.ahead) * length(now);
}
fn positionDrawn() -> vec3f {
  return placed(spaceOf(), continued(p.position, p.previous));
}`;

/** The records that each particle has. */
export const segmentsOf = (draft: Draft): number => (draft.isTrail ? Math.max(ringSizeOf(draft) - 1, 1) : 1);

function stretch({ emitter }: Draft): string {
  const settings = emitter.at('rendererEmitterSettings');
  const isAbsolute = settings.flag('absoluteSpeed');
  return `let speedFactor = ${float(settings.number('speedFactor') || 0.001)} / act.motionScale;
  var stretch = continued(p.velocity, velocityBefore()) * speedFactor;
  ${when(settings.flag('followsPath'), 'if (any(p.position != p.previous)) { stretch = (p.position - p.previous) * (speedFactor / DT); }')}
  stretch = axesOf(spaceOf()) * stretch;
  let meanSize = (abs(particleSize.x) + abs(particleSize.y)) * 0.5;
  particlePosition += unitOr(stretch, ZERO) * (meanSize * ${float(settings.number('headOffset'))});
  let particleStretch = vec4f(stretch${when(isAbsolute, ' / max(meanSize, 1e-4)')}, ${float(settings.number('lengthFactor'))});`;
}

function orientation({ emitter, isMesh, worldPositions, mirrors }: Draft): string {
  const alignment = emitter.word('renderAlignment');
  const axes = {
    // Orbits and some other behaviours move a particle without changing its velocity.
    velocity: 'facing(select(-p.velocity, back, dot(back, back) > dot(p.position, p.position) * 1e-10))',
    local: when(worldPositions, 'rotationOf(act.matrix)'),
  }[alignment];
  const placing = `var placing = rotationOf(sourceMatrix());
  if (${mirrors} && isMirrored(sourceMatrix())) {
    particleSize = -particleSize;
    placing = times(placing, HALF_TURN_ABOUT_X);
  }
  particleQuaternion = times(placing, particleQuaternion);`;
  return `let back = p.previous - p.position;
  var particleQuaternion = ${isMesh ? 'turnContinued(p.orientation, orientationBefore())' : 'about(Z, particleRotation)'};
  ${when(axes, `particleQuaternion = times(${axes}, particleQuaternion);`)}
  ${when(!worldPositions && alignment !== 'world' && alignment !== 'view', placing)}`;
}

function flip({ emitter }: Draft, isStretched: boolean): string {
  // Such a quad now points forward, so it must begin where it ended.
  const reversing = `if (flips.x) {
    particlePosition -= (particleStretch.xyz + unitOr(particleStretch.xyz, ZERO) * particleStretch.w) * (meanSize * signum(particleSize.x));
  }`;
  return `let rolls = vec2f(${sampleOf('flip')}, unitFrom(bitsOf(p.id + 0x80000000u, ${keyOf('flip')})));
  let flips = rolls < ${floats(emitter.numbers('flip'))};
  ${when(isStretched, reversing)}
  particleSize = select(particleSize, -particleSize, vec3<bool>(flips, false));`;
}

function sprite(draft: Draft, { attributes }: DrawLayout): string {
  const isStretched = 'particleStretch' in attributes;
  return `var particlePosition = positionDrawn();
  let particleRotation = p.rotation + (p.rotation - rotationBefore()) * act.ahead;
  var particleSize = sizeDrawn() * act.sizeScale;
  let particleTile = tileDrawn();
  let particleColor = max(colorDrawn() * act.tint, vec4f());
  ${when(draft.worldSpace, 'if (act.unborn.y > 0u && placeAmong(act.unborn.x, act.unborn.y) >= 0.0) { particleSize = ZERO; }')}
  ${when(!draft.worldPositions, 'if (p.isAnchored == 0u) { particleSize *= abs(scaleOf(act.matrix)); }')}
  ${when(isStretched, stretch(draft))}
  ${when('particleQuaternion' in attributes, orientation(draft))}
  ${draft.emitter.has('flip') ? flip(draft, isStretched) : ''}`;
}

/** The attributes that are no variables of {@link sprite} or of a segment. */
function endsOf(draft: Draft): Map<string, string> {
  const { emitter } = draft;
  const custom = emitter.at('customData');
  const read = (setting: typeof custom): string => value(draft, setting, 'progressAt(age)');
  return new Map([
    ['particleProgress', 'progressAt(ageAt(p.steps))'],
    ['particleRandom', sampleOf('particleRandom')],
    ['particleAge', 'age'],
    ['particleTime', 'act.time'],
    ['particleDissolve', read(emitter.at('dissolve').at('amount'))],
    ...Object.keys(custom.json ?? {}).map((name): [string, string] => [name, read(custom.at(name))]),
  ]);
}

export function recordsKernel(draft: Draft, layout: DrawLayout, isSorted: boolean): string {
  const ends = endsOf(draft);
  const vectors = layout.stride / 4;
  const lanes = Object.entries(layout.attributes).flatMap(([name, { offset, size }]) =>
    Array.from({ length: size }, (_, lane) => {
      const at = offset + lane;
      return `record[${at >> 2}][${at & 3}] = ${ends.get(name) ?? (size === 1 ? name : `${name}[${lane}]`)};`;
    }),
  );
  const segments = segmentsOf(draft);
  return /* wgsl */ `
fn kernel(index: u32) {
  let count = state.value[COUNT] * ${segments}u;
  let spacing = max((count + ${SAMPLES - 1}u) / ${SAMPLES}u, 1u);
  if (index == 0u) {
    indirect.value[${Indirect.InstanceCount}] = count;
    state.value[SAMPLED] = (count + spacing - 1u) / spacing;
  }
  if (index >= count) { return; }
  beginFrame();
  load(${when(isSorted, 'sortedRow')}(index / ${segments}u));
  let segment = index % ${segments}u;
  let age = max(ageAt(p.steps) + act.ahead * DT, 0.0);
  ${draft.isTrail ? SEGMENT : sprite(draft, layout)}
  var record: array<vec4f, ${vectors}>;
  ${lanes.join(' ')}
  ${Array.from({ length: vectors }, (_, vector) => `records.value[index * ${vectors}u + ${vector}u] = record[${vector}];`).join(' ')}
  if (index % spacing == 0u) {
    let at = SAMPLES + index / spacing * ${layout.stride}u;
    for (var word = 0u; word < ${layout.stride}u; word++) { state.value[at + word] = bitcast<u32>(records.value[index * ${vectors}u + word / 4u][word % 4u]); }
  }
}`;
}
