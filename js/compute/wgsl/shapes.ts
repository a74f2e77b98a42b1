// The twins of src/shape. Each sets `place` and `heading`, in the emitter's space.
import type { Draft } from './draft.js';
import { number, sampleOf, vector } from './generators.js';
import { keyOf } from './maths.js';
import { curveShape, imageShape, surfaceShape } from './sampled-shapes.js';
import type { Setting } from './setting.js';
import { type Launch, alongArc } from './sweep.js';
import { float, floats, when } from './text.js';

const DEPTH = sampleOf('shape.thickness');
const ELEVATION = sampleOf('shape.elevation');
const SLICE = sampleOf('shape.length');

export const SHAPE_FUNCTIONS = /* wgsl */ `
// The height below which a share of a cone's volume lies, and its radius there.
fn coneSlice(radius: f32, angle: f32, height: f32, share: f32) -> vec2f {
  let lean = sinCos(angle);
  let radii = vec2f(abs(radius), max(abs(radius) + height * lean.x / max(lean.y, 1e-3), 0.0));
  let widest = max(max(radii.x, radii.y), 1e-12);
  let base = max(radii.x, 1e-12) / widest;
  let top = max(radii.y, 1e-12) / widest;
  let here = cubeRoot(lerp(base * base * base, top * top * top, share));
  return vec2f(share * ((top + base) * top + base * base) / ((here + base) * here + base * base) * height, here * widest);
}`;

/** The share of the way from the middle to the rim. */
function reach(draft: Draft, shape: Setting, isSolid: boolean): string {
  const thickness = number(draft, shape, 'thickness');
  if (!shape.flag('evenFill')) return `var reach = 1.0 - ${DEPTH} * ${thickness};`;
  return `let inner = saturate(1.0 - ${thickness});
    var reach = ${isSolid ? 'cubeRoot' : 'sqrt'}(1.0 - ${DEPTH} * (1.0 - inner * inner${when(isSolid, ' * inner')}));`;
}

function round(draft: Draft, shape: Setting, isSolid = false): string {
  return `let spoke = spokeAt(${alongArc(shape)} * ${number(draft, shape, 'arc')});
    let radius = ${number(draft, shape, 'radius')};
    ${reach(draft, shape, isSolid)}`;
}

const ball =
  (lowest: number) =>
  (draft: Draft, shape: Setting): Launch => ({
    facing: 'position',
    code: `${round(draft, shape, true)}
    heading = raised(spoke, lerp(${float(lowest)}, 1.0, ${ELEVATION}));
    place = heading * (reach * radius);`,
  });

function cone(draft: Draft, shape: Setting): Launch {
  const length = number(draft, shape, 'length');
  const fromTip = `let lean = sinCos(angle);
    heading = unitOr(vec3f(spoke.xy * reach * lean.x, lean.y), Z);
    place = spoke * reach * radius + heading * (${SLICE} * ${length} / max(heading.z, 0.0174524));`;
  const fromDisc = `let lean = sinCos(reach * angle);
    heading = vec3f(spoke.xy * (reach * lean.x), lean.y);
    let slice = ${shape.has('length') ? `coneSlice(radius, angle, ${length}, ${SLICE})` : 'vec2f(0.0, radius)'};
    place = vec3f(spoke.xy * (reach * slice.y), slice.x);`;
  return {
    code: `${round(draft, shape)}
    ${when(!shape.flag('evenFill'), 'reach = sqrt(max(reach, 0.0));')}
    let angle = ${number(draft, shape, 'angle')};
    ${shape.flag('fromTip') ? fromTip : fromDisc}`,
  };
}

function box(draft: Draft, shape: Setting): Launch {
  const sides = ['width', 'height', 'depth'];
  const part = shape.word('emitFrom');
  const shares = { volume: 'free', faces: 'select(free, wall, picked)', edges: 'select(wall, free, picked)' }[part];
  return {
    code: `let size = vec3f(${sides.map((side) => number(draft, shape, side)).join(', ')});
    let weights = ${part === 'faces' ? 'size.yxx * size.zzy' : 'size'};
    let pick = ${sampleOf('shape.emitFrom')} * (weights.x + weights.y + weights.z);
    let isPast = vec2f(pick) >= vec2f(weights.x, weights.x + weights.y);
    let picked = vec3<bool>(!isPast.x, isPast.x != isPast.y, isPast.y);
    let free = vec3f(${sides.map((side) => sampleOf(`shape.${side}`)).join(', ')}) - 0.5;
    let depth = 0.5 - abs(free) * saturate(${vector(draft, shape, 'boxThickness')});
    let wall = select(depth, -depth, free < ZERO);
    place = ${shares} * size;`,
  };
}

