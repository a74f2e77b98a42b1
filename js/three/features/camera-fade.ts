// `cameraFade`: fades out what comes near the camera, before the near plane can cut it.
import type { GlslFeature, TslFeature } from './feature.js';
import { glslPlace } from './frame.js';

const rateOf = ({ near, far }: { near: number; far: number }): number => 1 / (far - near || 1e-6);

export const glslCameraFade: GlslFeature = (site) => {
  const { cameraFade } = site.look.spec;
  if (!cameraFade || site.isShadow) return;
  const place = glslPlace(site);
  const { uniform } = site;
  site.add(
    'fade',
    `fade*=saturate((-${place}.z/${place}.w-${uniform(cameraFade.near)})*${uniform(rateOf(cameraFade))});`,
  );
};

export const tslCameraFade: TslFeature = (site) => {
  const { cameraFade } = site.look.spec;
  if (!cameraFade) return;
  const distance = site.tsl.positionView.z.negate().div(site.view.viewScale().z);
  const shown = distance.sub(cameraFade.near).mul(rateOf(cameraFade)).saturate();
  site.on('fade', (fade, isShadow) => (isShadow ? fade : fade.mul(shown)));
};
