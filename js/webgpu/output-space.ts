import * as TSL from 'three/tsl';
import { LinearSRGBColorSpace, type Renderer } from 'three/webgpu';
import type { Float } from './view.js';

const { uniform } = TSL;

/**
 * Knows whether the frame will be encoded for display. A render pipeline sets the renderer's `outputColorSpace` to
 * linear while it draws, and shares shaders with plain renders, so this can be no part of a shader's text.
 */
export class OutputSpace {
  #renderer: Renderer | undefined;
  /** As the renderer said between frames. */
  #isEncoded = true;

  /** Call it outside of any render. */
  refresh(): void {
    if (this.#renderer) this.#isEncoded = this.#renderer.outputColorSpace !== LinearSRGBColorSpace;
  }

  /** 1 or 0. `isDirect` says that the shader is for a pipeline which draws straight to the canvas. */
  encodedNode(isDirect: boolean): Float {
    return uniform(1).onObjectUpdate(({ renderer }) => {
      this.#renderer = renderer!;
      if (renderer!.outputColorSpace !== LinearSRGBColorSpace) return 1;
      const target = renderer!.getRenderTarget();
      const mayBePiped = isDirect || (target !== null && !('isPostProcessingRenderTarget' in target));
      return Number(mayBePiped && this.#isEncoded);
    });
  }
}
