// The twins of the behaviours that set a size, a colour or a frame.
import { ceilingOf } from '../dial.js';
import type { Draft } from './draft.js';
import { color, flickers, sampleOf, size, value } from './generators.js';
import type { Setting } from './setting.js';
import { float, when } from './text.js';
import type { Look, Twin, Twins } from './twin.js';

export const APPEARANCE = /* wgsl */ `
// Frames are floored when drawn, so a rounding error just below a whole number would show the wrong one.
fn settled(frame: f32) -> f32 {
  return select(frame, round(frame), abs(frame - round(frame)) <= abs(round(frame)) * 1e-6);
}
// The end of a life is the end of a cycle, and not the start of the next.
fn withinCycle(x: f32, cycles: f32) -> f32 {
  return x * cycles - max(select(ceil(x * cycles) - 1.0, floor(x * cycles), x < 1.0), 0.0);
}`;

/** The `x` of a behaviour that goes by speed. */
export function bySpeed(draft: Draft, behavior: Setting): string {
  const [low, high] = behavior.numbers('speedRange');
  const share = (speed: string): string =>
    `(${speed} - ${float(low)}) * ${float(Math.abs(high - low) > 1e-12 ? 1 / (high - low) : 1e12)}`;
  if (behavior.word('speedSource') !== 'start') return `saturate(${share('length(p.velocity) / lengthScale()')})`;
  return `clamp(${share(draft.column('birthSpeed', 'f32'))}, -1e6, 1e6)`;
}

function flipbook(draft: Draft, behavior: Setting): Twin {
  const isTimed = ceilingOf(draft.parameters, behavior.at('fps')) > 0;
  const [count, rowLength] = [behavior.number('frameCount'), behavior.number('rowLength')];
  const sample = sampleOf(behavior.path);
  const picked = `floor(unitFrom(scramble(scramble(bitcast<u32>(${sample})) + 1u + wholeBits(floor(frame)))) * count)`;
  const looped =
    isTimed && !behavior.flag('loop') ? 'min(frame, count - 1.0)' : 'frame - floor(settled(frame / count)) * count';
  const row = behavior.flag('randomRow')
    ? `floor(${sample} * ${float(behavior.number('rowCount'))})`
    : float(behavior.number('row'));
  const name = draft.define(
    'flipbook',
    `(progress: f32, age: f32) -> f32 {
  let count = ${float(count)};
  let x = ${isTimed ? 'progress' : `withinCycle(progress, ${float(behavior.number('cycles'))})`};
  let read = ${behavior.has('frame') ? value(draft, behavior.at('frame'), 'x') : 'min(x * count, count - 1e-3)'};
  var frame = settled(${isTimed ? `age * ${value(draft, behavior.at('fps'), 'x')}` : 'read'} + ${value(draft, behavior.at('startFrame'), '0.0')});
  ${when(count > 0 && (isTimed || behavior.has('startFrame')), `frame = ${isTimed && behavior.flag('random') ? picked : looped};`)}
  ${when(isTimed, 'frame += read;')}
  ${when(rowLength > 0, `frame = clamp(frame, 0.0, ${float(rowLength - 1e-3)}) + ${row} * ${float(rowLength)};`)}
  return frame;
}`,
  );
  return { look: { sets: 'tile', formula: `${name}(x, age)` } };
}

function shade(draft: Draft, behavior: Setting, readAt: string | undefined): Twin {
  return {
    look: { sets: 'color', formula: `p.startColor * ${color(draft, behavior.at('color'), 'x', 'act.step')}`, readAt },
  };
}

function scale(draft: Draft, behavior: Setting, readAt?: string): Twin {
  return { look: { sets: 'size', formula: `p.startSize * ${size(draft, behavior.at('size'), 'x')}`, readAt } };
}

export const APPEARANCE_TWINS: Twins = {
  ColorOverLife: (draft, behavior) => shade(draft, behavior, flickers(behavior.at('color')) ? 't' : undefined),
  ColorBySpeed: (draft, behavior) => shade(draft, behavior, bySpeed(draft, behavior)),
  SizeOverLife: scale,
  SizeBySpeed: (draft, behavior) => scale(draft, behavior, bySpeed(draft, behavior)),
  FrameOverLife: flipbook,
};

/** The CPU then keeps sizes and colours, and a frame continues those in a straight line. */
function storesLook({ role, emitter }: Draft): boolean {
  const traits = emitter.behaviors.flatMap((behavior) => behavior.items('inherit').map(({ json }) => json));
  return role.isLate || traits.includes('color') || traits.includes('size');
}

const LOOKS = {
  size: { type: 'vec3f', start: 'p.startSize' },
  color: { type: 'vec4f', start: 'p.startColor' },
  tile: { type: 'f32', start: 'p.startTile' },
} as const;

/**
 * Declares `sizeNow()`, `sizeBefore()` and `sizeDrawn()`, and the same for colours and tiles. Returns the statements
 * with which a look that is stored is set at birth and in a step.
 */
export function declareLook(draft: Draft, sets: Look['sets'], look: Look | undefined): Pick<Twin, 'birth' | 'step'> {
  const { type, start } = LOOKS[sets];
  const declare = (now: string, before: string, drawn: string): void =>
    Object.entries({ Now: now, Before: before, Drawn: drawn }).forEach(([moment, expression]) =>
      draft.library.add(`fn ${sets}${moment}() -> ${type} {\n  return ${expression};\n}`),
    );
  if (!look) {
    declare(start, start, start);
    return {};
  }
  // Births that come after their emitter's step show their start values for one frame.
  const shown = (expression: string): string =>
    draft.role.isLate ? `select(${expression}, ${start}, p.steps == 0u)` : expression;
  const formula = draft.define(sets, `(x: f32, age: f32) -> ${type} {\n  return ${look.formula};\n}`);
  if (!look.readAt) {
    const now = shown(`${formula}(progressRead(1u), ageAt(max(p.steps, 1u) - 1u))`);
    const before = shown(`${formula}(progressRead(min(p.steps, 2u)), 0.0)`);
    const drawn = storesLook(draft)
      ? `${sets}Continued(${sets}Now(), ${sets}Before())`
      : `${formula}(progressDrawn(), 0.0)`;
    declare(now, before, sets === 'tile' ? now : drawn);
    return {};
  }
  const [now, before] = [draft.column(sets, type), draft.column(`${sets}Before`, type)];
  declare(shown(now), shown(before), shown(`${sets}Continued(${now}, ${before})`));
  const read = `${now} = ${formula}(${look.readAt}, 0.0);`;
  return {
    birth: `${read} ${before} = ${now};`,
    step: `${before} = ${now}; ${read} if (p.steps == 0u) { ${before} = ${now}; }`,
  };
}
