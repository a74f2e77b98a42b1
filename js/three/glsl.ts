// The shaders of the WebGL backend. They ship as written, so they hold no comments; js/webgpu/vertex.ts and
// js/webgpu/surfaces.ts state the same steps with names and reasons.

/** Declares `particleVertex()`, the world position of a vertex, and `particleUv(tile)`. */
export const VERTEX_FUNCTIONS = `
uniform vec2 tileCount;
vec3 unitOrZero(vec3 v){return v*inversesqrt(max(dot(v,v),1e-30));}
vec3 toView(vec3 point){return (viewMatrix*vec4(point,1.)).xyz;}
vec3 fromView(vec3 offset){return offset*mat3(viewMatrix);}
bool hasPerspective(){return projectionMatrix[2][3]!=0.;}
#ifdef TRAIL
attribute vec4 trailBefore,trailStart,trailEnd,trailAfter,trailStartColor,trailEndColor;
#define particleColor mix(trailStartColor,trailEndColor,position.x)
#define particleTile trailBefore.w
vec3 onScreen(vec4 point){vec3 p=toView(point.xyz);return vec3(hasPerspective()?p.xy/-p.z:p.xy,0.);}
vec3 particleVertex(){
bool isEnd=position.x>.5;
vec4 here=isEnd?trailEnd:trailStart;
vec3 point=onScreen(here);
vec3 along=unitOrZero(unitOrZero(point-onScreen(isEnd?trailStart:trailBefore))+unitOrZero(onScreen(isEnd?trailAfter:trailEnd)-point));
return here.xyz+fromView(vec3(-along.y,along.x,0.))*here.w*.5*position.y;
}
vec2 shapeUv(){float samples=floor(trailAfter.w/4096.);return vec2((trailAfter.w-samples*4096.+position.x)/samples,uv.y);}
#else
attribute vec3 particlePosition,particleSize;
attribute vec4 particleColor;
attribute float particleTile;
#if defined(MESH)
attribute vec4 particleQuaternion;
vec3 turned(vec3 v){vec4 q=particleQuaternion;return v+2.*cross(q.xyz,cross(q.xyz,v)+q.w*v);}
vec3 particleVertex(){return particlePosition+turned(position*particleSize);}
#elif defined(STRETCHED)
attribute vec4 particleStretch;
vec3 particleVertex(){
vec3 heading=unitOrZero(particleStretch.xyz);
vec3 side=unitOrZero(cross(fromView(hasPerspective()?toView(particlePosition):vec3(0.,0.,-1.)),heading));
return particlePosition+(position.y*side-(position.x+.5)*(particleStretch.xyz+heading*particleStretch.w))*.5*(particleSize.x+particleSize.y);
}
#else
attribute float particleRotation;
vec3 particleVertex(){
float c=cos(particleRotation),s=sin(particleRotation);
vec2 o=mat2(c,s,-s,c)*(position.xy*particleSize.xy);
#if defined(HORIZONTAL)
return particlePosition+vec3(o.x,0.,-o.y);
#elif defined(VERTICAL)
return particlePosition+fromView(vec3(o.x,0.,0.))+vec3(0.,o.y,0.);
#else
return particlePosition+fromView(vec3(o,0.));
#endif
}
#endif
vec2 shapeUv(){return uv;}
#endif
vec2 particleUv(float tile){
if(tileCount==vec2(1.))return shapeUv();
float row=floor((tile+.5)/tileCount.x);
return (shapeUv()+vec2(tile-row*tileCount.x,tileCount.y-1.-row))/tileCount;
}
`;

export const VARYINGS = `varying vec4 vParticleColor,vParticleUv;
varying float vTileBlend;
`;

export const SET_VARYINGS = `vParticleColor=particleColor;
vParticleUv=vec4(particleUv(floor(particleTile)),particleUv(ceil(particleTile)));
vTileBlend=fract(particleTile);
`;

const includes = (names: string, suffix: string): string =>
  names
    .split(' ')
    .map((name) => `#include <${name}_${suffix}>\n`)
    .join('');

export const unlitVertex = (): string => `#include <common>
${includes('fog logdepthbuf clipping_planes', 'pars_vertex')}${VERTEX_FUNCTIONS}${VARYINGS}varying vec4 vScreen;
void main(){
${SET_VARYINGS}vec4 mvPosition=viewMatrix*vec4(particleVertex(),1.);
gl_Position=projectionMatrix*mvPosition;
vScreen=vec4(gl_Position.xyw,-mvPosition.z);
${includes('fog logdepthbuf clipping_planes', 'vertex')}}`;

export const unlitFragment = (): string => `#include <common>
${includes('fog logdepthbuf clipping_planes', 'pars_fragment')}${VARYINGS}varying vec4 vScreen;
uniform sampler2D map,depthTexture;
uniform vec4 tint,depthRange;
uniform vec2 softFade;
uniform float cutoff,ceiling;
void main(){
${includes('clipping_planes logdepthbuf', 'fragment')}vec4 color=vParticleColor*tint;
#if defined(BLENDS_TILES)&&defined(TEXTURED)
color*=mix(texture2D(map,vParticleUv.xy),texture2D(map,vParticleUv.zw),vTileBlend);
#elif defined(TEXTURED)
color*=texture2D(map,vParticleUv.xy);
#elif defined(ROUND)
color.a*=1.-smoothstep(0.,.5,length((vParticleUv.xy-.5)*ROUND));
#endif
#ifdef CUTS
if(color.a<cutoff)discard;
#endif
#ifdef COLOR_AS_ALPHA
color.a=color.r;
#endif
#ifdef SOFT
if(depthRange.w>0.){
float depth=texture2D(depthTexture,vScreen.xy/vScreen.z*.5+.5).r;
#ifdef USE_REVERSED_DEPTH_BUFFER
depth=1.-depth;
#endif
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
float scene=pow(depthRange.y+1.,depth)-1.;
#else
float scene=depthRange.x*depthRange.y/mix(depthRange.y,depthRange.x,depth);
#endif
if(depthRange.z>0.)scene=mix(depthRange.x,depthRange.y,depth);
color.SOFT*=saturate((scene-vScreen.w-softFade.x)*softFade.y);
}
#endif
gl_FragColor=color;
#include <tonemapping_fragment>
#ifndef RAW
#include <colorspace_fragment>
#endif
#ifdef GLOWS
#define fogColor vec3(0.)
#endif
#include <fog_fragment>
gl_FragColor.a=min(gl_FragColor.a,ceiling);
#ifdef PREMULTIPLIES
gl_FragColor.rgb=min(gl_FragColor.rgb,ceiling)*gl_FragColor.a;
#endif
#if defined(GLOWS)
gl_FragColor.a=saturate(max3(gl_FragColor.rgb));
#elif defined(SOLID)
gl_FragColor.a=1.;
#endif
}`;
