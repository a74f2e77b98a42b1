// Scenery for the effects to light and land on.
import {
  BoxGeometry,
  type BufferGeometry,
  CanvasTexture,
  CircleGeometry,
  type ColorRepresentation,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  DodecahedronGeometry,
  Group,
  LatheGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  PointLight,
  Vector2,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { hash } from './noise';
import { bright } from './shorthand';

type Point = [x: number, y: number, z: number];

export function solid(geometry: BufferGeometry, color: ColorRepresentation, position: Point = [0, 0, 0]): Mesh {
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ color, flatShading: true }));
  mesh.position.set(...position);
  mesh.castShadow = true;
  return mesh;
}

/** Joins solids into one mesh, so that the draw calls on show are mostly those of the particles. */
export function joined(...solids: Object3D[]): Mesh {
  const parts: BufferGeometry[] = [];
  new Group().add(...solids).traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const { geometry, material } = object as Mesh<BufferGeometry, MeshLambertMaterial>;
    object.updateWorldMatrix(true, false);
    const part = (geometry.index ? geometry.toNonIndexed() : geometry).applyMatrix4(object.matrixWorld);
    const colors = Array.from({ length: part.attributes.position.count }, () => material.color.toArray());
    parts.push(part.setAttribute('color', new Float32BufferAttribute(colors.flat(), 3)));
  });
  const mesh = new Mesh(mergeGeometries(parts), new MeshLambertMaterial({ vertexColors: true, flatShading: true }));
  return Object.assign(mesh, { castShadow: true });
}

export function lamp(color: ColorRepresentation, intensity: number, position: Point): PointLight {
  const light = new PointLight(color, intensity);
  light.position.set(...position);
  return light;
}

function radialFade(): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
  const context = canvas.getContext('2d')!;
  const gradient = context.createRadialGradient(64, 64, 16, 64, 64, 63);
  ['#fff', '#aaa', '#333', '#000'].forEach((grey, index) => gradient.addColorStop(index / 3, grey));
  context.fillStyle = gradient;
  context.fillRect(0, 0, 128, 128);
  return new CanvasTexture(canvas);
}

const groundFade = radialFade();

/** A floor at height 0 that fades into the sky. */
export function ground(color: ColorRepresentation, radius = 12): Mesh {
  const material = new MeshLambertMaterial({ color, alphaMap: groundFade, transparent: true });
  const mesh = new Mesh(new CircleGeometry(radius, 32).rotateX(-Math.PI / 2), material);
  return Object.assign(mesh, { renderOrder: -10, receiveShadow: true });
}

function around(count: number, make: (index: number) => Object3D): Mesh {
  const spokes = Array.from({ length: count }, (_, index) =>
    new Group().add(make(index)).rotateY((index / count) * 2 * Math.PI),
  );
  return joined(...spokes);
}

export function stoneRing(radius: number, count: number): Mesh {
  return around(count, (index) =>
    solid(new DodecahedronGeometry(0.16 + hash(index) * 0.08), '#5b5654', [radius, 0.07, 0]).rotateZ(index),
  );
}

export function logs(): Mesh {
  return around(6, (index) =>
    solid(new CylinderGeometry(0.06, 0.09, 0.95, 6), '#24130b', [0.38, 0.24, 0]).rotateZ(0.95 + hash(index) * 0.25),
  );
}

function pine(color: ColorRepresentation): Group {
  const tiers = [0, 1, 2, 3].map((tier) =>
    solid(new ConeGeometry(1 - tier * 0.2, 1.2, 7), color, [0, 1 + tier * 0.62, 0]).rotateY(tier),
  );
  return new Group().add(solid(new CylinderGeometry(0.1, 0.14, 0.6, 6), '#2a1c14', [0, 0.3, 0]), ...tiers);
}

/** A half circle of trees behind the origin. */
export function pines(color: ColorRepresentation, radius: number, count = 9): Mesh {
  const trees = Array.from({ length: count }, (_, index) => {
    const tree = pine(color);
    tree.position.setFromCylindricalCoords(radius * (1 + hash(index, 1) * 0.4), 1.8 + (index / count) * 3.1, 0);
    tree.scale.setScalar(0.8 + hash(index, 2) * 0.7);
    return tree;
  });
  return joined(...trees);
}

