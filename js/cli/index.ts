#!/usr/bin/env node
// The command `emberwake`.
/// <reference types="node" />
import { readFileSync } from 'node:fs';
import { init } from '../core/index.js';
import { convert } from './convert.js';
import { type Figures, measure } from './measure.js';
import { open } from './open.js';
import { HELP, type Job, type Request, requestOf } from './request.js';

const EXIT = { ok: 0, badFile: 1, badCommand: 2 };

interface Result extends Partial<Figures> {
  file: string;
  dialect?: string;
  emitters?: number;
  written?: string;
  warnings: string[];
  error?: string;
}

async function run({ source, target }: Job, request: Request): Promise<Result> {
  const result: Result = { file: source, warnings: [] };
  try {
    const { effect, dialect, warnings } = await open(source);
    Object.assign(result, { dialect, emitters: effect.looks.length, warnings });
    if (request.command === 'check') Object.assign(result, measure(effect, request.seconds));
    if (request.isStrict && warnings.length > 0) throw new Error('--strict allows no warning');
    if ((result.peakParticles ?? 0) > request.maxParticles) {
      throw new Error(`its peak is above the ${request.maxParticles} of --max-particles`);
    }
    if (request.command === 'convert') await convert(effect, source, target);
    result.written = target;
    effect.dispose();
  } catch (error) {
    result.error = (error as Error).message;
  }
  return result;
}

/** A file's text must not steer the terminal. */
const printable = (line: string): string => line.replace(/\p{Cc}/gu, ' ');

function linesOf({ file, dialect, emitters, written, warnings, error, ...figures }: Result): string[] {
  const lines = [dialect ? `${file}: ${dialect}, ${emitters} emitter${emitters === 1 ? '' : 's'}` : `${file}:`];
  if (figures.peakParticles !== undefined) {
    const { peakParticles, seconds, meanMsPerFrame, slowMsPerFrame } = figures as Figures;
    lines.push(
      `  peak: ${peakParticles} particles in ${seconds.toFixed(1)} s`,
      `  cost: ${meanMsPerFrame.toFixed(3)} ms per frame, ${slowMsPerFrame.toFixed(3)} ms in slow frames`,
    );
  }
  lines.push(...warnings.map((warning) => `  warning: ${warning}`));
  if (written) lines.push(`  wrote ${written}`);
  if (error) lines.push(`  error: ${error}`);
  return lines.map(printable);
}

async function main(args: string[]): Promise<number> {
  let request: Request;
  try {
    request = requestOf(args);
  } catch (error) {
    console.error(`emberwake: ${(error as Error).message}\nSee emberwake --help.`);
    return EXIT.badCommand;
  }
  if (request.command === 'help' || request.command === 'version') {
    const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
    console.log(request.command === 'help' ? HELP : version);
    return EXIT.ok;
  }
  await init();
  const results: Result[] = [];
  for (const job of request.jobs) {
    const result = await run(job, request);
    results.push(result);
    // The standard output of convert may be the effect itself.
    const print = request.command === 'convert' || result.error ? console.error : console.log;
    if (!request.printsJson) print(linesOf(result).join('\n'));
  }
  if (request.printsJson) console.log(JSON.stringify(results, null, 2));
  return results.some(({ error }) => error) ? EXIT.badFile : EXIT.ok;
}

process.exitCode = await main(process.argv.slice(2));
