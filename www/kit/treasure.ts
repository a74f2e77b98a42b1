// A chest, and someone to rob it.
import { BoxGeometry, CapsuleGeometry, ConeGeometry, CylinderGeometry, Group, SphereGeometry } from 'three';
import { lamp, solid } from './props';

export function openChest(): Group {
  const halfBarrel = (radius: number, length: number): CylinderGeometry =>
    new CylinderGeometry(radius, radius, length, 8, 1, false, 0, Math.PI).rotateZ(Math.PI / 2).translate(0, 0, 0.4);
  const lid = new Group().add(
    solid(halfBarrel(0.4, 1.2), '#7a4424'),
    solid(new BoxGeometry(1.2, 0.02, 0.8), '#4a2814', [0, 0, 0.4]),
  );
  const chest = new Group().add(
    solid(new BoxGeometry(1.2, 0.6, 0.8), '#7a4424', [0, 0.3, 0]),
    solid(new SphereGeometry(0.5, 7, 4).scale(1.1, 0.3, 0.7), '#ffc030', [0, 0.58, 0]),
    solid(new BoxGeometry(0.16, 0.2, 0.06), '#e0a838', [0, 0.46, 0.41]),
    lid.translateY(0.6).translateZ(-0.4).rotateX(-1.9),
    lamp('#ffb040', 5, [0, 1.3, 0.3]),
  );
  for (const x of [-0.42, 0.42]) {
    chest.add(solid(new BoxGeometry(0.12, 0.62, 0.84), '#e0a838', [x, 0.3, 0]));
    lid.add(solid(halfBarrel(0.42, 0.12), '#e0a838', [x, 0, 0]));
  }
  return chest;
}

/** Its origin is its middle, 0.6 above its feet, and it faces +Z. */
export function gnome(): Group {
  return new Group().add(
    solid(new CapsuleGeometry(0.28, 0.3, 3, 9), '#3c8ce0', [0, -0.17, 0]),
    solid(new SphereGeometry(0.24, 9, 7), '#f4c49c', [0, 0.38, 0]),
    solid(new SphereGeometry(0.07, 6, 5), '#f0a080', [0, 0.37, 0.25]),
    solid(new ConeGeometry(0.2, 0.36, 7).rotateX(Math.PI), '#fff', [0, 0.12, 0.18]),
    solid(new ConeGeometry(0.28, 0.6, 9), '#e2412e', [0, 0.76, -0.04]).rotateX(-0.15),
  );
}
