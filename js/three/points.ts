import {
  type BufferGeometry,
  type Camera,
  Points,
  type Scene,
  ShaderChunk,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Vector4,
  type WebGLRenderer,
} from 'three';
import type { Emitter } from '../core/index.js';
import { bindGeometry, boundEmitter } from './bind-geometry.js';

const VERTEX = `#include <common>
#include <logdepthbuf_pars_vertex>
attribute vec4 color,previousColor;
attribute vec3 size,previousSize,previousPosition;
uniform float stepFraction,viewportHeight;
varying vec4 vColor;
void main(){
vColor=max(color+stepFraction*(color-previousColor),0.);
vColor.a=min(vColor.a,max(color.a,previousColor.a));
gl_Position=projectionMatrix*modelViewMatrix*vec4(position+stepFraction*(position-previousPosition),1.);
float width=max(abs(size.x)+stepFraction*(abs(size.x)-abs(previousSize.x)),0.)*length(modelViewMatrix[0].xyz);
float pixels=width*abs(projectionMatrix[1][1])*.5*viewportHeight/gl_Position.w;
gl_PointSize=max(pixels,1.);
vColor.a*=min(pixels*pixels,1.);
#include <logdepthbuf_vertex>
}`;

// Older versions of three.js give the last chunk another name.
const fragment = (): string => `#include <logdepthbuf_pars_fragment>
varying vec4 vColor;
void main(){
#include <logdepthbuf_fragment>
gl_FragColor=vec4(vColor.rgb,vColor.a*(1.-smoothstep(.2,.5,distance(gl_PointCoord,vec2(.5)))));
#include <tonemapping_fragment>
#include <${'colorspace_fragment' in ShaderChunk ? 'colorspace' : 'encodings'}_fragment>
}`;

const viewport = new Vector4();

/**
 * Draws a bound geometry as round points whose size is in world units, for `WebGLRenderer`.
 * If the geometry was bound with `smooth`, it continues position, size and colour by the step fraction.
 */
export class ParticlePointsMaterial extends ShaderMaterial {
  constructor(parameters?: ShaderMaterialParameters) {
    const uniforms = { stepFraction: { value: 0 }, viewportHeight: { value: 1 } };
    super({
      vertexShader: VERTEX,
      fragmentShader: fragment(),
      uniforms,
      transparent: true,
      depthWrite: false,
      ...parameters,
    });
  }

  override onBeforeRender(renderer: WebGLRenderer, _scene: Scene, _camera: Camera, geometry: BufferGeometry): void {
    const { previousPosition, previousColor, previousSize } = geometry.attributes;
    const instance = previousPosition && previousColor && previousSize && boundEmitter(geometry)?.instance;
    this.uniforms.stepFraction.value = instance && !instance.disposed ? instance.stepFraction : 0;
    this.uniforms.viewportHeight.value = renderer.getCurrentViewport(viewport).w;
    this.uniformsNeedUpdate = true;
  }
}

/** An emitter drawn as smooth points, straight from its columns. A local-space one is placed by its matrix. */
export class ParticlePoints extends Points<BufferGeometry, ParticlePointsMaterial> {
  constructor(
    readonly emitter: Emitter,
    material = new ParticlePointsMaterial(),
    geometry = bindGeometry(emitter, { smooth: true }),
  ) {
    super(geometry, material);
    this.matrixAutoUpdate = emitter.worldSpace;
  }

  /** three.js 0.166 and 0.167 never call a material's `onBeforeRender`. */
  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const { material, geometry } = this;
    if (material instanceof ParticlePointsMaterial) material.onBeforeRender(renderer, scene, camera, geometry);
  }

  /** The copy draws the same emitter, with the same geometry and material. */
  override clone(recursive?: boolean): this {
    return new ParticlePoints(this.emitter, this.material, this.geometry).copy(this, recursive) as this;
  }

  override updateMatrixWorld(force?: boolean): void {
    const follows = !this.emitter.worldSpace && !this.emitter.instance.disposed;
    if (follows) this.matrix.fromArray(this.emitter.matrix);
    super.updateMatrixWorld(force || follows);
  }
}
