// Settings of materials and textures, shader hooks, sheets and mirrored particles. Ordinary meshes are the reference.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, assertColor, onEachBackend } from './harness.mjs';

/** Compares a particle with a Mesh, and that Mesh with one which lacks the setting. */
async function withSetting({ THREE, SLOPES, compare, drawTwin, image }, [backend, name]) {
  const load = async (url, settings) => Object.assign(await new THREE.TextureLoader().loadAsync(url), settings);
  const stripes = image((u, v) => [255 * v, 255 * v, 255 * v].map((part) => (u % 0.5 < 0.25 ? part : 255)).concat(255));
  const [slopes, striped] = [await load(SLOPES), await load(stripes)];
  const sky = await new THREE.CubeTextureLoader().loadAsync([SLOPES, stripes, SLOPES, stripes, SLOPES, stripes]);
  const ball = new THREE.SphereGeometry(0.8, 12, 8);
  const { uv } = ball.attributes;
  const swappedUv = new THREE.BufferAttribute(uv.array.toReversed(), 2);
  const bytes = Uint8Array.from({ length: uv.count * 4 }, (_, at) => (at % 4 === 3 ? 255 : at * 37));
  const colors = new THREE.BufferAttribute(bytes, 4, true);
  ball.setAttribute('uv1', swappedUv).setAttribute('uv2', swappedUv).setAttribute('color', colors);
  const wallAt =
    (z, settings) =>
    ({ scene }) => {
      const material = new THREE.MeshBasicMaterial({ color: 0x0000ff, ...settings });
      const wall = new THREE.Mesh(new THREE.PlaneGeometry(1, 3), material).translateZ(z);
      scene.add(Object.assign(wall, { renderOrder: material.transparent ? 1 : -1 }));
    };
  const stencil = { stencilWrite: true, stencilRef: 3 };
  const repeated = { wrapS: THREE.RepeatWrapping, wrapT: THREE.MirroredRepeatWrapping };
  const moved = { repeat: new THREE.Vector2(2, 3), offset: new THREE.Vector2(0.2, 0.1), rotation: 0.4, ...repeated };
  const blend = { transparent: true, blending: THREE.CustomBlending };
  const {
    base,
    settings,
    Material = THREE.MeshBasicMaterial,
    ...twin
  } = await {
    alphaMap: () => ({ base: { transparent: true }, settings: { alphaMap: striped } }),
    'alphaMap without a map': () => ({ base: { map: null, alphaTest: 0.8 }, settings: { alphaMap: striped } }),
    alphaToCoverage: () => ({ options: { antialias: true }, settings: { alphaToCoverage: true } }),
    aoMap: () => ({ geometry: ball, settings: { aoMap: striped, aoMapIntensity: 0.7 } }),
    lightMap: () => ({ geometry: ball, settings: { lightMap: striped, lightMapIntensity: 2 } }),
    envMap: () => ({
      geometry: ball,
      rotation: [0.5, 0.7, 0.2],
      settings: { envMap: sky, combine: THREE.MixOperation, reflectivity: 0.8, specularMap: striped },
    }),
    vertexColors: () => ({ geometry: ball, settings: { vertexColors: true } }),
    side: () => ({ geometry: ball, settings: { side: THREE.BackSide } }),
    wireframe: () => ({ geometry: ball, settings: { wireframe: true } }),
    colorWrite: () => ({ prepare: wallAt(-1, { transparent: true }), settings: { colorWrite: false } }),
    depthFunc: () => ({ prepare: wallAt(1), settings: { depthFunc: THREE.GreaterDepth } }),
    depthTest: () => ({ prepare: wallAt(1), settings: { depthTest: false } }),
    depthWrite: () => ({ prepare: wallAt(-1, { transparent: true }), settings: { depthWrite: false } }),
    polygonOffset: () => ({
      prepare: wallAt(0.001),
      settings: { polygonOffset: true, polygonOffsetFactor: -4, polygonOffsetUnits: -4000 },
    }),
    stencil: () => ({
      options: { stencil: true },
      prepare: wallAt(-1, { ...stencil, stencilZPass: THREE.ReplaceStencilOp }),
      settings: { ...stencil, stencilFunc: THREE.EqualStencilFunc },
    }),
    'blend factors': () => ({
      base: blend,
      settings: { blendSrc: THREE.OneMinusDstColorFactor, blendEquation: THREE.SubtractEquation },
    }),
    fog: () => ({ prepare: ({ scene }) => (scene.fog = new THREE.Fog(0x4080ff, 2, 8)), settings: { fog: false } }),
    'a texture’s transform and wrapping': async () => ({ settings: { map: await load(SLOPES, moved) } }),
    'a texture’s flipY and filter': async () => ({
      settings: { map: await load(SLOPES, { flipY: false, magFilter: THREE.NearestFilter }) },
    }),
    'a texture’s channel': async () => ({ geometry: ball, settings: { map: await load(SLOPES, { channel: 1 }) } }),
    'a lit texture’s transform': async () => ({
      Material: THREE.MeshStandardMaterial,
      geometry: ball,
      settings: { map: await load(SLOPES, moved), alphaMap: await load(stripes, moved), alphaTest: 0.4 },
    }),
    'a lit material’s other maps': async () => {
      const map = await load(stripes, moved);
      const maps = { emissiveMap: map, roughnessMap: map, bumpMap: map, clearcoatMap: map };
      const settings = { ...maps, emissive: new THREE.Color(0x004000), clearcoat: 1 };
      return { Material: THREE.MeshPhysicalMaterial, geometry: ball, base: { map: null }, settings };
    },
    transmission: () => ({
      Material: THREE.MeshPhysicalMaterial,
      geometry: ball,
      size: [1, 1, 1],
      prepare: wallAt(-1),
      settings: { transmission: 1, roughness: 0.2, thickness: 0.5 },
    }),
    displacementMap: () => ({
      Material: THREE.MeshStandardMaterial,
      geometry: ball,
      settings: { displacementMap: slopes, displacementScale: 0.4 },
    }),
    onBeforeCompile: () => ({
      settings: {
        onBeforeCompile(shader) {
          shader.uniforms.glow = { value: 0.3 };
          shader.vertexShader = shader.vertexShader.replace(
            '#include <begin_vertex>',
            '$&\ntransformed.x += transformed.y * 0.5;',
          );
          shader.fragmentShader = `uniform float glow;\n${shader.fragmentShader}`
            .replace('vec4( diffuse, opacity )', 'vec4(diffuse.rg, 0., opacity)')
            .replace('#include <dithering_fragment>', '{ float opacity = glow; gl_FragColor.b += opacity; }');
        },
      },
    }),
    'a lit material’s own uniforms': () => ({
      Material: class extends THREE.MeshLambertMaterial {
        uniforms = { glow: { value: 0.3 } };
      },
      geometry: ball,
      settings: {
        onBeforeCompile(shader) {
          shader.uniforms.glow = this.uniforms.glow;
          shader.fragmentShader = `uniform float glow;\n${shader.fragmentShader}`.replace(
            '#include <dithering_fragment>',
            'gl_FragColor.b += glow;',
          );
        },
      },
    }),
  }[name]();
  const draw = (isParticle, more) => {
    const material = Object.assign(new Material({ map: slopes, ...base }), more);
    return drawTwin(backend, isParticle, { material, linear: true, ...twin });
  };
  const mesh = await draw(false, settings);
  const { differing: changed } = compare(await draw(false, {}), mesh);
  return { changed, ...compare(await draw(true, settings), mesh) };
}

