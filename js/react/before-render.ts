// Fiber cannot run a callback between the `useFrame` callbacks and the render: a priority above 0 would turn off its
// automatic rendering. So the renderer's own `render` says when that moment has come.
import type { Camera, Object3D } from 'three';

interface Renderer {
  render(scene: Object3D, camera: Camera): unknown;
}

type Listener = (camera: Camera) => void;

const listenersOf = new WeakMap<Renderer, Listener[]>();

/** The wrapper stays for good, since others may have wrapped it in turn. */
function wrap(renderer: Renderer): Listener[] {
  const listeners: Listener[] = [];
  const { render } = renderer;
  renderer.render = (scene, camera) => {
    for (let index = 0; index < listeners.length; index++) listeners[index](camera);
    return render.call(renderer, scene, camera);
  };
  listenersOf.set(renderer, listeners);
  return listeners;
}

/** Calls `listener` ahead of each `renderer.render`. Returns the function that stops this. */
export function beforeRender(renderer: Renderer, listener: Listener): () => void {
  const listeners = listenersOf.get(renderer) ?? wrap(renderer);
  listeners.push(listener);
  return () => void listeners.splice(listeners.indexOf(listener), 1);
}