/** The two halves of the cabin's roof, in the form that a box collider takes. */
export const ROOF_SLABS = [-1, 1].map((side) => ({
  position: [side * 0.95, 2.2, 0] as Point,
  rotation: [0, 0, -side * 0.6] as Point,
  size: [2.45, 0.22, 3.8] as Point,
}));

export function cabin(roofColor: ColorRepresentation): Group {
  const gable = new CylinderGeometry(1, 1, 3.2, 3).rotateX(-Math.PI / 2).scale(1.85, 0.75, 1);
  const slabs = ROOF_SLABS.map(({ size, position, rotation }) =>
    solid(new BoxGeometry(...size), roofColor, position).rotateZ(rotation[2]),
  );
  const panes = [0, 1, 2, 3].map((index) =>
    new BoxGeometry(0.36, 0.3, 0.02).translate(0.42 + (index % 2) * 0.42, 0.82 + (index >> 1) * 0.36, 1.61),
  );
  const litWindow = new Mesh(mergeGeometries(panes), new MeshBasicMaterial());
  litWindow.material.color.fromArray(bright('#ffa648', 2.2));
  const house = joined(
    solid(new BoxGeometry(3.2, 1.7, 3.2), '#8a6448', [0, 0.85, 0]),
    solid(gable, '#74503a', [0, 2.075, 0]),
    solid(new BoxGeometry(0.7, 1.35, 0.06), '#3e281c', [-0.7, 0.68, 1.61]),
    ...slabs,
  );
  return new Group().add(house, litWindow, lamp('#ffa648', 7, [0.6, 1.1, 2.8]));
}

/** Its nozzle is at the origin and its nose points along -Z, so a shape that faces +Z is its exhaust. */
export function rocketShip(): Mesh {
  const outline = [0.13, 0.21, 0.25, 0.25, 0.21].map((radius, index) => new Vector2(radius, index * 0.24));
  const fins = around(3, () => solid(new BoxGeometry(0.26, 0.4, 0.04), '#e2412e', [0.28, 0.12, 0]).rotateZ(0.45));
  const hull = solid(new LatheGeometry(outline, 14), '#f2f0ea');
  const nose = solid(new ConeGeometry(0.21, 0.42, 14), '#e2412e', [0, 1.17, 0]);
  return joined(hull, nose, fins).rotateX(-Math.PI / 2);
}

/** A figure that faces +X. */
export function knight(color: ColorRepresentation): Mesh {
  const steel = '#8a90a0';
  return joined(
    solid(new CylinderGeometry(0.2, 0.42, 1.05, 7), color, [0, 0.52, 0]),
    solid(new CylinderGeometry(0.33, 0.2, 0.5, 7), steel, [0, 1.25, 0]),
    solid(new DodecahedronGeometry(0.2), steel, [0, 1.7, 0]),
    solid(new BoxGeometry(0.1, 0.04, 0.22), '#101018', [0.15, 1.72, 0]),
    solid(new ConeGeometry(0.07, 0.34, 5), color, [-0.04, 2, 0]),
  );
}

/** An arm that holds a sword out along +X. The blade runs from 0.7 to 2. */
export function swordArm(): Mesh {
  const along = (geometry: BufferGeometry): BufferGeometry => geometry.rotateZ(-Math.PI / 2);
  return joined(
    solid(along(new CylinderGeometry(0.05, 0.08, 0.55, 6)), '#8a90a0', [0.36, 0, 0]),
    solid(new BoxGeometry(0.05, 0.3, 0.06), '#b89040', [0.68, 0, 0]),
    solid(along(new CylinderGeometry(0.01, 0.055, 1.3, 4).scale(1, 1, 0.3)), '#e8ecf8', [1.35, 0, 0]),
  );
}

/** A post with a ball on it, whose middle is at `top`. */
export function pylon([x, y, z]: number[], radius: number): Mesh {
  const rings = [2, 2.8, 3.6].map((drop) =>
    solid(new CylinderGeometry(radius * 0.8, radius * 0.8, radius * 0.25, 10), '#8a5c38', [x, y - radius * drop, z]),
  );
  return joined(
    solid(new CylinderGeometry(radius * 0.25, radius * 0.6, y, 8), '#4c5264', [x, y / 2, z]),
    solid(new DodecahedronGeometry(radius, 1), '#8a90a0', [x, y, z]),
    ...rings,
  );
}
