// What WebGLRenderer has drawn so far, for particles that fade into it or bend it. It is copied from whichever
// framebuffer is being drawn to, so it needs no pass of its own, and no word from a composer.
import {
  type Camera,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  type Object3D,
  type Scene,
  UnsignedInt248Type,
  UnsignedIntType,
  UnsignedShortType,
  Vector2,
  Vector4,
  WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';

const size = /* @__PURE__ */ new Vector2();

/** A target that a framebuffer can be copied to, which takes the same formats. */
function targetLike(
  gl: WebGL2RenderingContext,
  source: WebGLRenderTarget | null,
  hasDepth: boolean,
): WebGLRenderTarget {
  const target = new WebGLRenderTarget(1, 1, { depthBuffer: hasDepth });
  const { type, format, internalFormat, colorSpace, encoding } = (source ?? target).texture as never;
  Object.assign(target.texture, { type, format, internalFormat, colorSpace }, encoding && { encoding });
  if (!hasDepth) return target;
  const bits =
    source?.depthBuffer &&
    gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
  // Browsers give a canvas a stencil buffer whether or not it is asked for.
  target.stencilBuffer = source?.stencilBuffer ?? true;
  const depth = (target.depthTexture = new DepthTexture(1, 1));
  if (target.stencilBuffer) depth.format = DepthStencilFormat;
  const wholeType = target.stencilBuffer ? UnsignedInt248Type : bits === 16 ? UnsignedShortType : UnsignedIntType;
  depth.type = bits === 32 ? FloatType : wholeType;
  return target;
}

/** The copy of one framebuffer's colour, or of its depth. */
class Copy {
  /** Takes a place on screen, from -1 to 1, to the texture: a factor, and then an offset. */
  readonly view = new Vector4();
  readonly #viewport = new Vector4();
  /** Whether the browser allows the copy. Unknown until it has been tried. */
  #works: boolean | undefined;
  /** The render that it shows. */
  frame = -1;
  camera: Camera | undefined;

  constructor(readonly target: WebGLRenderTarget) {}

  take(renderer: WebGLRenderer, scene: Scene, camera: Camera, particles: Object3D): void {
    const { target, view } = this;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    const source = renderer.getRenderTarget();
    const face = renderer.getActiveCubeFace();
    const level = renderer.getActiveMipmapLevel();
    const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const viewport = renderer.getCurrentViewport(this.#viewport);
    const ofCamera = (camera as { viewport?: Vector4 }).viewport;
    if (ofCamera) viewport.copy(ofCamera);
    const { width, height } = source ?? renderer.getDrawingBufferSize(size);
    view.set(viewport.z / 2, viewport.w / 2, viewport.x + viewport.z / 2, viewport.y + viewport.w / 2);
    view.set(view.x / width, view.y / height, view.z / width, view.w / height);
    target.setSize(width, height);
    target.viewport.copy(viewport);
    renderer.setRenderTarget(target);
    if (this.#works !== false) {
      // Asking for errors stalls the GPU, so it is done only once. The first answer may be someone else's.
      if (!this.#works) gl.getError();
      const buffer = target.depthBuffer ? gl.DEPTH_BUFFER_BIT : gl.COLOR_BUFFER_BIT;
      const own = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, buffer, gl.NEAREST);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, own);
      this.#works ??= gl.getError() === gl.NO_ERROR;
    }
    if (!this.#works) drawWithout(particles, renderer, scene, camera);
    renderer.setRenderTarget(source, face, level);
    renderer.state.viewport(viewport);
  }
}

/** Draws the scene a second time, from within its own render, as a mirror does. */
function drawWithout(particles: Object3D, renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
  const { xr, shadowMap } = renderer;
  const { enabled } = xr;
  const { autoUpdate } = shadowMap;
  particles.visible = xr.enabled = shadowMap.autoUpdate = false;
  renderer.state.buffers.depth.setMask(true);
  renderer.clear();
  renderer.render(scene, camera);
  particles.visible = true;
  xr.enabled = enabled;
  shadowMap.autoUpdate = autoUpdate;
}

/** One `ParticleRenderer`'s copies of colour, or of depth: one for each canvas and target that it is drawn to. */
export class SceneCopies {
  readonly #copies = new Map<object, Copy>();

  constructor(
    readonly particles: Object3D,
    readonly ofDepth: boolean,
  ) {}

  /** Colour is copied on each call, since any particle changes it; depth once in a render. */
  take(renderer: WebGLRenderer, scene: Scene, camera: Camera): Copy {
    const source = renderer.getRenderTarget();
    const copy = this.#copies.get(source ?? renderer) ?? this.#add(renderer, source);
    const { render } = renderer.info;
    if (!this.ofDepth || copy.frame !== render.frame || copy.camera !== camera) {
      copy.take(renderer, scene, camera, this.particles);
      copy.frame = render.frame;
      copy.camera = camera;
    }
    return copy;
  }

  #add(renderer: WebGLRenderer, source: WebGLRenderTarget | null): Copy {
    const copy = new Copy(targetLike(renderer.getContext() as WebGL2RenderingContext, source, this.ofDepth));
    const owners = [this.particles, source] as (WebGLRenderTarget | null)[];
    const free = (): void => {
      copy.target.dispose();
      this.#copies.delete(source ?? renderer);
      for (const owner of owners) owner?.removeEventListener('dispose', free);
    };
    for (const owner of owners) owner?.addEventListener('dispose', free);
    this.#copies.set(source ?? renderer, copy);
    return copy;
  }
}
