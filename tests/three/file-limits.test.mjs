// A small file cannot make three.js build something large.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EffectLoader } from 'emberwake/three';
import { EllipseCurve, LineCurve3, Shape, Vector3 } from 'three';
import { burst, emitterNode, fileOf, group } from '../support/descriptions.mjs';
import { batchesOf, drawn, setUp } from './support.mjs';

const HUGE = 1e9;
const GENERATED = /was skipped: it needs .+ generated vertices, and the limit is 300000 per file/;
const disc = new Shape().absarc(0, 0, 1, 0, 6).toJSON();
const line = new LineCurve3(new Vector3(), new Vector3(0, 0, 1)).toJSON();
const TRIANGLE = { itemSize: 3, type: 'Float32Array', array: [0, 0, 0, 1, 0, 0, 0, 1, 0] };

/** Plays a file of one emitter beside other nodes, and gives its warnings. */
function play(t, { ps, nodes = [], ...lists }) {
  const file = fileOf(group([emitterNode('a', burst(3, ps)), ...nodes]), { shapes: [disc], ...lists });
  const effect = new EffectLoader().parse(JSON.stringify(file));
  const { particles, advance } = setUp(t);
  const node = particles.play(effect);
  advance();
  assert.equal(drawn(particles).length, 3);
  return { warnings: effect.warnings.join('\n'), node, batch: batchesOf(particles)[0] };
}

const drawing = (geometry) => ({ ps: { instancingGeometry: 'g' }, geometries: [{ uuid: 'g', ...geometry }] });

/** Each kind with a count that is harmless at 4. */
const PARAMETRIC = {
  Box: (count) => ({ depthSegments: count }),
  Capsule: (count) => ({ radius: 1, capSegments: count }),
  Circle: (count) => ({ segments: count }),
  Cone: (count) => ({ heightSegments: count }),
  Cylinder: (count) => ({ radialSegments: count }),
  Dodecahedron: (count) => ({ detail: count }),
  Extrude: (count) => ({ shapes: [disc.uuid], options: { steps: count } }),
  Icosahedron: (count) => ({ detail: count }),
  Lathe: (count) => ({ segments: count }),
  Octahedron: (count) => ({ detail: count }),
  Plane: (count) => ({ widthSegments: count }),
  PlaneBuffer: (count) => ({ heightSegments: String(count) }),
  Polyhedron: (count) => ({ vertices: TRIANGLE.array, indices: [0, 1, 2], detail: count }),
  Ring: (count) => ({ phiSegments: count }),
  Shape: (count) => ({ shapes: [disc.uuid], curveSegments: count }),
  Sphere: (count) => ({ widthSegments: [count] }),
  Tetrahedron: (count) => ({ detail: count }),
  Torus: (count) => ({ tubularSegments: count }),
  TorusKnot: (count) => ({ radialSegments: count }),
  Tube: (count) => ({ path: { ...line, arcLengthDivisions: count } }),
};

for (const [kind, parameters] of Object.entries(PARAMETRIC)) {
  test(`a ${kind}Geometry is built when it is small, and skipped when it is huge`, (t) => {
    const [small, huge] = [4, HUGE].map((count) => play(t, drawing({ type: `${kind}Geometry`, ...parameters(count) })));
    assert.equal(small.warnings, '');
    assert.notEqual(small.batch.geometry.index.count, 6);
    assert.match(huge.warnings, GENERATED);
  });
}

test('the limit is shared by the geometries that are used, and the others are not built', (t) => {
  const plane = (uuid) => ({ uuid, type: 'PlaneGeometry', widthSegments: 400, heightSegments: 400 });
  const meshes = (...uuids) => uuids.map((geometry) => ({ type: 'Mesh', geometry }));
  const geometries = ['one', 'two'].map(plane);
  assert.equal(play(t, { geometries, nodes: meshes('two') }).warnings, '');
  assert.match(play(t, { geometries, nodes: meshes('one', 'two') }).warnings, /^The geometry "two" was skipped/);
});

test('the geometry of a surface has the same limit', (t) => {
  const geometries = [{ uuid: 'g', type: 'TorusKnotGeometry', tubularSegments: HUGE }];
  assert.match(play(t, { ps: { shape: { type: 'mesh_surface', mesh: 'g' } }, geometries }).warnings, GENERATED);
});

const dataTexture = (url) => ({ images: [{ uuid: 'i', url }], textures: [{ uuid: 't', image: 'i' }] });
const besideBox = (...nodes) => ({ nodes, geometries: [{ uuid: 'g', type: 'BoxGeometry', widthSegments: 100 }] });
const withPosition = (position) => drawing({ type: 'BufferGeometry', data: { attributes: { position } } });
const endlessArc = { ...disc, curves: [{ ...new EllipseCurve().toJSON(), aEndAngle: 1e300 }] };
const light = { type: 'PointLight', castShadow: true, shadow: { mapSize: [16384, 16384] } };

for (const [name, file, warning] of [
  ['a length in place of an array', withPosition({ ...TRIANGLE, array: HUGE }), /array is 1000000000; use a list/],
  ['a tiny item size', withPosition({ ...TRIANGLE, itemSize: 1e-8 }), GENERATED],
  ['an endless arc', { ...drawing({ type: 'ShapeGeometry', shapes: [disc.uuid] }), shapes: [endlessArc] }, /aEndAngle/],
  ['a length in place of texels', dataTexture({ type: 'Uint8Array', data: HUGE, width: 1, height: 1 }), /use a list/],
  ['a texture larger than its data', dataTexture({ type: 'Uint8Array', data: [0], width: 1e4, height: 1e4 }), /width/],
  ['a length in place of keyframes', { animations: [{ uuid: 'c', tracks: [{ times: HUGE }] }] }, /use a list/],
  ['too many instances', besideBox({ type: 'InstancedMesh', geometry: 'g', count: HUGE }), /repeated vertices/],
  ['too many copies', besideBox(...Array(6000).fill({ type: 'Mesh', geometry: 'g' })), /repeated vertices/],
  ['too many lights', { nodes: Array(33).fill({ type: 'PointLight' }) }, /lights, and the limit is 32/],
  ['a huge shadow map', { nodes: [light] }, /texels, and the limit is 134217728/],
]) {
  test(`${name} is a warning, and the particles play`, (t) => assert.match(play(t, file).warnings, warning));
}
