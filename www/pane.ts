import { Color, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { byId } from './dom';

/** One of the two pictures of a comparison page. It looks at the origin from `distance` away. */
export class Pane {
  readonly scene = new Scene();
  readonly #camera = new PerspectiveCamera(40, 4 / 3);
  readonly #renderer: WebGLRenderer;

  constructor(canvasId: string, distance: number) {
    const canvas = byId<HTMLCanvasElement>(canvasId);
    this.#renderer = new WebGLRenderer({ canvas });
    this.#camera.position.z = distance;
    this.scene.background = new Color('#06070c');
    canvas.addEventListener('webglcontextrestored', () => this.render());
    new ResizeObserver(() => {
      this.#renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientWidth * 0.75, Math.min(devicePixelRatio, 2));
      this.render();
    }).observe(canvas);
  }

  render(): void {
    this.#renderer.render(this.scene, this.#camera);
  }
}
