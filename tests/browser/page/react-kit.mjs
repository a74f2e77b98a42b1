// React for the page. It is bundled, because React ships as CommonJS.
import { Canvas } from '@react-three/fiber';
import { ParticleProvider, useParticles } from 'emberwake/react';
import React, { Component, StrictMode, Suspense, createElement as h } from 'react';
import { createRoot } from 'react-dom/client';
import { pictureOf } from './pictures.mjs';

export { createPortal, useFrame, useThree } from '@react-three/fiber';
export * from 'emberwake/react';
export { Suspense, createElement as h, createRef, useEffect, useRef, version } from 'react';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;
const act = React.act ?? React.unstable_act;

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  // Fiber 8.0 throws a loader's failure as a string.
  componentDidCatch = (error) => this.props.caught.push(error.message ?? error);
  render = () => (this.state.error ? null : h(Suspense, null, this.props.children));
}

/** Adds the messages of the errors under it to `caught`. */
export const boundary = (caught, child) => h(Boundary, { caught }, child);

/** A Canvas under StrictMode whose frames the test makes, a sixtieth of a second each. */
export async function mountCanvas(canvasProps) {
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = 'width:64px;height:64px';
  const root = createRoot(box);
  const settings = { frameloop: 'never', flat: true, dpr: 1, resize: { debounce: 0 }, ...canvasProps };
  let time = 0;
  const app = {
    /** Renders `children` straight into the canvas. */
    render(children) {
      const canvas = h(
        Canvas,
        { ...settings, onCreated: (state) => (app.three = state) },
        h(StrictMode, null, children),
      );
      return act(async () => root.render(h(StrictMode, null, canvas)));
    },
    /** Renders `children` under a provider, whose renderer is then `app.particles`. */
    show: (children, props) => app.render(h(ParticleProvider, { seed: 1, ...props }, h(Spy), children)),
    frames(count = 1) {
      for (let frame = 0; frame < count; frame++) app.three.advance((time += 1 / 60));
      return pictureOf(app.three.gl.domElement);
    },
    async until(isDone) {
      for (let wait = 0; !isDone(); wait++) {
        if (wait === 1000) throw new Error(`still waiting for ${isDone}`);
        await act(() => new Promise((done) => setTimeout(done, 10)));
      }
    },
    async unmount() {
      await act(async () => root.unmount());
      box.remove();
    },
  };
  function Spy() {
    app.particles = useParticles();
    return null;
  }
  await app.render(null);
  await app.until(() => app.three);
  return app;
}
