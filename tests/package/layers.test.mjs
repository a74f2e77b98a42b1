// Each module uses only those below it, and the renderers only what the core publishes.
import assert from 'node:assert/strict';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { ROOT } from '../../scripts/toolchain.mjs';
import { readTree } from './layers/graph.mjs';
import { rustFaults } from './layers/rust.mjs';
import { typeScriptFaults } from './layers/typescript.mjs';

const scripts = readTree('js', '.ts');
const crate = readTree('src', '.rs');

/** The faults that a line at the top of a file adds. */
function planted(faultsOf, tree, path, line) {
  const before = faultsOf(tree);
  const changed = new Map(tree).set(path, `${line}\n${tree.get(path) ?? ''}`);
  return faultsOf(changed).filter((fault) => !before.includes(fault));
}

test('TypeScript has no back edge', () => {
  assert.deepEqual(typeScriptFaults(scripts), []);
});

test('a planted back edge in TypeScript is found', () => {
  const plants = [
    ['js/core/engine.ts', "import type { Instance } from './instance.js';", 'may not use js/core/instance.ts'],
    ['js/core/store.ts', "type Late = import('./description.js').RenderMode;", 'may not use js/core/description.ts'],
    ['js/shared/json.ts', "export { init } from '../core/index.js';", 'may not use js/core/index.ts'],
    ['js/three/batch.ts', "import { heap } from '../core/runtime.js';", 'may not use js/core/runtime.ts'],
    ['js/three/look.ts', "import '../webgpu/vertex.js';", 'may not use js/webgpu/vertex.ts'],
    ['js/three/link.ts', "import type { EffectNode } from './node.js';", 'uses js/three/node.ts, which leads back'],
    ['js/core/stray.ts', '', 'has no place in the order'],
  ];
  for (const [path, line, fault] of plants) {
    assert.ok(planted(typeScriptFaults, scripts, path, line).includes(`${path} ${fault}`), `${path}: ${line}`);
  }
});

test('Rust has no back edge', () => {
  assert.deepEqual(rustFaults(crate), []);
});

test('a planted back edge in Rust is found, however it is spelled', () => {
  const plants = [
    ['src/world/control.rs', 'use crate::frame::View;', 'may not use src/frame/view.rs'],
    ['src/world/mod.rs', 'use super::frame::View;', 'may not use src/frame/view.rs'],
    ['src/world/control.rs', 'use crate::{limits, frame::{Slots as S, View}};', 'may not use src/frame/view.rs'],
    ['src/world/control.rs', 'fn late(_: super::super::frame::View) {}', 'may not use src/frame/view.rs'],
    ['src/limits.rs', 'type Late = crate::World;', 'may not use src/world/mod.rs'],
    ['src/platform/web.rs', 'use crate::Error;', 'may not use src/error.rs'],
    ['src/frame/view.rs', 'use super::DrawList;', 'uses src/frame/list.rs, which leads back'],
  ];
  for (const [path, line, fault] of plants) {
    assert.ok(planted(rustFaults, crate, path, line).includes(`${path} ${fault}`), `${path}: ${line}`);
  }
  assert.deepEqual(planted(rustFaults, crate, 'src/stray.rs', ''), ['src/stray has no place in the order']);
  assert.deepEqual(planted(rustFaults, crate, 'src/limits.rs', '// See crate::World.'), []);
});

test('the renderers compile against the published declarations of the core, and an internal member does not', () => {
  const folder = join(ROOT, 'js');
  const { config } = ts.readConfigFile(join(folder, 'tsconfig.json'), ts.sys.readFile);
  const options = { ...ts.parseJsonConfigFileContent(config, ts.sys, folder).options, noEmit: true };
  const host = ts.createCompilerHost(options);
  const nameOf = (path) => relative(ROOT, path).replaceAll('\\', '/');
  const plant = 'js/three/index.ts';
  const extra = "import { World } from '../core/index.js';\nvoid new World().engine;";
  const sources = new Map(scripts).set(plant, scripts.get(plant) + extra);
  host.readFile = (path) =>
    sources.get(nameOf(path))?.replaceAll('../core/', '../../dist/core/') ?? ts.sys.readFile(path);
  const entries = ['three', 'webgpu', 'react', 'quarks'].map((entry) => join(folder, entry, 'index.ts'));
  const program = ts.createProgram(entries, options, host);
  const read = program.getSourceFiles().map(({ fileName }) => nameOf(fileName));
  assert.deepEqual(
    read.filter((name) => name.startsWith('js/core/')),
    [],
  );
  const faults = ts
    .getPreEmitDiagnostics(program)
    .map(
      ({ file, messageText }) =>
        `${file && nameOf(file.fileName)}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
    );
  assert.deepEqual(faults, [`${plant}: Property 'engine' does not exist on type 'World'.`]);
});
