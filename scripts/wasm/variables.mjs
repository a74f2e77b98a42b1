// Finds the variables that share a function's locals, and which of them can never share one.
import { OP, namesLocal } from './binary.mjs';

const NEVER_GO_ON = [OP.unreachable, OP.else, OP.br, OP.brTable, OP.return];

/** For each instruction, those that can run just before it. */
function predecessorsOf(code) {
  const predecessors = code.map(() => []);
  // `exits` lead to the block's end. The first of an `if` is the `if` itself, until an `else` takes that over.
  const blocks = [{ exits: [] }];
  code.forEach(({ op, depths = [] }, at) => {
    if (op === OP.block) blocks.push({ exits: [] });
    if (op === OP.loop) blocks.push({ exits: [], loop: at });
    if (op === OP.if) blocks.push({ exits: [at] });
    if (op === OP.else) predecessors[at + 1].push(...blocks.at(-1).exits.splice(0, 1, at));
    if (op === OP.end) predecessors[at].push(...blocks.pop().exits);
    for (const { exits, loop } of depths.map((depth) => blocks.at(-1 - depth))) {
      (loop === undefined ? exits : predecessors[loop]).push(at);
    }
    if (!NEVER_GO_ON.includes(op)) predecessors[at + 1]?.push(at);
  });
  return predecessors;
}

/**
 * A variable is a set of `uses` of one local: some reads, and all the writes that can reach them. Its `rivals` hold a
 * value while it does. With `readsEntry`, it can be read unwritten, and is then an argument or relies on being zero.
 * Any numbering is right that keeps types, gives rivals different locals, and leaves those two kinds what they are.
 */
export function variablesOf({ params, locals, code }) {
  const types = [...params, ...locals];
  const predecessors = predecessorsOf(code);
  const leaders = code.map((_, at) => at);
  const leaderOf = (at) => {
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  const unite = (one, other) => (leaders[leaderOf(one)] = leaderOf(other));

  // Each read is followed back to its writes. On the way it passes the writes of other locals, and maybe the entry.
  const passed = [];
  const unwritten = [];
  types.forEach((_, local) => {
    const visitors = new Int32Array(code.length).fill(-1);
    code.forEach(({ op, index }, read) => {
      if (op !== OP.localGet || index !== local) return;
      for (const pending = [read]; pending.length > 0;) {
        const at = pending.pop();
        if (visitors[at] >= 0) {
          unite(visitors[at], read);
          continue;
        }
        visitors[at] = read;
        if (at === 0) unwritten.push(read);
        for (const before of predecessors[at]) {
          const isWrite = code[before].op === OP.localSet || code[before].op === OP.localTee;
          if (isWrite && code[before].index === local) unite(before, read);
          else pending.push(before);
          if (isWrite) passed.push(before, read);
        }
      }
    });
  });

  const variables = new Map();
  const variableAt = (at) => variables.get(leaderOf(at));
  code.forEach((use, at) => {
    if (!namesLocal(use)) return;
    const local = use.index;
    if (!variableAt(at)) variables.set(leaderOf(at), { local, type: types[local], uses: [], rivals: new Set() });
    variableAt(at).uses.push(use);
  });
  const oppose = (one, other) => one !== other && one.rivals.add(other) && other.rivals.add(one);
  for (let at = 0; at < passed.length; at += 2) oppose(variableAt(passed[at]), variableAt(passed[at + 1]));
  for (const variable of unwritten.map(variableAt)) {
    variable.readsEntry = true;
    for (const other of unwritten) oppose(variable, variableAt(other));
  }
  return [...variables.values()];
}
