// Builds the geometries of a file, each only after its size is known to be within the file's budget.
import { type BufferGeometry, ObjectLoader } from 'three';
import { numberIn, wholeIn } from '../shared/checks.js';
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { type FileBudget, listOf, sum } from './file-budget.js';

/** The counts that each kind multiplies, with their defaults. */
const GRIDS: Record<string, Record<string, number> | undefined> = {
  Capsule: { capSegments: 4, radialSegments: 8, heightSegments: 1 },
  Circle: { segments: 32 },
  Cone: { radialSegments: 32, heightSegments: 1 },
  Cylinder: { radialSegments: 32, heightSegments: 1 },
  Plane: { widthSegments: 1, heightSegments: 1 },
  Ring: { thetaSegments: 32, phiSegments: 1 },
  Sphere: { widthSegments: 32, heightSegments: 16 },
  Torus: { radialSegments: 12, tubularSegments: 48 },
  TorusKnot: { radialSegments: 8, tubularSegments: 64 },
  Tube: { radialSegments: 8, tubularSegments: 64 },
};
const FACES: Record<string, number | undefined> = { Tetrahedron: 4, Octahedron: 8, Icosahedron: 20, Dodecahedron: 36 };
/** Filling an outline can take time in the square of its points. So many of those steps count as one vertex. */
const STEPS_PER_VERTEX = 300;
const NUMBERS_PER_VERTEX = 8;
/** three.js takes whole turns off an arc's angle one by one. */
const MAX_ANGLE = 1000;
const MAX_INDEX = 2 ** 32;

const parser = /* @__PURE__ */ new ObjectLoader();

/** One more than the segments makes the vertices; the rest is for caps, poles and the least that three.js builds. */
function rowsOf(json: Json, key: string, fallback: number): number {
  return Math.abs(Number(json[key] ?? fallback)) + 3;
}

function curveCost(curve: unknown): number {
  return isObject(curve) ? rowsOf(curve, 'arcLengthDivisions', 0) + pointsOfCurve(curve, 1) : 0;
}

function pointsOfCurve(curve: Json, divisions: number): number {
  for (const key of ['aStartAngle', 'aEndAngle']) numberIn(key, Number(curve[key] ?? 0), -MAX_ANGLE, MAX_ANGLE);
  if (String(curve.type).startsWith('Line')) return 2;
  return divisions * Math.max(2, listOf('points', curve.points ?? []).length);
}

function pointsOfShape(shape: Json, divisions: number): number {
  const paths = [shape, ...listOf<Json>('holes', shape.holes)];
  return sum(paths, ({ curves }) => sum(listOf<Json>('curves', curves), (curve) => pointsOfCurve(curve, divisions)));
}

/** About how many vertices three.js generates for a geometry that is given by its parameters. */
function generatedVertices(kind: string, json: Json, shapes: Json[]): number {
  const rows = (key: string, fallback = 1): number => rowsOf(json, key, fallback);
  if (kind === 'Box') {
    const [width, height, depth] = ['widthSegments', 'heightSegments', 'depthSegments'].map((key) => rows(key));
    return 2 * (width * height + height * depth + depth * width);
  }
  if (kind === 'Lathe') return rows('segments', 12) * listOf('points', json.points ?? [0, 0, 0]).length;
  if (kind.endsWith('hedron')) {
    const corners = 3 * (FACES[kind] ?? listOf('indices', json.indices).length / 3);
    return corners * (rows('detail', 0) - 2) ** 2;
  }
  if (kind === 'Shape' || kind === 'Extrude') {
    const options = kind === 'Shape' ? json : (json.options as Json);
    const points = sum(shapes, (shape) => pointsOfShape(shape, rowsOf(options, 'curveSegments', 12)));
    const layers = rowsOf(options, 'steps', 1) + 2 * rowsOf(options, 'bevelSegments', 3);
    const walls = kind === 'Shape' ? 0 : 6 * (points + 1) * layers + curveCost(options.extrudePath);
    return points + points ** 2 / STEPS_PER_VERTEX + walls;
  }
  // A kind that the program has registered is judged by the names of its parameters.
  const counts = GRIDS[kind] ?? Object.fromEntries(Object.entries(json).filter(([key]) => /segments$/i.test(key)));
  return Object.keys(counts).reduce((total, key) => total * rows(key, Number(counts[key])), 1) + curveCost(json.path);
}

/** Attributes that share a buffer, or have odd sizes, can stand for far more numbers than the file holds. */
function buildFromData(json: Json, budget: FileBudget): BufferGeometry {
  const { index, attributes, morphAttributes, arrayBuffers } = json.data as Record<string, Json | undefined>;
  const given = [
    index ?? [],
    Object.values({ ...attributes }),
    ...Object.values({ ...morphAttributes }),
  ].flat() as Json[];
  const held =
    sum(given, (attribute) =>
      attribute.isInterleavedBufferAttribute && attribute !== index ? 0 : listOf('array', attribute.array).length,
    ) + sum(Object.values({ ...arrayBuffers }), (words) => 4 * listOf('arrayBuffers', words).length);
  const [geometry] = Object.values(parser.parseGeometries([json], {}));
  const built = [Object.values(geometry.attributes), ...Object.values(geometry.morphAttributes)].flat();
  const count = built.reduce((most, attribute) => Math.max(most, attribute.count), 0);
  const numbers = count * sum(built, ({ itemSize }) => Math.max(itemSize, 1));
  budget.spend('generated vertices', (numbers - held) / NUMBERS_PER_VERTEX);
  // Only stored effects have one. JSON spells an endless count as null.
  const { start, count: drawn } = { ...(json.drawRange as Json) };
  geometry.setDrawRange(
    wholeIn('drawRange.start', start ?? 0, 0, MAX_INDEX),
    drawn == null ? Infinity : wholeIn('drawRange.count', drawn, 0, MAX_INDEX),
  );
  return geometry;
}

/** Throws if the geometry cannot be built. */
export function buildGeometry(given: Json, fileShapes: readonly Json[] = [], budget: FileBudget): BufferGeometry {
  if (/^(Instanced)?BufferGeometry$/.test(String(given.type))) return buildFromData(given, budget);
  // Old files put "Buffer" in the names.
  const kind = String(given.type).replace(/(Buffer)?Geometry$/, '');
  // three.js writes into the options of an extrusion.
  const json: Json = { ...given, type: `${kind}Geometry`, options: { ...(given.options as Json) } };
  const shapes = listOf('shapes', json.shapes ?? []).map(
    (uuid) => fileShapes.find((shape) => shape.uuid === uuid) ?? refuse('a shape', uuid, 'add it to the shapes'),
  );
  budget.spend('generated vertices', generatedVertices(kind, json, shapes));
  return Object.values(parser.parseGeometries([json], parser.parseShapes(shapes)))[0];
}
