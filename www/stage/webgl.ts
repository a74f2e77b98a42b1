import { ParticlePoints, ParticleRenderer } from 'emberwake/three';
import {
  ACESFilmicToneMapping,
  Camera,
  HalfFloatType,
  NoToneMapping,
  Scene,
  Vector2,
  WebGLRenderTarget,
  WebGLRenderer,
} from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { BLOOM, type Backend, countDrawCalls } from './backend';

export function createWebGL(): Backend {
  const renderer = new WebGLRenderer();
  renderer.shadowMap.enabled = true;
  renderer.info.autoReset = false;
  const composer = new EffectComposer(renderer, new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: 4 }));
  const scenePass = new RenderPass(new Scene(), new Camera());
  composer.addPass(scenePass);
  composer.addPass(new UnrealBloomPass(new Vector2(1, 1), BLOOM.strength, BLOOM.radius, BLOOM.threshold));
  composer.addPass(new OutputPass());

  return {
    name: 'webgl',
    canvas: renderer.domElement,
    createParticles: () => new ParticleRenderer({ sceneDepth: true }),
    createPoints: (emitter, setting) => setting.draw?.(emitter) ?? new ParticlePoints(emitter),
    resize(width, height, pixelRatio) {
      renderer.setDrawingBufferSize(width, height, pixelRatio);
      composer.setSize(renderer.domElement.width, renderer.domElement.height);
    },
    render(scene, camera, blooms) {
      renderer.toneMapping = blooms ? ACESFilmicToneMapping : NoToneMapping;
      Object.assign(scenePass, { scene, camera });
      return countDrawCalls(
        scene,
        () => renderer.info.render.calls,
        () => (blooms ? composer.render() : renderer.render(scene, camera)),
      );
    },
    dispose() {
      for (const pass of composer.passes) pass.dispose();
      composer.dispose();
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}
