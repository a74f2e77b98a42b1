// A whole file: its systems become emitters, and its other nodes a three.js tree.
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { emitterOf } from './emitter.js';
import { Geometries } from './geometry.js';
import { type Node, nodesOf } from './nodes.js';
import { Part } from './part.js';
import { Surfaces } from './surfaces.js';
import { type File, System } from './system.js';

const LATEST_FORMAT = 3;
const MAX_EMITTERS = 1024;
const MAX_TRACKS = 10_000;

/** Hands a prefab's tracks to their emitters, and returns when the last one ends. */
function assignTracks({ part }: Node, emitters: Map<unknown, Json>): number {
  const pace = part.number('timeScale', 1);
  if (pace <= 0) refuse(`${part.path}.timeScale`, pace, 'use a number above 0');
  let end = 0;
  for (const track of part.parts('animationData', MAX_TRACKS)) {
    const emitter = track.any('type') === 'ps' ? emitters.get(track.text('targetUUID')) : undefined;
    const startTime = Math.max(track.number('startTime', 0), 0) / pace;
    const duration = (Math.max(track.number('duration', 0), 0) || Number(emitter?.duration ?? 0)) / pace;
    end = Math.max(end, startTime + duration);
    if (track.any('type') !== 'ps') track.warnOf('type', 'a file holds no clips, so the track was skipped');
    else if (!emitter) track.warnOf('targetUUID', 'no emitter has that uuid, so the track was skipped');
    if (!emitter) continue;
    if (track.flag('loop')) track.warnOf('loop', `"${String(emitter.name ?? emitter.uuid)}" plays once`);
    ((emitter.timeline ??= []) as Json[]).push({ startTime, duration });
  }
  return end;
}

function showMesh({ part, copy }: Node, { geometries, surfaces }: File): void {
  const mesh = part.flag('isVisible', true) && geometries.find(part.text('geometry'), part, 'is not drawn');
  if (!mesh) return;
  const geometry = geometries.draw(mesh, String(part.text('geometry')));
  Object.assign(copy, { type: 'Mesh', geometry, material: surfaces.ofMesh(part) });
}

function systemsOf(nodes: Node[], file: File): System[] {
  const emitters = nodes.filter(({ type }) => type === 'ParticleEmitter');
  if (emitters.length > MAX_EMITTERS) refuse('the number of emitters', emitters.length, `the limit is ${MAX_EMITTERS}`);
  const systems = emitters.map((node) => {
    const { path, warnings } = node.part;
    return new System(node, file, new Part(node.part.part('ps').json, path, warnings));
  });
  for (const system of systems) if (system.node.uuid) file.systems.set(system.node.uuid, system);
  for (const system of systems) {
    for (const { subParticleSystem } of system.behaviorsOf('EmitSubParticleSystem')) {
      const target = file.systems.get(String(subParticleSystem));
      if (target) target.parent ??= system;
    }
  }
  return systems;
}

export function importFile(json: Json, linked: ReadonlyMap<string, Json | Error>): Json {
  const warnings = new Set<string>();
  const listOf = (key: string): unknown[] => (Array.isArray(json[key]) ? json[key] : []);
  const metadata = new Part(json.metadata, 'metadata', warnings);
  const format = metadata.number('quarksFormat', 1);
  if (format > LATEST_FORMAT) metadata.warnOf('quarksFormat', `read as ${LATEST_FORMAT}; update emberwake`);

  const nodes = nodesOf(json.object, warnings);
  const file: File = {
    format,
    nodes: new Map(nodes.filter(({ uuid }) => uuid).map((node) => [node.uuid, node])),
    systems: new Map(),
    // Earlier exporters wound their triangles the other way round.
    geometries: new Geometries(listOf('geometries'), linked, format >= LATEST_FORMAT),
    surfaces: new Surfaces(listOf('materials'), listOf('textures')),
    triangles: 0,
  };
  const emitters = systemsOf(nodes, file).map(emitterOf);
  const byUuid = new Map(emitters.filter(({ uuid }) => uuid).map((emitter) => [emitter.uuid, emitter]));
  let timelineDuration = 0;
  for (const node of nodes) {
    if (node.type === 'QuarksPrefab') timelineDuration = Math.max(timelineDuration, assignTracks(node, byUuid));
    else if (node.type === 'Mesh') showMesh(node, file);
    else if (node.type !== 'ParticleEmitter' && node.part.any('ps')) {
      node.part.warn('has a `ps` but its type is not ParticleEmitter; it was skipped');
    }
  }
  const textures = [...file.surfaces.textures.values()];
  const usedImages = new Set(textures.map(({ image }) => image));
  return {
    metadata: { type: 'EmberwakeEffect', version: 1, importWarnings: [...warnings] },
    emitters,
    timelineDuration,
    geometries: [...file.geometries.drawn.values()],
    materials: [...file.surfaces.materials.values()],
    textures,
    images: listOf('images').filter((image) => isObject(image) && usedImages.has(image.uuid)),
    object: nodes[0].copy,
  };
}
