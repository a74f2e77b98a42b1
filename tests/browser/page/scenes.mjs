// Scenes without randomness, which every backend must draw alike.
import { AmbientLight, DirectionalLight, Mesh, MeshBasicMaterial, PlaneGeometry } from 'three';
import { constant, file, force, ramp, rgba } from './files.mjs';
import { stage } from './stage.mjs';

/** Three overlapping particles: in world space, in a turned and scaled local space, and growing. */
function trio(shared = {}, assets = {}) {
  const own = [
    { at: [-0.9, 0.3, 0], worldSpace: true, startColor: rgba(1, 0.6, 0.3, 0.9), behaviors: [force([1, -0.5, 0], 9)] },
    {
      at: [0.5, -0.4, 0.3],
      turn: [0.3, 0.5, 0.7],
      scale: [1.2, 0.8, 1],
      startRotation: constant(0.6),
      startColor: rgba(0.4, 1, 0.8, 0.7),
      behaviors: [force([0, 1, 0.3], 12)],
    },
    {
      at: [0.4, 0.9, -0.6],
      behaviors: [
        force([-1, -0.2, 0.5], 14),
        { type: 'SizeOverLife', size: ramp(0.5, 1.5) },
        { type: 'RotationOverLife', angularVelocity: constant(3) },
      ],
    },
  ];
  const merged = own.map((ps) => ({ ...ps, ...shared, behaviors: [...ps.behaviors, ...(shared.behaviors ?? [])] }));
  return file(merged, assets);
}

const box = { type: 'BoxGeometry', depth: 1 };
const axis = { x: 0.6, y: 0.8, z: 0 };
const meshes = {
  renderMode: 2,
  startSize: constant(1),
  startRotation: { type: 'AxisAngle', axis, angle: constant(1) },
};
const sheet = { uTileCount: 4, vTileCount: 2, behaviors: [{ type: 'FrameOverLife', frame: ramp(4, 8) }] };
const trails = {
  renderMode: 3,
  startSize: constant(0.5),
  rendererEmitterSettings: { startLength: constant(16), followLocalOrigin: false },
  behaviors: [{ type: 'ForceOverLife', x: constant(0), y: ramp(-20, 80), z: constant(0) }],
};
const blended = (material) => () => trio({}, { material });
const lit = (material) => () => trio(meshes, { geometry: box, material: { transparent: false, side: 0, ...material } });

const FILES = {
  billboard: () => trio(),
  stretched: () =>
    trio({ renderMode: 1, startSize: constant(0.6), rendererEmitterSettings: { speedFactor: 0.4, lengthFactor: 1 } }),
  mesh: () => trio(meshes, { geometry: box, material: { transparent: false, side: 0 } }),
  trail: () => trio(trails),
  'trail tiles': () => trio({ ...trails, uTileCount: 2, vTileCount: 2, startTileIndex: constant(1) }),
  horizontal: () => trio({ renderMode: 4 }),
  vertical: () => trio({ renderMode: 5 }),
  'shaped billboard': () => trio({}, { geometry: { type: 'CircleGeometry', radius: 0.6, segments: 5 } }),
  tiles: () => trio(sheet),
  'tile blending': () => trio({ ...sheet, blendTiles: true }),
  soft: () => trio({ softParticles: true, softNearFade: 0.1, softFarFade: 1.5 }),
  'no blending': blended({ blending: 0 }),
  additive: blended({ blending: 2 }),
  'premultiplied additive': blended({ blending: 2, premultipliedAlpha: true }),
  'premultiplied normal': blended({ premultipliedAlpha: true }),
  subtractive: blended({ blending: 3, premultipliedAlpha: true }),
  multiply: blended({ blending: 4, premultipliedAlpha: true }),
  'custom blending': blended({ blending: 5, blendSrc: 204, blendDst: 203, blendEquation: 100 }),
  'alpha test': blended({ alphaTest: 0.55 }),
  'colour as alpha': blended({ defines: { USE_COLOR_AS_ALPHA: '' } }),
  'ignored colour and opacity': blended({ color: 0xff0000, opacity: 0.2 }),
  standard: lit({ type: 'MeshStandardMaterial', color: 0xffddaa, roughness: 0.8, metalness: 0.1 }),
  physical: lit({ type: 'MeshPhysicalMaterial', color: 0xaaddff, roughness: 0.7, clearcoat: 0.5, map: undefined }),
};

/** The picture of a scene after a third of a second. `prepare` may change the stage before it is drawn. */
export async function drawScene(backend, name, settings = {}, prepare = () => {}) {
  const set = await stage(backend, { background: [0.2, 0.25, 0.3], ...settings });
  set.camera.position.set(1.5, 2.5, 4);
  set.camera.lookAt(0, 0, 0);
  const sun = new DirectionalLight(0xffffff, 2);
  sun.position.set(1, 3, 2);
  set.scene.add(sun, new AmbientLight(0xffffff, 0.4));
  await set.load(FILES[name]());
  if (backend === 'quarks' && name === 'colour as alpha') {
    // The newest three.js drops `defines` while loading, so three.quarks never sees it.
    for (const { material } of set.particles.batches) material.defines.USE_COLOR_AS_ALPHA = '';
  }
  if (name === 'soft') {
    const wall = new Mesh(new PlaneGeometry(30, 30), new MeshBasicMaterial({ color: set.scene.background }));
    set.scene.add(wall.translateZ(-0.7));
    set.captureDepth();
  }
  set.advance(20);
  await prepare(set);
  return set.draw();
}
