// The rows on meshes: births from a skinned character, and rain on a landscape.
import { Effect } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import {
  Bone,
  CylinderGeometry,
  Float32BufferAttribute,
  MeshStandardMaterial,
  PlaneGeometry,
  Skeleton,
  SkinnedMesh,
} from 'three';
import { between, constant } from './generators.mjs';
import { STEP, fountain } from './scenes.mjs';

const BONES = 60;
const HEIGHT = 2;

/** 20,000 triangles with vertex colours, each vertex on four of 60 bones. */
function character() {
  const geometry = new CylinderGeometry(0.3, 0.3, HEIGHT, 100, 100, true).translate(0, HEIGHT / 2, 0);
  const { position, normal } = geometry.attributes;
  const joints = [];
  const weights = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const first = Math.floor((Math.max(0, position.getY(vertex)) / HEIGHT) * (BONES - 4));
    joints.push(first, first + 1, first + 2, first + 3);
    weights.push(0.1, 0.4, 0.4, 0.1);
  }
  geometry.setAttribute('skinIndex', new Float32BufferAttribute(joints, 4));
  geometry.setAttribute('skinWeight', new Float32BufferAttribute(weights, 4));
  geometry.setAttribute('color', new Float32BufferAttribute(normal.array.map(Math.abs), 3));
  const mesh = new SkinnedMesh(geometry, new MeshStandardMaterial({ vertexColors: true }));
  const bones = Array.from({ length: BONES }, () => new Bone().translateY(HEIGHT / BONES));
  bones.forEach((bone, index) => (bones[index - 1] ?? mesh).add(bone));
  mesh.bind(new Skeleton(bones));
  return mesh;
}

/** The game bends the character on both sides of the row, but only one side has births on it. */
function shedding({ emitters }, isOnMesh) {
  const particles = new ParticleRenderer({ seed: 1 });
  const mesh = character();
  const shape = isOnMesh ? { type: 'mesh', inheritColor: true, inheritVelocity: 1 } : emitters[0].shape;
  particles.play(new Effect({ ...emitters[0], shape }), isOnMesh ? { mesh } : {});
  let time = 0;
  return {
    frame() {
      time += STEP;
      for (const bone of mesh.skeleton.bones) bone.rotation.z = 0.03 * Math.sin(time * 5);
      particles.update(STEP);
    },
    count: () => particles.world.count,
  };
}

/** 100,000 triangles of hills, 40 units across. */
function landscape() {
  const geometry = new PlaneGeometry(40, 40, 250, 200).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, z] = [position.getX(vertex), position.getZ(vertex)];
    position.setY(vertex, 2 * Math.sin(x * 0.5) * Math.cos(z * 0.4) + 0.3 * Math.sin(x * 3 + z * 2));
  }
  return geometry;
}

function raining({ emitters }, collider) {
  const particles = new ParticleRenderer({ seed: 1 });
  particles.world.addCollider(collider);
  particles.play(new Effect(emitters));
  return { frame: () => particles.update(STEP), count: () => particles.world.count };
}

const dust = { emitters: [fountain(0, { emissionOverTime: constant(50_000), startLife: between(0.5, 1.5) })] };

/** A drop falls for a second on average. */
const rain = {
  emitters: [
    {
      worldSpace: true,
      position: [0, 10, 0],
      rotation: [Math.PI / 2, 0, 0],
      shape: { type: 'box', width: 38, height: 38, depth: 0 },
      emissionOverTime: constant(10_000),
      startSpeed: 10,
      renderMode: 'stretched',
      behaviors: [{ type: 'ApplyCollision', kill: true }],
    },
  ],
};

export const MESH_ROWS = {
  skinned: {
    title: '50,000 births a second from a skinned mesh of 20,000 triangles',
    against: 'from a sphere',
    isCost: true,
    isNew: true,
    ours: (sized) => shedding(sized(dust), true),
    other: (sized) => shedding(sized(dust), false),
  },
  meshRain: {
    title: '10,000 raindrops over 100,000 triangles',
    against: 'over a plane',
    isCost: true,
    isNew: true,
    ours: (sized) => raining(sized(rain), { type: 'mesh', geometry: landscape() }),
    other: (sized) => raining(sized(rain), { type: 'plane' }),
  },
};
