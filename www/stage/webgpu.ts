import { GpuSimulation } from 'emberwake/compute';
import { ParticleRenderer } from 'emberwake/webgpu';
import { bloom } from 'three/addons/tsl/display/BloomNode.js';
import { pass } from 'three/tsl';
import {
  ACESFilmicToneMapping,
  Camera,
  type Mesh,
  NoToneMapping,
  RenderPipeline,
  Scene,
  WebGPURenderer,
} from 'three/webgpu';
import { BLOOM, type Backend, countDrawCalls } from './backend';
import { ColumnSprites } from './column-sprites';

/** UnrealBloomPass triples its strength and the bloom node does not. */
const STRENGTH_TO_MATCH_WEBGL = 3;

/** three.js leaves these out of its figures. */
function countIndirectDraws(scene: Scene): number {
  let count = 0;
  scene.traverseVisible((object) => (count += Number(Boolean((object as Mesh).geometry?.indirect))));
  return count;
}

export async function createWebGPU(): Promise<Backend> {
  const renderer = await new WebGPURenderer({ alpha: false }).init();
  renderer.shadowMap.enabled = true;
  renderer.info.autoReset = false;
  const gpu = new GpuSimulation(renderer, { threshold: 0 });
  const scenePass = pass(new Scene(), new Camera(), { samples: 4 });
  const color = scenePass.getTextureNode();
  const glow = bloom(color, BLOOM.strength * STRENGTH_TO_MATCH_WEBGL, BLOOM.radius, BLOOM.threshold);
  const pipeline = new RenderPipeline(renderer, color.add(glow));

  return {
    name: 'webgpu',
    canvas: renderer.domElement,
    lost: new Promise((resolve) => (renderer.onDeviceLost = () => resolve())),
    createParticles: () => new ParticleRenderer({ sceneDepth: true, gpu }),
    createPoints: (emitter, setting) => new ColumnSprites(emitter, setting.draw !== undefined),
    resize: (width, height, pixelRatio) => renderer.setDrawingBufferSize(width, height, pixelRatio),
    render(scene, camera, blooms) {
      renderer.toneMapping = blooms ? ACESFilmicToneMapping : NoToneMapping;
      Object.assign(scenePass, { scene, camera });
      const direct = countDrawCalls(
        scene,
        () => renderer.info.render.drawCalls,
        () => (blooms ? pipeline.render() : renderer.render(scene, camera)),
      );
      return direct + countIndirectDraws(scene);
    },
    dispose() {
      for (const part of [glow, scenePass, pipeline, renderer]) part.dispose();
    },
  };
}
