import { BoxGeometry, ConeGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { joined, lamp, solid } from './props';
import { bright } from './shorthand';

const [WALL, ROOF, WOOD] = ['#b09878', '#8890a4', '#6a4c34'];

function casement(x: number, y: number, z: number, turn = 0): BoxGeometry[] {
  return [0, 1, 2, 3].map((pane) =>
    new BoxGeometry(0.26, 0.3, 0.02)
      .translate((pane % 2) * 0.31 - 0.155, (pane >> 1) * 0.35, 0)
      .rotateY(turn)
      .translate(x, y, z),
  );
}

/** A house with a porch, a chimney and a turret, as one mesh. */
export function farmhouse(): { building: Mesh; lights: Group } {
  const gable = new CylinderGeometry(1, 1, 4, 3)
    .rotateX(-Math.PI / 2)
    .rotateY(Math.PI / 2)
    .scale(1, 0.75, 1.73);
  const building = joined(
    solid(new BoxGeometry(4, 2.4, 3), WALL, [0, 1.2, -0.6]),
    solid(gable, WALL, [0, 2.775, -0.6]),
    ...[-1, 1].map((side) =>
      solid(new BoxGeometry(4.6, 0.12, 2.3), ROOF, [0, 2.92, side * 0.9 - 0.6]).rotateX(side * 0.64),
    ),
    solid(new BoxGeometry(0.45, 1.3, 0.45), '#7c4c40', [1.1, 3.5, -1]),
    solid(new CylinderGeometry(0.85, 0.85, 3.4, 12), WALL, [-2.3, 1.7, 0.4]),
    solid(new ConeGeometry(1.15, 1.5, 12), ROOF, [-2.3, 4.15, 0.4]),
    solid(new BoxGeometry(3.8, 0.08, 2.2), ROOF, [0.4, 2.02, 1.95]).rotateX(0.2),
    solid(new BoxGeometry(3.3, 0.16, 1.8), WOOD, [0.35, 0.08, 1.8]),
    ...[-1.2, 0.35, 1.9].map((x) => solid(new BoxGeometry(0.09, 1.75, 0.09), WOOD, [x, 1, 2.6])),
    solid(new BoxGeometry(0.7, 1.45, 0.06), '#3e281c', [-0.4, 0.88, 0.91]),
  );
  const panes = [
    ...casement(1, 1, 0.91),
    ...casement(2.01, 1.15, -0.6, Math.PI / 2),
    ...casement(-2.08, 2.6, 1.23, 0.26),
  ];
  const glass = new Mesh(mergeGeometries(panes), new MeshBasicMaterial());
  glass.material.color.fromArray(bright('#ffa648', 2.2));
  return { building, lights: new Group().add(glass, lamp('#ffa648', 6, [0.4, 1.5, 1.9])) };
}
