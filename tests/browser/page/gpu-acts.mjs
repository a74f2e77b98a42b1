// What the tests of the GPU do in the page. They list the names from Node, so this imports nothing.

/** What each does to a side, by frame. */
export const CONTROLS = {
  'pause and resume': { 10: ({ node }) => node.pause(), 20: ({ node }) => node.resume() },
  stop: { 34: ({ node }) => node.stop() },
  clearParticles: { 20: ({ node }) => node.clearParticles() },
  'restart with another seed': { 12: ({ node }) => node.restart({ seed: 3 }) },
  'seek ahead, and back': { 5: ({ node }) => node.seek(5.3), 35: ({ node }) => node.seek(1.234) },
  timeScale: { 5: ({ node }) => (node.timeScale = 3.3), 30: ({ node }) => (node.timeScale = 0.3) },
  'tint and sizeScale': { 20: ({ node }) => Object.assign(node, { tint: [2, 0.5, 0.1, 0.5], sizeScale: 3 }) },
  'a rateScale that outgrows its buffers': { 15: ({ node }) => (node.rateScale = 12) },
  teleport: { 20: ({ node }) => node.teleport() || node.position.set(5, 0, 0) },
  shiftOrigin: { 35: ({ particles }) => particles.world.shiftOrigin([30, -2, 1]) },
  'stepping the world by hand': {
    20: ({ particles }) => [0.1, 0.05].forEach((seconds) => particles.world.update(seconds)),
  },
  'another renderOrder': { 20: ({ node }) => (node.renderOrder = 2) },
};

/** The materials and modes whose pictures are compared. */
export const LOOKS = {
  'round sprites, in the order of their rows': () => ({ material: { blending: 'normal' } }),
  'stretched quads': () => ({ renderMode: 'stretched' }),
  trails: () => ({ renderMode: 'trail', startSize: 0.05, rendererEmitterSettings: { startLength: 10 } }),
  'a dissolve': () => ({ dissolve: { amount: [0, 0.8] }, renderMode: 'vertical' }),
  'lit meshes, half of them mirrored': (THREE) => ({
    renderMode: 'mesh',
    flip: [0.5, 0],
    startRotation: { type: 'RandomQuat' },
    instancingGeometry: [new THREE.BoxGeometry(), new THREE.ConeGeometry(0.5, 1, 5)],
    material: new THREE.MeshLambertMaterial(),
    castShadow: true,
    receiveShadow: true,
  }),
  wireframes: (THREE) => ({
    renderMode: 'mesh',
    instancingGeometry: new THREE.BoxGeometry(),
    material: { wireframe: true },
  }),
};

/** How to bring each about, and its message. */
export const FAULTS = {
  'a lost device': { cause: (device) => device.destroy() ?? device.lost, pattern: /^the GPU device was lost/ },
  'a device without memory': {
    cause(device, nodes) {
      const { pushErrorScope, popErrorScope } = GPUDevice.prototype;
      const kinds = [];
      device.pushErrorScope = (kind) => kinds.push(kind) && pushErrorScope.call(device, kind);
      device.popErrorScope = () => {
        const error = popErrorScope.call(device);
        return kinds.pop() === 'out-of-memory' ? Promise.resolve(new GPUOutOfMemoryError('none')) : error;
      };
      for (const node of nodes) node.emitters[0].emit(5000);
    },
    pattern: /^the GPU has no memory/,
  },
};
