import * as TSL from 'three/tsl';
import { LightingModel, type LightingModelDirectInput, type NodeBuilder } from 'three/webgpu';
import type { Float, Vec3 } from './view.js';

const { diffuseColor } = TSL;

interface IndirectLight {
  irradiance: Vec3;
  reflectedLight: { indirectDiffuse: Vec3 };
}

/** Lambert's, but for the share of each light that a feature gives. */
export class ParticleLightingModel extends LightingModel {
  constructor(readonly shareOf: (direction: Vec3) => Float) {
    super();
  }

  override direct({ lightDirection, lightColor, reflectedLight }: LightingModelDirectInput): void {
    const irradiance = (lightColor as Vec3).mul(this.shareOf(lightDirection as Vec3));
    (reflectedLight.directDiffuse as Vec3).addAssign(irradiance.mul(diffuseColor.rgb).div(Math.PI));
  }

  override indirect(builder: NodeBuilder): void {
    const { irradiance, reflectedLight } = builder.context as unknown as IndirectLight;
    reflectedLight.indirectDiffuse.addAssign(irradiance.mul(diffuseColor.rgb).div(Math.PI));
  }
}