const SETTINGS = [
  ['alphaMap', 'alphaMap without a map', 'alphaToCoverage', 'aoMap', 'lightMap', 'envMap', 'vertexColors', 'side'],
  ['wireframe', 'colorWrite', 'depthFunc', 'depthTest', 'depthWrite', 'polygonOffset', 'stencil', 'blend factors'],
  ['fog', 'a texture’s transform and wrapping', 'a texture’s flipY and filter', 'a lit texture’s transform'],
  ['a texture’s channel', 'a lit material’s other maps', 'transmission', 'displacementMap'],
].flat();
const HOOKS = ['onBeforeCompile', 'a lit material’s own uniforms'];
/** What has no effect on a Mesh there, which leaves nothing to compare with. */
const NOT_ON_A_MESH = {
  'three-oldest webgpu': ['polygonOffset'],
  'three-oldest-webgl webgl': ['alphaToCoverage', 'a texture’s channel'],
};

async function mirrored({ THREE, SLOPES, compare, drawTwin }, [backend, kind, size]) {
  const map = await new THREE.TextureLoader().loadAsync(SLOPES);
  const knot = { geometry: new THREE.TorusKnotGeometry(0.6, 0.25, 24, 6), rotation: [0.5, 0.7, 0.2] };
  const shadowed = ({ renderer, scene }) => {
    const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshLambertMaterial());
    renderer.shadowMap.enabled = wall.receiveShadow = true;
    sun.position.set(2, 2, 4);
    sun.shadow.mapSize.set(128, 128);
    scene.add(sun, wall.translateZ(-2));
  };
  const twin = {
    sprite: { material: new THREE.MeshBasicMaterial({ map }) },
    'unlit mesh': { ...knot, material: new THREE.MeshBasicMaterial({ map }) },
    'lit mesh': {
      ...knot,
      material: new THREE.MeshLambertMaterial({ map }),
      options: {},
      description: { castShadow: true },
      prepare: shadowed,
    },
    'normal-mapped mesh': { ...knot, material: new THREE.MeshStandardMaterial({ normalMap: map }) },
    'normal-mapped mesh with tangents': {
      ...knot,
      geometry: knot.geometry.clone(),
      material: new THREE.MeshStandardMaterial({ normalMap: map }),
    },
    'two-sided lit mesh': { ...knot, material: new THREE.MeshPhongMaterial({ map, side: THREE.DoubleSide }) },
  }[kind];
  if (kind.endsWith('tangents')) twin.geometry.computeTangents();
  return compare(await drawTwin(backend, true, { ...twin, size }), await drawTwin(backend, false, { ...twin, size }));
}

