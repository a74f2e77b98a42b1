// Draws Emberwake's billboards in Babylon.js, through the draw list alone: one batch and one mesh for each look.
import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { World } from 'emberwake';

const vertexSource = `
  attribute vec3 position, particlePosition, particleSize;
  attribute vec4 particleColor;
  uniform mat4 view, projection;
  varying vec4 color;
  varying vec2 corner;
  void main() {
    color = particleColor;
    corner = position.xy;
    gl_Position = projection * (view * vec4(particlePosition, 1.0) + vec4(corner * particleSize.xy, 0.0, 0.0));
  }`;
const fragmentSource = `
  varying vec4 color;
  varying vec2 corner;
  void main() {
    gl_FragColor = vec4(pow(color.rgb, vec3(1.0 / 2.2)), color.a * (1.0 - smoothstep(0.3, 0.5, length(corner))));
  }`;

/** @param {import('@babylonjs/core').Scene} scene */
export function createParticles(scene) {
  const world = new World();
  const list = world.createDrawList();
  const drawnLooks = new Map();
  const attributes = ['position', 'particlePosition', 'particleSize', 'particleColor'];
  const options = { attributes, uniforms: ['view', 'projection'], needAlphaBlending: true };
  const material = new ShaderMaterial('particles', scene, { vertexSource, fragmentSource }, options);

  function batchFor(look) {
    if (!drawnLooks.has(look)) {
      const mesh = Object.assign(CreatePlane(look.name, {}, scene), { material, alwaysSelectAsActiveMesh: true });
      drawnLooks.set(look, { batch: list.addBatch(look), mesh, buffer: undefined, length: 0 });
    }
    return drawnLooks.get(look).batch;
  }

  function upload(drawn) {
    const { records, count, layout } = drawn.batch;
    if (records.length !== drawn.length) {
      drawn.buffer?.dispose();
      drawn.length = records.length;
      drawn.buffer = new Buffer(scene.getEngine(), new Float32Array(records.length), true, layout.stride, false, true);
      for (const [name, { offset, size }] of Object.entries(layout.attributes)) {
        drawn.mesh.setVerticesBuffer(drawn.buffer.createVertexBuffer(name, offset, size));
      }
    }
    if (count > 0) drawn.buffer.updateDirectly(records, 0, count);
    drawn.mesh.forcedInstanceCount = count;
    drawn.mesh.isVisible = count > 0;
  }

  return {
    world,
    /** Takes what `world.play` does. */
    play(effect, playOptions) {
      const instance = world.play(effect, playOptions);
      effect.looks.forEach((look, index) => list.route(instance, index, batchFor(look)));
      return instance;
    },
    /** Call it once a frame, before `scene.render()`. */
    update(seconds) {
      list.setView({ sortAlong: scene.activeCamera.getDirection(Vector3.Forward(scene.useRightHandedSystem)) });
      world.update(seconds);
      drawnLooks.forEach(upload);
    },
  };
}
