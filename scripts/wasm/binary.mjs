// Reads a wasm module as far as the build's own passes need, and writes it again. It throws at what it does not know.
export const OP = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  i32Const: 0x41,
};
export const TYPE = { i32: 0x7f, f32: 0x7d, v128: 0x7b, f64: 0x7c, i64: 0x7e, externref: 0x6f, funcref: 0x70 };
const SECTION = { type: 1, import: 2, function: 3, export: 7, start: 8, element: 9, code: 10 };
const HEADER = [0, 97, 115, 109, 1, 0, 0, 0];
const FUNCTION_KIND = 0;

const within = (value, low, high) => value >= low && value <= high;
export const namesLocal = ({ op }) => within(op, OP.localGet, OP.localTee);

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  /** LEB128. A negative number is passed over correctly, but comes out as a positive one. */
  number() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  take(length) {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  sized() {
    return this.take(this.number());
  }

  text() {
    return this.sized().toString();
  }

  list(read) {
    return Array.from({ length: this.number() }, read);
  }

  expect(byte, what) {
    if (this.byte() !== byte) throw new Error(`scripts/wasm/binary.mjs cannot read ${what}`);
  }
}

const number = (value) => (value < 128 ? [value] : [128 + (value % 128), ...number(Math.floor(value / 128))]);
const joined = (parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const sized = (bytes) => joined([number(bytes.length), bytes]);
const list = (items, write) => joined([number(items.length), ...items.map(write)]);
const text = (words) => sized(Buffer.from(words));

/**
 * One that names a local or a function is `{ op, index }`. Any other keeps its `bytes`, and where it has them, its
 * `depths` of branching and the place of its alignment among the bytes.
 */
function readInstruction(reader) {
  const start = reader.at;
  const op = reader.byte();
  if (op === OP.call || namesLocal({ op })) return { op, index: reader.number() };
  const instruction = { op };
  const skip = (numbers) => Array.from({ length: numbers }, () => reader.number());
  const access = () => {
    instruction.alignmentAt = reader.at - start;
    skip(2);
  };

  if (op === OP.br || op === OP.brIf) instruction.depths = skip(1);
  else if (op === OP.brTable) instruction.depths = skip(reader.number() + 1);
  else if (within(op, 0x28, 0x3e)) access();
  // Blocks; globals and tables; the memory's size; integer constants; `ref.null`.
  else if (within(op, OP.block, OP.if) || within(op, 0x23, 0x26) || [0x3f, 0x40, 0x41, 0x42, 0xd0].includes(op))
    skip(1);
  // `call_indirect`, and `select` with a type.
  else if (op === 0x11 || op === 0x1c) skip(2);
  // `f32.const` and `f64.const`.
  else if (op === 0x43 || op === 0x44) reader.take(op === 0x43 ? 4 : 8);
  else if (op === 0xfc) {
    // Saturating conversions, and then bulk operations on one or two memories, tables or segments.
    const code = reader.number();
    if (code >= 8) skip([8, 10, 12, 14].includes(code) ? 2 : 1);
  } else if (op === 0xfd) {
    // SIMD: loads and stores; constants and shuffles; and those that name a lane.
    const code = reader.number();
    if (code <= 11 || within(code, 84, 93)) access();
    if (code === 12 || code === 13) reader.take(16);
    if (within(code, 21, 34) || within(code, 84, 91)) reader.take(1);
  } else if (!within(op, 0x45, 0xc4) && ![0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b, 0xd1].includes(op)) {
    throw new Error(`scripts/wasm/binary.mjs cannot read the instruction 0x${op.toString(16)}`);
  }
  instruction.bytes = [...reader.bytes.subarray(start, reader.at)];
  return instruction;
}

export const bytesOf = ({ op, index, bytes }) => bytes ?? [op, ...number(index)];

function readBody(reader) {
  const locals = reader.list(() => Array(reader.number()).fill(reader.byte())).flat();
  const code = [];
  while (!reader.isDone) code.push(readInstruction(reader));
  return { locals, code };
}

function writeBody({ locals, code }) {
  const runs = [];
  for (const type of locals) {
    if (runs.at(-1)?.type !== type) runs.push({ type, count: 0 });
    runs.at(-1).count++;
  }
  return sized(joined([list(runs, ({ type, count }) => [...number(count), type]), code.flatMap(bytesOf)]));
}

/** A segment of the table: a head that says where it starts, and the numbers of its functions. */
function readSegment(reader) {
  const start = reader.at;
  // Form 2 names a table.
  const namesTable = reader.byte() === 2;
  if (namesTable) reader.number();
  reader.expect(OP.i32Const, 'this kind of segment');
  reader.number();
  reader.take(namesTable ? 2 : 1);
  return { head: reader.bytes.subarray(start, reader.at), items: reader.list(() => reader.number()) };
}

/** By section: what it is called in a module, how it is read, and how it is written if a pass may change it. */
const PARTS = {
  [SECTION.type]: {
    name: 'types',
    read: (reader) =>
      reader.list(() => {
        reader.expect(0x60, 'a type other than a function');
        return { params: [...reader.sized()], results: [...reader.sized()] };
      }),
  },
  [SECTION.import]: {
    name: 'imports',
    read: (reader) =>
      reader.list(() => {
        const [module, name] = [reader.text(), reader.text()];
        reader.expect(FUNCTION_KIND, 'an import other than a function');
        return { module, name, type: reader.number() };
      }),
    write: ({ imports }) =>
      list(imports, ({ module, name, type }) => joined([text(module), text(name), [FUNCTION_KIND], number(type)])),
  },
  [SECTION.function]: {
    name: 'functions',
    read: (reader, { types }) =>
      reader.list(() => reader.number()).map((type) => ({ type, params: types[type].params })),
    write: ({ functions }) => list(functions, ({ type }) => number(type)),
  },
  [SECTION.export]: {
    name: 'exports',
    read: (reader) => reader.list(() => ({ name: reader.text(), kind: reader.byte(), index: reader.number() })),
    write: ({ exports }) => list(exports, ({ name, kind, index }) => joined([text(name), [kind], number(index)])),
  },
  [SECTION.start]: { name: 'start', read: (reader) => reader.number(), write: ({ start }) => number(start) },
  [SECTION.element]: {
    name: 'elements',
    read: (reader) => reader.list(() => readSegment(reader)),
    write: ({ elements }) => list(elements, ({ head, items }) => joined([head, list(items, number)])),
  },
  [SECTION.code]: {
    name: 'functions',
    read: (reader, { functions }) =>
      reader.list((_, index) => ({ ...functions[index], ...readBody(new Reader(reader.sized())) })),
    write: ({ functions }) => list(functions, writeBody),
  },
};

/** Functions are numbered as in the binary, after the imports. */
export function readModule(bytes) {
  const module = { sections: [], imports: [], exports: [], elements: [] };
  const reader = new Reader(bytes.subarray(HEADER.length));
  while (!reader.isDone) {
    const [id, content] = [reader.byte(), reader.sized()];
    const section = new Reader(content);
    module.sections.push({ id, content });
    if (PARTS[id]) module[PARTS[id].name] = PARTS[id].read(section, module);
  }
  return module;
}

export function writeModule(module) {
  const write = ({ id, content }) => joined([[id], sized(PARTS[id]?.write?.(module) ?? content)]);
  return joined([HEADER, ...module.sections.map(write)]);
}

/** Puts the same functions in another order, and renumbers all that refers to them. */
export function reorderFunctions(module, ordered) {
  const first = module.imports.length;
  const places = module.functions.map((func) => first + ordered.indexOf(func));
  const renumbered = (index) => (index < first ? index : places[index - first]);
  const calls = ordered.flatMap(({ code }) => code.filter(({ op }) => op === OP.call));
  for (const reference of [...calls, ...module.exports.filter(({ kind }) => kind === FUNCTION_KIND)]) {
    reference.index = renumbered(reference.index);
  }
  if (module.start !== undefined) module.start = renumbered(module.start);
  for (const segment of module.elements) segment.items = segment.items.map(renumbered);
  module.functions = ordered;
}
