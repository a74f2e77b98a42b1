// The GLSL of the WebGL backend, which goes into three.js' own shaders. It ships as written, so it holds no comments;
// js/webgpu/vertex.ts and js/webgpu/surfaces.ts state the same steps with names and reasons.
import type { RenderMode } from '../core/index.js';
import type { FeatureCode } from './glsl-features.js';

const VIEW = `uniform vec3 particleSheet;
uniform float particleSplits;
vec3 unitOrZero(vec3 v){return v*inversesqrt(max(dot(v,v),1e-30));}
vec3 viewScale(){mat3 m=mat3(viewMatrix);return sqrt(m[0]*m[0]+m[1]*m[1]+m[2]*m[2]);}
vec3 toView(vec3 v,float w){return (viewMatrix*vec4(v,w)).xyz/viewScale();}
vec3 fromView(vec3 v){return v/viewScale()*mat3(viewMatrix);}
vec3 viewRay(vec3 point){return projectionMatrix[2][3]!=0.?unitOrZero(toView(point,1.)):vec3(0.,0.,-1.);}
float signOf(float x){return x<0.?-1.:1.;}
`;

const TRAIL = `attribute vec4 trailBefore,trailStart,trailEnd,trailAfter,trailStartColor,trailEndColor;
#define particleColor mix(trailStartColor,trailEndColor,position.x)
#define particleTile trailBefore.w
#define HANDEDNESS 1.
vec2 atMostUnit(vec2 v,float least){return v/max(length(v),least);}
vec3 particleVertex(vec3 corner){
bool isEnd=position.x>.5;
vec4 here=isEnd?trailEnd:trailStart;
vec3 own=toView(trailEnd.xyz-trailStart.xyz,0.),before=toView(trailStart.xyz-trailBefore.xyz,0.),after=toView(trailAfter.xyz-trailEnd.xyz,0.);
vec3 next=isEnd?after:before,bent=next!=vec3(0.)?next:isEnd?before:after,ray=viewRay(here.xyz);
vec3 across=cross(unitOrZero(own),ray),nextAcross=cross(unitOrZero(next),ray);
vec2 side=atMostUnit(atMostUnit(across.xy,1e-3)+atMostUnit(nextAcross.xy,1e-3)*signOf(dot(across.xy,nextAcross.xy)),1.);
vec3 axis=cross(unitOrZero(own),unitOrZero(bent));
float span=max((length(own)+length(bent))*.5,1e-15);
float fold=max(length(axis)-5e-7*length(here.xyz)/span,0.)*abs(here.w)/span/max(dot(across,across)+dot(nextAcross,nextAcross),1e-6);
float edgeOn=1.-smoothstep(.25,.45,abs(dot(unitOrZero(axis),ray)));
side=atMostUnit(mix(side,atMostUnit(axis.xy,1e-9)*signOf(dot(axis.xy,side)),edgeOn*smoothstep(.5,1.5,fold)),.7);
return here.xyz+fromView(vec3(side,0.))*signOf(dot(side,across.xy))*here.w*.5*corner.y;
}
vec2 shapeUv(){float samples=floor(trailAfter.w/4096.);return vec2((trailAfter.w-samples*4096.+position.x)/samples,uv.y);}
`;

const PARTICLE = `attribute vec3 particlePosition,particleSize;
attribute vec4 particleColor;
attribute float particleTile;
vec2 shapeUv(){return uv;}
`;

const mesh = (turned: string): string => `${PARTICLE}attribute vec4 particleQuaternion;
#define HANDEDNESS signOf(particleSize.x)*signOf(particleSize.y)*signOf(particleSize.z)
vec3 turned(vec3 v){vec4 q=particleQuaternion;v+=2.*cross(q.xyz,cross(q.xyz,v)+q.w*v);${turned}return v;}
vec3 particleVertex(vec3 corner){return particlePosition+turned(corner*particleSize);}
`;

const FLAT = `${PARTICLE}#define HANDEDNESS signOf(particleSize.x)*signOf(particleSize.y)
`;

const STRETCHED = `${FLAT}attribute vec4 particleStretch;
vec3 particleVertex(vec3 corner){
vec3 heading=unitOrZero(particleStretch.xyz);
vec3 side=unitOrZero(cross(fromView(viewRay(particlePosition)),heading))*signOf(particleSize.y);
vec3 behind=(particleStretch.xyz+heading*particleStretch.w)*signOf(particleSize.x);
return particlePosition+(corner.y*side-(corner.x+.5)*behind)*.5*(abs(particleSize.x)+abs(particleSize.y));
}
`;

const sprite = (offset: string, first = ''): string => `${FLAT}attribute float particleRotation;
vec3 particleVertex(vec3 corner){
float c=cos(particleRotation),s=sin(particleRotation);
vec2 o=mat2(c,s,-s,c)*(corner.xy*particleSize.xy);
${first}return particlePosition+${offset};
}
`;

function modeFunctions(mode: RenderMode, turned: string): string {
  switch (mode) {
    case 'mesh':
      return mesh(turned);
    case 'stretched':
      return STRETCHED;
    case 'billboard':
      return sprite('fromView(vec3(o,0.))');
    case 'horizontal':
      return sprite('vec3(o.x,0.,-o.y)');
    case 'vertical':
      return sprite(
        'unitOrZero(length(level)>1e-3?level:fromView(vec3(1.,0.,0.)))*o.x+vec3(0.,o.y,0.)',
        'vec3 level=cross(vec3(0.,1.,0.),fromView(vec3(0.,0.,1.)));\n',
      );
    default:
      return TRAIL;
  }
}

