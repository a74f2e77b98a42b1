// What the browser tests use inside the page.
import { init } from 'emberwake';

export * as THREE from 'three';
export * from 'emberwake';
export * from 'emberwake/three';
export * from './files.mjs';
export * from './pictures.mjs';
export * from './scenes.mjs';
export * from './side-scenes.mjs';
export * from './gpu-acts.mjs';
export * from './sides.mjs';
export * from './stage.mjs';
export * from './swatches.mjs';
export * from './twins.mjs';

await init();
