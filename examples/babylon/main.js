// A fountain in Babylon.js. After `npm run build`, run `npx vite examples/babylon`.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Effect, init } from 'emberwake';
import { createParticles } from './particles.js';

await init();
const engine = new Engine(document.querySelector('canvas'), false, { preserveDrawingBuffer: true });
const scene = new Scene(engine);
new FreeCamera('camera', new Vector3(0, 1.5, -8), scene);

const fountain = new Effect({
  shape: { type: 'cone', radius: 0.1, angle: 0.25 },
  rotation: [-Math.PI / 2, 0, 0],
  worldSpace: true,
  duration: 2,
  prewarm: true,
  emissionOverTime: 1500,
  startLife: [1, 1.6],
  startSpeed: [6, 9],
  startSize: [0.05, 0.15],
  startColor: ['#ff5a1f', '#ffc860'],
  behaviors: [{ type: 'ApplyForce', direction: [0, -1, 0], magnitude: 9.8 }],
});
const particles = createParticles(scene);
particles.play(fountain);

engine.runRenderLoop(() => {
  particles.update(engine.getDeltaTime() / 1000);
  scene.render();
});
