// Measures one engine at one size. This runs in the browser.
import { PerspectiveCamera, RenderTarget, Scene, WebGPURenderer } from 'three/webgpu';
import { median } from '../median.mjs';
import { CONTENDERS } from './contenders.mjs';

/** The fountain is steady after 2.5 s. */
const WARM_FRAMES = 160;
const FRAMES = 30;
/** From here a particle covers a few pixels, so that filling them does not decide the row. */
const CAMERA_DISTANCE = 200;

export const listContenders = () => Object.entries(CONTENDERS).map(([name, { title }]) => ({ name, title }));

export async function describeAdapter() {
  const { info } = (await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' })) ?? {};
  return { name: `${info?.vendor} ${info?.architecture}`, isReal: info?.isFallbackAdapter === false };
}

/** Counts the bytes that a device is sent, and those of its buffers. */
function meter(device) {
  const buffers = new Set();
  const totals = { uploaded: 0, held: () => [...buffers].reduce((sum, { size }) => sum + size, 0) };
  const [createBuffer, writeBuffer] = [device.createBuffer.bind(device), device.queue.writeBuffer.bind(device.queue)];
  device.createBuffer = (settings) => {
    const buffer = createBuffer(settings);
    const destroy = buffer.destroy.bind(buffer);
    buffer.destroy = () => buffers.delete(buffer) && destroy();
    buffers.add(buffer);
    return buffer;
  };
  device.queue.writeBuffer = (buffer, at, data, from = 0, size = (data.length ?? data.byteLength) - from) => {
    totals.uploaded += size * (data.BYTES_PER_ELEMENT ?? 1);
    writeBuffer(buffer, at, data, from, size);
  };
  return totals;
}

async function createRenderer() {
  const powerPreference = 'high-performance';
  const { maxBufferSize, maxStorageBufferBindingSize } = (await navigator.gpu.requestAdapter({ powerPreference }))
    .limits;
  const requiredLimits = { maxBufferSize, maxStorageBufferBindingSize };
  const renderer = await new WebGPURenderer({ powerPreference, requiredLimits, trackTimestamp: true }).init();
  renderer.setRenderTarget(new RenderTarget(1920, 1080));
  return renderer;
}

/** Software takes many seconds over millions of quads. The page's own work is the same without these calls. */
function skipDrawing() {
  for (const call of ['draw', 'drawIndexed', 'drawIndirect', 'drawIndexedIndirect']) {
    GPURenderPassEncoder.prototype[call] = () => {};
  }
}

/** Times are medians per frame, in milliseconds. Those of the GPU are `undefined` if it has no timestamps. */
export async function measure(name, live, draws) {
  if (!draws) skipDrawing();
  const renderer = await createRenderer();
  const { device } = renderer.backend;
  const bytes = meter(device);
  let fault;
  device.addEventListener('uncapturederror', ({ error }) => (fault ??= error));
  const camera = new PerspectiveCamera(60, 16 / 9).translateZ(CAMERA_DISTANCE);
  const { object, update, count } = await CONTENDERS[name].make({ renderer, camera, live });
  const scene = new Scene().add(object);

  // Each frame is waited for, so that the GPU's work never runs beside the CPU's.
  const frames = [];
  for (let frame = 0; frame < WARM_FRAMES + FRAMES; frame++) {
    bytes.uploaded = 0;
    const start = performance.now();
    update();
    renderer.render(scene, camera);
    const cpu = performance.now() - start;
    await device.queue.onSubmittedWorkDone();
    const whole = performance.now() - start;
    if (fault) throw new Error(fault.message);
    const [compute, draw] = await Promise.all(
      ['compute', 'render'].map((kind) => renderer.resolveTimestampsAsync(kind)),
    );
    frames.push({ cpu, whole, compute, draw, uploaded: bytes.uploaded });
  }
  const steady = frames.slice(WARM_FRAMES);
  const medians = Object.keys(steady[0]).map((key) => [key, median(steady.map((frame) => frame[key]))]);
  return { ...Object.fromEntries(medians), held: bytes.held(), count: await count() };
}