onEachBackend((run, backend, version) => {
  for (const name of [...SETTINGS, ...(backend === 'webgl' ? HOOKS : [])]) {
    if (NOT_ON_A_MESH[`${version} ${backend}`]?.includes(name)) continue;
    test(`as on a Mesh: ${name}`, async () => {
      const { changed, ...result } = await run(withSetting, [backend, name]);
      assert.ok(changed >= 50, `the setting changes only ${changed} pixels of a Mesh`);
      assertAlike(result);
    });
  }

  for (const [kind, size] of [
    ['sprite', [-2, 1.4, 1]],
    ['sprite', [-2, -1.4, 1]],
    ['unlit mesh', [1.5, -1.2, 1]],
    ['lit mesh', [-1.2, -1.2, -1.2]],
    ['normal-mapped mesh', [-1.5, 1.2, 1]],
    ['normal-mapped mesh with tangents', [1.5, -1.2, 1]],
    ['two-sided lit mesh', [1.5, 1.2, -1]],
    ['two-sided lit mesh', [-1.5, 1.2, -1]],
  ]) {
    test(`${kind} of size ${size}: it is mirrored as a Mesh is`, async () =>
      assertAlike(await run(mirrored, [backend, kind, size])));
  }

  test('mirrored and plain meshes share a batch, and each is drawn once', async () => {
    const result = await run(async ({ THREE, compare, playSized, stage }, name) => {
      const instancingGeometry = new THREE.BoxGeometry();
      const material = new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.5 });
      const draw = async (add) => {
        const set = await stage(name);
        set.scene.add(new THREE.DirectionalLight().translateZ(1).translateX(1));
        for (const x of [-1, 1]) {
          add(set, [x, 0.8, 0], [x, 1, 1]);
          await set.advance().draw();
        }
        return set.draw();
      };
      const particles = await draw((set, position, size) => {
        playSized(set, { renderMode: 'mesh', instancingGeometry, material }, size, { position });
      });
      const meshes = await draw(({ scene }, position, size) => {
        const mesh = new THREE.Mesh(instancingGeometry, material);
        mesh.position.fromArray(position);
        mesh.scale.fromArray(size);
        scene.add(mesh);
      });
      return compare(particles, meshes);
    }, backend);
    assertAlike(result);
  });

  test('a file’s negative size covers as much as a positive one, in every flat mode', async () => {
    const seen = await run(async ({ compare, constant, file, stage }, name) => {
      const flight = { shape: { type: 'cone', angle: 0, radius: 0 }, turn: [0, 1.5, 0], startSpeed: constant(6) };
      const rendererEmitterSettings = { speedFactor: 0, lengthFactor: 1, startLength: constant(4) };
      const covered = async (renderMode, size) => {
        const set = await stage(name, { flat: true, width: 128, height: 128 });
        set.camera.position.y = 5;
        set.camera.lookAt(0, 0, 0);
        const emitter = { ...flight, at: [-1, 0, 0], worldSpace: true, renderMode, rendererEmitterSettings };
        await set.load(file([{ ...emitter, startSize: constant(size) }], { material: { map: undefined, side: 0 } }));
        // Between two steps, so that the smoothing has a part.
        set.advance(10).particles.update(1 / 120);
        const picture = await set.draw();
        return compare(picture, picture).drawn;
      };
      const results = {};
      for (const [mode, number] of Object.entries({
        billboard: 0,
        stretched: 1,
        trail: 3,
        horizontal: 4,
        vertical: 5,
      })) {
        results[mode] = [await covered(number, 1), await covered(number, -1)];
      }
      return results;
    }, backend);
    for (const [mode, [positive, negative]] of Object.entries(seen)) {
      assert.ok(positive > 150 && Math.abs(negative - positive) <= positive / 100, `${mode}: ${negative}, ${positive}`);
    }
  });

  test('a frame beyond a sheet holds its last tile, or starts over if the texture repeats', async () => {
    const seen = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
      // Tiles are counted from the top, and texels from the bottom.
      const texels = [150, 200, 50, 100].flatMap((red) => [red, 0, 0, 255]);
      const reds = [];
      for (const wrapT of [THREE.ClampToEdgeWrapping, THREE.RepeatWrapping]) {
        const map = Object.assign(new THREE.DataTexture(Uint8Array.from(texels), 2, 2), { wrapT, needsUpdate: true });
        const set = await stage(name, { flat: true, linear: true });
        const sheet = { uTileCount: 2, vTileCount: 2, blendTiles: true, material: { map, blending: 'none' } };
        [3.5, 4, 6, 13].forEach((startTileIndex, place) => {
          const effect = new Effect(still({ ...sheet, startTileIndex, startSize: 1 }));
          set.particles.play(effect, { position: [place - 1.5, 0, 0] });
        });
        const picture = await set.advance().draw();
        reds.push([0.1, 0.35, 0.6, 0.85].map((x) => colorAt(picture, x)[0]));
      }
      return reds;
    }, backend);
    assertColor(seen[0], [200, 200, 200, 200], 'held');
    assertColor(seen[1], [125, 50, 150, 100], 'repeated');
  });

  if (backend === 'webgpu') {
    test('what WebGPURenderer cannot follow is a warning', async () => {
      const warnings = await run(async ({ THREE, Effect, stage }) => {
        const material = new THREE.MeshBasicMaterial({ clippingPlanes: [new THREE.Plane()] });
        material.onBeforeCompile = () => {};
        const effect = new Effect({ material });
        (await stage('webgpu')).particles.play(effect);
        return effect.warnings;
      });
      assert.match(warnings.join('\n'), /material\.onBeforeCompile.*node material\n.*clippingPlanes.*ClippingGroup$/);
    });
  }
});
