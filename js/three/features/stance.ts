// What of a shape's stance only a shader can know: a mesh that faces the camera, a sprite's pivot towards it, and which
// of several shapes a vertex belongs to.
import { depthPivotOf, facesView } from '../shapes.js';
import type { GlslFeature, TslFeature } from './feature.js';
import { glslNumber } from './sampling.js';

export const glslStance: GlslFeature = (site) => {
  const { look, add, uniform } = site;
  const { spec, geometry } = look;
  if (look.isRibbon) return;
  if (facesView(spec)) add('turned', 'v=fromView(v);');
  if (depthPivotOf(spec) !== 0) {
    const normal = spec.renderMode === 'horizontal' ? 'vec3(0.,1.,0.)' : '-fromView(viewRay(particlePosition))';
    add('placed', `placed+=${normal}*particleSize.z*${uniform(depthPivotOf(spec))};`);
  }
  if (geometry.hasAttribute('shapeShare')) {
    const random = glslNumber(site, 'particleRandom');
    add('vertexHead', 'attribute vec2 shapeShare;');
    add('placed', `if(${random}<shapeShare.x||${random}>=shapeShare.y)placed=particlePosition;`);
  }
};

export const tslStance: TslFeature = ({ look, tsl, view, on }) => {
  const { spec, geometry } = look;
  if (look.isRibbon) return;
  const { attribute, step, vec3 } = tsl;
  const center = attribute<'vec3'>('particlePosition', 'vec3');
  if (facesView(spec)) on('turned', view.fromView);
  if (depthPivotOf(spec) !== 0) {
    // Along the line of sight, so that it stays where it is on screen.
    const normal = spec.renderMode === 'horizontal' ? vec3(0, 1, 0) : view.fromView(view.viewRay(center)).negate();
    const depth = attribute<'vec3'>('particleSize', 'vec3').z.mul(depthPivotOf(spec));
    on('placed', (placed) => placed.add(normal.mul(depth)));
  }
  if (geometry.hasAttribute('shapeShare')) {
    const share = attribute<'vec2'>('shapeShare', 'vec2');
    const random = attribute<'float'>('particleRandom', 'float');
    const isPicked = step(share.x, random).sub(step(share.y, random));
    // The other shapes shrink to a point.
    on('placed', (placed) => center.add(placed.sub(center).mul(isPicked)));
  }
};