function grid(draft: Draft, shape: Setting): Launch {
  const line = (key: string, extent: string): string => {
    const count = float(shape.number(key));
    return `(floor(${sampleOf(`shape.${key}`)} * ${count}) / ${count} - 0.5) * ${number(draft, shape, extent)}`;
  };
  return { code: `place = vec3f(${line('column', 'width')}, ${line('row', 'height')}, 0.0);` };
}

export const SHAPES: Record<string, (draft: Draft, shape: Setting) => Launch> = {
  point: () => ({
    facing: 'velocity',
    code: `heading = anyDirection(${keyOf('shape.azimuth')}, ${keyOf('shape.elevation')}) * cubeRoot(1.0 - ${DEPTH});`,
  }),
  sphere: ball(-1),
  hemisphere: ball(0),
  circle: (draft, shape) => ({
    code: `${round(draft, shape)}
    place = spoke * (reach * radius);
    heading = spoke;`,
  }),
  cone,
  donut: (draft, shape) => ({
    facing: 'velocity',
    code: `${round(draft, shape)}
    let around = sinCos(${ELEVATION} * TAU);
    let offset = vec3f(spoke.xy * around.y, around.x) * (reach * ${number(draft, shape, 'donutRadius')});
    place = spoke * radius + offset;
    heading = unitOr(offset, ZERO);`,
  }),
  rectangle: (draft, shape) => ({
    facing: 'velocity',
    code: `let width = ${number(draft, shape, 'width')};
    let height = ${number(draft, shape, 'height')};
    let walked = ${alongArc(shape)} * (2.0 * (width + height));
    let x = min(walked, width) - min(max(walked - (width + height), 0.0), width) - width / 2.0;
    let y = min(max(walked - width, 0.0), height) - max(walked - (2.0 * width + height), 0.0) - height / 2.0;
    ${reach(draft, shape, false)}
    place = vec3f(x, y, 0.0) * reach;
    heading = unitOr(vec3f(x, y, 0.0), ZERO);`,
  }),
  edge: (draft, shape) => ({
    code: `place = X * ((${alongArc(shape)} * 2.0 - 1.0) * ${number(draft, shape, 'radius')});
    heading = Y;`,
  }),
  grid,
  box,
  mesh_surface: surfaceShape,
  // Its births wait at the origin until on-mesh.ts takes them there.
  mesh: () => ({ code: '' }),
  image: imageShape,
  curve: curveShape,
};

/** The quaternion of three angles, of an `Euler`'s array, or of its own four parts. */
function turnOf(parts: (number | string)[]): string {
  if (parts.length === 0) return 'UNTURNED';
  const order = parts.length === 3 ? 'XYZ' : parts[3];
  if (typeof order !== 'string') return `unitTurn(${floats(parts as number[])})`;
  const turns = Array.from(order, (axis) => `about(${axis}, ${float(parts['XYZ'.indexOf(axis)] as number)})`);
  return turns.reduce((first, second) => `times(${first}, ${second})`);
}

/** The emitter's shape, moved, turned and scaled as its keys say. */
export function launchOf(draft: Draft): Launch {
  const shape = draft.emitter.at('shape');
  const launch = SHAPES[shape.type](draft, shape);
  if (!['position', 'rotation', 'scale'].some((key) => shape.has(key))) return launch;
  const bent = 'unitOr(rotated(turn, heading * scale), ZERO) * length(heading)';
  return {
    // A position says nothing of a direction once the shape has left the origin.
    facing: launch.facing && 'velocity',
    code: `{ ${launch.code} }
    let turn = ${turnOf(shape.numbers('rotation'))};
    let scale = ${shape.has('scale') ? vector(draft, shape, 'scale') : 'vec3f(1.0)'};
    place = rotated(turn, place * scale) + ${shape.has('position') ? vector(draft, shape, 'position') : 'ZERO'};
    heading = ${shape.flag('scaleHeadings') ? bent : 'rotated(turn, select(heading, -heading, scale < ZERO))'};`,
  };
}