export const VARYINGS = `varying vec4 vParticleColor,vParticleNextUv,vParticleScreen;
varying vec3 vParticleUv;
`;

/** A batch's matrix is at most a mirror and a move. */
export const VIEW_FROM_MODEL =
  '#define viewMatrix (modelViewMatrix*mat4(modelMatrix[0],modelMatrix[1],modelMatrix[2],-(mat3(modelMatrix)*modelMatrix[3].xyz),1.))';

export const vertexFunctions = (
  mode: RenderMode,
  { vertexHead = '', shapeUv = '', sheetUv = '', corner = '', turned = '', placed = '' }: FeatureCode,
): string => `${VIEW}${modeFunctions(mode, turned)}${vertexHead}vec2 tileSpot(){vec2 at=shapeUv();${shapeUv}return at;}
vec2 tileUv(float tile){
if(particleSheet.xy==vec2(1.))return tileSpot();
float tiles=particleSheet.x*particleSheet.y;
tile=particleSheet.z>0.?tile-floor((tile+.5)/tiles)*tiles:clamp(tile,0.,tiles-1.);
float row=floor((tile+.5)/particleSheet.x);
return (tileSpot()+vec2(tile-row*particleSheet.x,particleSheet.y-1.-row))/particleSheet.xy;
}
vec2 particleUv(float tile){vec2 at=tileUv(tile);${sheetUv}return at;}
vec3 placedVertex(vec3 corner){${corner}vec3 placed=particleVertex(corner);${placed}return placed;}
`;

export const BEFORE_UV = `vParticleColor=particleColor;
vParticleUv=vec3(particleUv(floor(particleTile)),fract(particleTile));
{vec2 uv=vParticleUv.xy;`;

export const NEXT_UV = `vec3 next=vec3(particleUv(ceil(particleTile)),1.);
#ifdef USE_MAP
vParticleNextUv.xy=(mapTransform*next).xy;
#endif
#ifdef USE_ALPHAMAP
vParticleNextUv.zw=(alphaMapTransform*next).xy;
#endif`;

export function beforeNormal(mode: RenderMode): string {
  const ofMesh = `turned(unitOrZero(objectNormal*(particleSize.yzx*particleSize.zxy*HANDEDNESS+1e-12)));
#ifdef USE_TANGENT
objectTangent=mat3(modelMatrix)*turned(objectTangent*particleSize);
#endif`;
  const ofSprite = mode === 'horizontal' ? 'vec3(0.,1.,0.);' : 'fromView(vec3(0.,0.,1.));';
  return `vec3 shapeNormal=objectNormal;\nobjectNormal=mat3(modelMatrix)*${mode === 'mesh' ? ofMesh : ofSprite}`;
}

export const PLACE =
  'transformed=particleSplits*HANDEDNESS*modelMatrix[0][0]<0.?vec3(0.):mat3(modelMatrix)*(placedVertex(transformed)-modelMatrix[3].xyz);';

export const BLEND_MAP = `#ifdef USE_MAP
diffuseColor=mix(diffuseColor,beforeMap*texture2D(map,vParticleNextUv.xy),vParticleUv.z);
#endif`;

export const BLEND_ALPHA_MAP = `#ifdef USE_ALPHAMAP
diffuseColor.a=mix(diffuseColor.a,beforeAlphaMap*texture2D(alphaMap,vParticleNextUv.zw).g,vParticleUv.z);
#endif`;

export const UNLIT_UNIFORMS = `uniform vec4 particleTint,particleDepthRange,particleView;
uniform vec3 particleFade;
uniform sampler2D particleDepth;
uniform float particleCeiling;
`;

export const SCENE_GAP = `float sceneGap(vec2 place){
if(particleDepthRange.w<=0.)return 1e18;
float near=particleDepthRange.x,far=particleDepthRange.y,depth=texture2D(particleDepth,particleDepthRange.w>1.?place*particleView.xy+particleView.zw:place*.5+.5).r;
#if defined(USE_REVERSED_DEPTH_BUFFER)||defined(USE_REVERSEDEPTHBUF)
depth=1.-depth;
#endif
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER)||defined(USE_LOGDEPTHBUF)
float scene=pow(far+1.,depth)-1.;
#else
float scene=near*far/mix(far,near,depth);
#endif
if(particleDepthRange.z>0.)scene=mix(near,far,depth);
return (scene-vParticleScreen.w)/particleFade.z;
}
`;

export const softFade = (parts: string): string =>
  `if(particleDepthRange.w>0.)diffuseColor.${parts}*=saturate((sceneGap(vParticleScreen.xy/vParticleScreen.z)-particleFade.x)*particleFade.y);`;

/** Hides a varying behind a shifted copy, which the chunks that follow then read. */
export const shifted = (varying: string, type = 'vec2', shift = 'mapShift'): string =>
  `${type} ${varying}Shifted=${varying}+${shift};${type} ${varying}=${varying}Shifted;\n`;
