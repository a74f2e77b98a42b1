// A skinned character, made of capsules.
import {
  Bone,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Float32BufferAttribute,
  MathUtils,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

type Point = [x: number, y: number, z: number];

const [SKIN, SHIRT, TROUSERS, SHOES, HAIR] = ['#f0b088', '#ff5a28', '#2f7fe8', '#f4f0e0', '#50281c'];

export interface Runner {
  mesh: SkinnedMesh<BufferGeometry, MeshStandardMaterial>;
  /** Poses it at this angle of its cycle of two steps. */
  stride(phase: number): void;
}

/** It is 1.8 tall, and faces +X. */
export function runner(): Runner {
  const mesh = new SkinnedMesh(
    undefined,
    new MeshStandardMaterial({ vertexColors: true, roughness: 0.7, alphaHash: true }),
  );
  const bones: Bone[] = [];
  const parts: BufferGeometry[] = [];

  function joint(parent: Bone | undefined, offset: Point): Bone {
    const bone = new Bone();
    bone.position.set(...offset);
    (parent ?? mesh).add(bone);
    bones.push(bone);
    return bone;
  }

  /** A capsule from the bone to `end`. Near the joint, it follows the bone before it too. */
  function flesh(bone: Bone, end: Point, radii: [number, number], color: string, breadth = 1): void {
    const axis = new Vector3(...end);
    const length = axis.length();
    const part = new CapsuleGeometry(1, 2, 6, 14, 6);
    const { position } = part.attributes;
    const own = bones.indexOf(bone);
    const [joints, weights, colors]: number[][] = [[], [], []];
    for (let vertex = 0; vertex < position.count; vertex++) {
      const y = position.getY(vertex);
      const along = MathUtils.clamp((y + 1) / 2, 0, 1);
      const radius = MathUtils.lerp(...radii, along);
      const cap = y - MathUtils.clamp(y, -1, 1);
      position.setXYZ(
        vertex,
        position.getX(vertex) * radius,
        along * length + cap * radius,
        position.getZ(vertex) * radius * breadth,
      );
      const shared = 0.3 * (1 - MathUtils.smoothstep(along, 0, 0.3));
      joints.push(own, Math.max(0, bones.indexOf(bone.parent as Bone)), 0, 0);
      weights.push(1 - shared, shared, 0, 0);
      colors.push(...new Color(color).toArray());
    }
    part.setAttribute('skinIndex', new Uint16BufferAttribute(joints, 4));
    part.setAttribute('skinWeight', new Float32BufferAttribute(weights, 4));
    part.setAttribute('color', new Float32BufferAttribute(colors, 3));
    parts.push(part.rotateZ(-Math.atan2(axis.x, axis.y)).translate(...bone.getWorldPosition(axis).toArray()));
  }

  const hips = joint(undefined, [0, 0.98, 0]);
  flesh(hips, [0, 0.05, 0], [0.115, 0.11], TROUSERS, 1.4);
  const chest = joint(hips, [0, 0.11, 0]);
  flesh(chest, [0, 0.27, 0], [0.108, 0.135], SHIRT, 1.4);
  const neck = joint(chest, [0, 0.39, 0]);
  flesh(neck, [0.01, 0.08, 0], [0.048, 0.045], SKIN);
  const head = joint(neck, [0.03, 0.15, 0]);
  flesh(head, [-0.01, 0.05, 0], [0.085, 0.1], SKIN, 0.9);
  flesh(joint(head, [-0.045, 0.04, 0]), [0.025, 0.035, 0], [0.09, 0.1], HAIR);

  const sides = [-1, 1].map((side) => {
    const thigh = joint(hips, [0, -0.04, side * 0.085]);
    flesh(thigh, [0, -0.43, 0], [0.095, 0.062], TROUSERS);
    const shin = joint(thigh, [0, -0.43, 0]);
    flesh(shin, [0, -0.42, 0], [0.064, 0.04], TROUSERS);
    const foot = joint(shin, [0, -0.45, 0]);
    flesh(foot, [0.15, -0.02, 0], [0.052, 0.04], SHOES);
    const arm = joint(chest, [0, 0.31, side * 0.21]);
    flesh(arm, [0, -0.27, 0], [0.06, 0.046], SHIRT);
    const forearm = joint(arm, [0, -0.28, 0]);
    flesh(forearm, [0, -0.23, 0], [0.042, 0.03], SKIN);
    flesh(joint(forearm, [0, -0.26, 0]), [0, -0.03, 0], [0.04, 0.044], SKIN);
    return { side, thigh, shin, foot, arm, forearm };
  });

  mesh.geometry = mergeGeometries(parts);
  mesh.bind(new Skeleton(bones));
  mesh.frustumCulled = false;

  function stride(phase: number): void {
    hips.position.y = 0.97 - 0.05 * Math.cos(2 * phase);
    hips.rotation.z = -0.14;
    chest.rotation.set(0, 0.25 * Math.sin(phase), -0.1);
    neck.rotation.z = 0.15;
    for (const { side, thigh, shin, foot, arm, forearm } of sides) {
      const swing = side * Math.sin(phase);
      thigh.rotation.z = 0.35 + 0.8 * swing;
      shin.rotation.z = -1.05 - 0.8 * side * Math.cos(phase + 0.35);
      foot.rotation.z = -0.15 + 0.3 * swing;
      arm.rotation.z = -0.1 - 0.9 * swing;
      forearm.rotation.z = 1.45 - 0.3 * swing;
    }
  }
  return { mesh, stride };
}
