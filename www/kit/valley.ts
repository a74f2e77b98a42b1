// A winding valley at night, with the poles of a thousand torches and their light painted on the ground.
import {
  CanvasTexture,
  CylinderGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { clouds, hash } from './noise';

const WIDTH = 160;
const LENGTH = 320;
const POLE = 1.5;
/** How far each row of torches lies from the middle of the valley. */
const ROWS = [-1.8, 1.8, -9, 9, -16, 16, -23, 23];

const middleAt = (z: number): number => 9 * Math.sin(z / 19) + 2 * Math.sin(z / 7);

function heightAt(x: number, z: number): number {
  const slope = 1 - Math.exp(-(((x - middleAt(z)) / 30) ** 2));
  return slope * (8 + 24 * clouds(x / 34 + 20, z / 34 + 20)) + Math.max(-z - 40, 0) ** 2 / 800;
}

/** Where the flames are. */
export const TORCHES = Array.from({ length: 1000 }, (_, index) => {
  const row = ROWS[index % ROWS.length];
  const z = (Math.floor(index / ROWS.length) - 62 + hash(index) * 0.3) * 2.4;
  const x = middleAt(z) + row * (1 + 0.12 * Math.sin(z / 6 + row));
  return new Vector3(x, heightAt(x, z) + POLE, z);
});

function poolsOfLight(): CanvasTexture {
  const pixels = 4;
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH * pixels, height: LENGTH * pixels });
  const context = canvas.getContext('2d')!;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = 'lighter';
  const pool = context.createRadialGradient(0, 0, 0, 0, 0, 3.2);
  ['#78401a', '#3c1c0a', '#160903', '#000'].forEach((color, index) => pool.addColorStop(index / 3, color));
  context.fillStyle = pool;
  for (const { x, z } of TORCHES) {
    context.setTransform(pixels, 0, 0, pixels, (x + WIDTH / 2) * pixels, (z + LENGTH / 2) * pixels);
    context.fillRect(-4, -4, 8, 8);
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

export function valley(): Group {
  const land = new PlaneGeometry(WIDTH, LENGTH, 80, 160).rotateX(-Math.PI / 2);
  const { position } = land.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    position.setY(vertex, heightAt(position.getX(vertex), position.getZ(vertex)));
  }
  const emissiveMap = poolsOfLight();
  const grass = new MeshLambertMaterial({ color: '#46586a', emissive: '#fff', emissiveMap, flatShading: true });
  grass.addEventListener('dispose', () => emissiveMap.dispose());

  const pole = new CylinderGeometry(0.07, 0.04, POLE, 5).translate(0, -POLE / 2 - 0.1, 0);
  const poles = new InstancedMesh(
    pole,
    new MeshLambertMaterial({ color: '#000', emissive: '#24120a' }),
    TORCHES.length,
  );
  TORCHES.forEach((place, index) => poles.setMatrixAt(index, new Matrix4().setPosition(place)));

  const moon = new DirectionalLight('#9db4ff', 2);
  moon.position.set(-5, 4, -3);
  return new Group().add(new Mesh(land, grass), poles, moon, new HemisphereLight('#4058a8', '#000', 1.6));
}
