// No `await`: each case runs in a process in which the wasm has not been loaded.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';

async function outputOf(code) {
  const head = `import { init, isReady } from 'emberwake/quarks'; import { burst, stage } from './support.mjs';
    const pause = () => new Promise((done) => setTimeout(done, 5));
    const shot = { looping: false, autoDestroy: true, duration: 0.1, emissionOverTime: 0, emissionBursts: [burst(7)] };`;
  const options = { cwd: import.meta.dirname, timeout: 60_000 };
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', head + code],
    options,
  );
  return [stdout.trim(), stderr.trim()];
}

test('a system that is added at once waits for the wasm, and then plays from its start', async () => {
  const output = await outputOf(`
    const { add, run } = stage();
    const system = add(shot);
    system.startLife.genValue([]);
    run(60);
    console.log(isReady(), system.particleNum, system.time);
    while (!isReady()) await pause();
    run();
    console.log(system.particleNum);`);
  assert.deepEqual(output, ['false 0 0\n7', '']);
});

test('importing loads nothing', async () => {
  const output = await outputOf(`
    WebAssembly.compile = () => console.log('compiled');
    for (let turn = 0; turn < 20; turn++) await pause();
    console.log(isReady());`);
  assert.deepEqual(output, ['false', '']);
});

test('a failed load is reported once, systems still end, and a later init brings particles', async () => {
  const [out, errors] = await outputOf(`
    const { compile } = WebAssembly;
    WebAssembly.compile = () => Promise.reject(new Error('blocked'));
    const [{ add, run }] = [stage(), stage()];
    const system = add(shot);
    while (system.emitter.parent) await pause(run());
    WebAssembly.compile = compile;
    await init();
    const next = add(shot);
    run();
    console.log(next.particleNum);`);
  assert.equal(out, '7');
  assert.match(
    errors,
    /^emberwake\/quarks: No particles will be shown\. Emberwake could not load its wasm[^\n]*blocked[^\n]*$/,
  );
});
