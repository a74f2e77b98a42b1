// What needs a browser to run: React, and loading by URL.
import { Canvas } from '@react-three/fiber';
import { Effect } from 'emberwake';
import {
  ParticleEffect,
  type ParticleEffectProps,
  ParticleProvider,
  type ParticleProviderProps,
  useEffectFile,
  useParticles,
} from 'emberwake/react';
import { type BatchedRenderer, EffectLoader, type EffectNode, ParticlePointsMaterial } from 'emberwake/three';
import { ParticleRenderer } from 'emberwake/webgpu';
import { type ReactNode, useRef } from 'react';
import { type BufferGeometry, type Camera, Color, DepthTexture, type Scene, type WebGLRenderer } from 'three';

const sparks = new Effect();

function Torch(props: Omit<ParticleEffectProps, 'effect'>): ReactNode {
  const effect: Effect = useEffectFile('torch.json');
  const particles: BatchedRenderer = useParticles();
  return <ParticleEffect effect={effect} onClick={() => particles.play(sparks)} {...props} />;
}

export function Game(): ReactNode {
  const node = useRef<EffectNode>(null);
  const settings: ParticleProviderProps = { seed: 1, step: 1 / 30, maxParticles: 1000, depthTexture: null };
  return (
    <Canvas>
      <ParticleProvider {...settings} wasm="emberwake.wasm" />
      <ParticleProvider renderer={ParticleRenderer} sort cull depthTexture={new DepthTexture(1, 1)}>
        <Torch tint="#f80" position={[0, 1, 0]} scale={2} visible={false} />
        <ParticleEffect effect="boom.json" tint={[1, 0, 0, 1]} ref={(played) => played?.seek(1)} />
        <ParticleEffect
          effect={sparks}
          ref={node}
          seed={2}
          paused={false}
          timeScale={2}
          rateScale={0.5}
          sizeScale={3}
          tint={new Color()}
          playOut
          onEnd={() => node.current?.restart()}
        >
          <pointLight />
        </ParticleEffect>
      </ParticleProvider>
    </Canvas>
  );
}

export function loadInto(particles: BatchedRenderer): Promise<Effect> {
  const loader = new EffectLoader();
  loader.load('a.json');
  loader.load(
    'b.json',
    (effect) => particles.play(effect),
    ({ loaded, total }) => console.log(loaded / total),
    (error: unknown) => console.error(error),
  );
  return loader.loadAsync('c.json');
}

export class Flickering extends ParticlePointsMaterial {
  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera, geometry: BufferGeometry): void {
    super.onBeforeRender(renderer, scene, camera, geometry);
    this.opacity = Math.random();
  }
}
