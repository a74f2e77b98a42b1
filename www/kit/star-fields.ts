// Clouds of tiny triangles, for the mesh_surface shape to scatter stars on.
import { BufferGeometry, Float32BufferAttribute, Vector3 } from 'three';
import { bell, hash } from './noise';

function specks(count: number, size: number, place: (index: number) => Vector3): BufferGeometry {
  const corners = Array.from({ length: count }, (_, index) => {
    const centre = place(index);
    return [0, 1, 2].flatMap((corner) =>
      new Vector3()
        .setFromCylindricalCoords(size, index + corner * 2.094, 0)
        .add(centre)
        .toArray(),
    );
  });
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners.flat(), 3));
}

const scatter = (index: number): Vector3 => new Vector3(bell(index, 1), bell(index, 2), bell(index, 3));

export function bulge(radius: number, flatness: number): BufferGeometry {
  const squash = new Vector3(1, flatness, 1).multiplyScalar(radius);
  return specks(6000, radius * 0.2, (index) =>
    scatter(index)
      .multiply(squash)
      .multiplyScalar(0.25 + hash(index, 4) * 0.75),
  );
}

/** Two long logarithmic arms with two fainter ones between them. */
export function spiralArms(clumps: number, clumpSize: number, width: number): BufferGeometry {
  return specks(clumps, clumpSize, (index) => {
    const radius = 0.7 + (1 - (1 - hash(index, 5)) ** 0.6) * 5;
    const arm = (index % 2) + (hash(index, 6) < 0.22 ? 0.5 : 0);
    const offset = scatter(index).multiplyScalar(width * (0.5 + radius * 0.2) * (0.4 + hash(index, 7)));
    return new Vector3()
      .setFromCylindricalCoords(radius, arm * Math.PI - Math.log(radius) * 2.9, 0)
      .add(offset.setY(offset.y * 0.3));
  });
}
