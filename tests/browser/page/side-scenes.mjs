// What surrounds the effects of tests/support/gpu-cases.mjs, as settings for `bothSides`.
import * as THREE from 'three';

/** Frames fall between steps, and on either side of them. */
const seconds = 0.7 / 60;
const frames = 59;

function drive({ node }, frame) {
  node.position.set(frame / 25, Math.sin(frame / 9), 0);
  node.rotation.set(frame / 30, frame / 50, 0.3);
  node.set('power', 1 + frame / 40);
  node.set('aim', [1, 2 - frame / 60, frame / 50]);
  node.set('hue', [1, frame / 60, 0.5, 0.8]);
}

const scaled = (...scale) => ({ seconds, frames, setUp: ({ node }) => node.scale.set(...scale), each: drive });

function addSolids({ particles: { world } }) {
  const heights = (phase) => Array.from({ length: 12 }, (_, index) => 0.2 * Math.sin(index + phase));
  return [
    { type: 'plane', position: [0, -0.6, 0], normal: [0.05, 1, 0] },
    { type: 'sphere', position: [-3.5, 0, 0], radius: 0.7, bounce: 0.8 },
    { type: 'box', position: [-2, 0, 0], size: [1, 0.6, 1], rotation: [0.2, 0.3, 0.4], friction: 0.3 },
    { type: 'capsule', position: [0, 0, 0], radius: 0.4, height: 1, rotation: [0, 0, 1.3] },
    { type: 'heightField', position: [2, 0, 0], columns: 4, rows: 3, width: 1.5, depth: 4, heights: heights(0) },
    { type: 'heightField', position: [3.7, 0, 0], columns: 3, rows: 4, width: 1.5, depth: 4, heights: heights(2) },
    { type: 'sphere', radius: 3, layers: 2, position: [0, -2.5, 9] },
  ].map((description) => world.addCollider(description));
}

/** A bar that bends at its middle, with a morph target, vertex colours and a map. */
function skinnedBar() {
  const geometry = new THREE.CylinderGeometry(0.3, 0.5, 2, 7, 3);
  const { position } = geometry.attributes;
  const each = (size, of) =>
    new THREE.Float32BufferAttribute(
      Array.from({ length: position.count }, (_, vertex) => of(position.getY(vertex))).flat(),
      size,
    );
  geometry.setAttribute(
    'skinIndex',
    each(4, () => [0, 1, 0, 0]),
  );
  geometry.setAttribute(
    'skinWeight',
    each(4, (y) => [0.5 - y / 2, 0.5 + y / 2, 0, 0]),
  );
  geometry.setAttribute(
    'color',
    each(3, (y) => [1, 0.6 + y / 3, 1]),
  );
  geometry.morphAttributes.position = [each(3, (y) => [y * y, 0, 0])];
  geometry.morphTargetsRelative = true;
  const map = new THREE.DataTexture(
    Uint8Array.from({ length: 48 }, (_, index) => (index * 83) % 256),
    4,
    3,
  );
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, wrapS: THREE.MirroredRepeatWrapping });
  map.repeat.set(3, 1);
  const mesh = new THREE.SkinnedMesh(
    geometry,
    new THREE.MeshBasicMaterial({ map, vertexColors: true, color: 0xffcc88 }),
  );
  const bones = [new THREE.Bone(), new THREE.Bone()];
  mesh.add(bones[0].add(bones[1])).bind(new THREE.Skeleton(bones));
  return mesh;
}

export const SIDE_SCENES = {
  moving: scaled(1.5, 1, 2),
  movingOnSteps: { each: drive },
  mirrored: scaled(1.5, -1, 2),
  fields: {
    ...scaled(1.5, 1, 2),
    setUp({ particles: { world } }) {
      world.addField({ type: 'wind', velocity: [2, 0, 1], strength: 2 });
      world.addField({ type: 'attractor', position: [0, 5, 0], strength: 9, radius: 7, layers: 2 });
      world.addField({ type: 'vortex', position: [-4, 0, 0], axis: [0, 1, 1], strength: 5, pull: 3 });
      world.addField({ type: 'curlNoise', scale: 1.5, strength: 6, scroll: [1, 0, 0] });
      world.addField({ type: 'wind', velocity: [50, 0, 0], layers: 4 });
    },
  },
  solids: { setUp: addSolids },
  movingSolids: {
    seconds,
    frames,
    setUp: (side) => (side.solids = addSolids(side)),
    each({ solids: [plane, sphere, box, capsule, ground] }, frame) {
      plane.set({ position: [0, frame / 200 - 0.6, 0], normal: [frame / 900, 1, 0] });
      sphere.set({ radius: 0.5 + frame / 150 });
      box.set({ rotation: [0.2, frame / 40, 0.4] });
      capsule.set({ position: [0, frame / 150, 0] });
      if (frame === 30) ground.set({ heights: Array(12).fill(0.1) });
    },
  },
  skinned: {
    seconds,
    frames,
    setUp: ({ node, scene }) => scene.add((node.mesh = skinnedBar())),
    each({ node }, frame) {
      node.rotation.y = frame / 40;
      node.mesh.position.x = frame / 30;
      node.mesh.skeleton.bones[1].rotation.z = frame / 50;
      node.mesh.morphTargetInfluences[0] = frame / 60;
    },
  },
};
