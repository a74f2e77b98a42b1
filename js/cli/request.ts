// What the command line asks for.
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { refuse } from '../shared/refuse.js';

export const HELP = `Checks and converts particle effects from three.quarks, babylon.quarks and Emberwake.

Usage:
  emberwake check <file or folder>...     Print warnings, the peak particle count and the cost per frame
  emberwake convert <file> [-o <file>]    Write it in Emberwake's stored format, by default to the standard output
  emberwake convert <file or folder>... --out-dir <folder>

Options:
  --strict               A warning counts as an error
  --seconds <n>          check: how long to play an effect that does not end (default 10)
  --max-particles <n>    check: a higher peak is an error
  --json                 check: print the results as JSON
  -o, --out <file>       convert: where to write
  --out-dir <folder>     convert: where to write, under the same names
  -h, --help             Print this
  -v, --version          Print the version

A folder stands for the .json files in and below it. The exit status is 1 if a file has an error, and 2 if the
command is wrong.`;

const MAX_SECONDS = 3600;
const OWN_OPTIONS = { check: ['seconds', 'max-particles', 'json'], convert: ['out', 'out-dir'] };

export interface Job {
  source: string;
  /** Where `convert` writes it. */
  target?: string;
}

export interface Request {
  command: 'check' | 'convert' | 'help' | 'version';
  jobs: Job[];
  isStrict: boolean;
  printsJson: boolean;
  seconds: number;
  maxParticles: number;
}

/** The Unity exporter writes linked geometries beside its effects. Their type stands at their top. */
const isGeometry = (path: string): boolean => /^\W*"metadata"[^}]*"QuarksGeometry"/.test(readFileSync(path, 'latin1'));

/** Each with its name below the folder that was given. */
function filesAt(path: string): { source: string; name: string }[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [{ source: path, name: basename(path) }];
  const files = (readdirSync(path, { recursive: true }) as string[])
    .filter((name) => /\.json$/i.test(name) && !name.includes('node_modules'))
    .sort()
    .map((name) => ({ source: join(path, name), name }))
    .filter(({ source }) => statSync(source).isFile() && !isGeometry(source));
  return files.length > 0 ? files : refuse('the folder', path, 'it holds no .json file');
}

function jobsOf(paths: string[], isConverting: boolean, out?: string, folder?: string): Job[] {
  const files = paths.flatMap(filesAt);
  if (files.length === 0) throw new Error('name at least one effect file');
  if (out !== undefined && folder !== undefined) throw new Error('give --out or --out-dir, not both');
  if (isConverting && folder === undefined && files.length > 1) throw new Error('several files need --out-dir');
  const jobs = files.map(({ source, name }) => ({ source, target: folder === undefined ? out : join(folder, name) }));
  const taken = new Set(jobs.map(({ source }) => resolve(source)));
  for (const { target } of jobs) {
    if (target === undefined) continue;
    if (taken.has(resolve(target))) throw new Error(`writing ${target} would replace an input or another output`);
    taken.add(resolve(target));
  }
  return jobs;
}

function numberOf(option: string, text: string | undefined, fallback: number, most: number): number {
  const number = text === undefined ? fallback : Number(text || NaN);
  return number > 0 && number <= most ? number : refuse(option, text, `use a number above 0, up to ${most}`);
}

/** Throws if the arguments make no sense. */
export function requestOf(args: string[]): Request {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      strict: { type: 'boolean' },
      seconds: { type: 'string' },
      'max-particles': { type: 'string' },
      json: { type: 'boolean' },
      out: { type: 'string', short: 'o' },
      'out-dir': { type: 'string' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
  const settings = {
    isStrict: values.strict === true,
    printsJson: values.json === true,
    seconds: numberOf('--seconds', values.seconds, 10, MAX_SECONDS),
    maxParticles: numberOf('--max-particles', values['max-particles'], 1e9, 1e9),
  };
  const [command, ...paths] = positionals;
  if (values.version) return { command: 'version', jobs: [], ...settings };
  if (values.help || args.length === 0) return { command: 'help', jobs: [], ...settings };
  if (command !== 'check' && command !== 'convert') refuse('the command', command, 'use check or convert');
  const foreign = OWN_OPTIONS[command === 'check' ? 'convert' : 'check'].find((option) => option in values);
  if (foreign) throw new Error(`${command} has no option --${foreign}`);
  return { command, jobs: jobsOf(paths, command === 'convert', values.out, values['out-dir']), ...settings };
}
