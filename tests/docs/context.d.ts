// What the manual's shorter examples take for granted. context.mjs makes the same things at run time.
declare const scene: import('three').Scene;
declare const camera: import('three').PerspectiveCamera;
declare const renderer: import('three').WebGLRenderer;
declare const player: import('three').Object3D;
declare const particles: import('emberwake/three').ParticleRenderer;
declare const world: import('emberwake').World;
declare const effect: import('emberwake').Effect;
