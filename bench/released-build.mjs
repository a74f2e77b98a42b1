// The build of the latest release, which today's build is timed against.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, outputOf, run } from '../scripts/toolchain.mjs';

export const RELEASED_COMMIT = 'c73012d';

/** The release's `dist` folder, built on first use. `undefined` if the git history lacks the commit. */
export function releasedBuild() {
  const dist = join(CACHE, `release-${RELEASED_COMMIT}`);
  if (existsSync(dist)) return dist;
  if (!outputOf('git', ['rev-parse', '--verify', '--quiet', `${RELEASED_COMMIT}^{commit}`])) return undefined;

  console.error(`Building the release, ${RELEASED_COMMIT}, into ${dist}. This happens once and takes a few minutes.`);
  mkdirSync(CACHE, { recursive: true });
  const source = mkdtempSync(`${dist}-source-`);
  // `run` exits when a command fails, which a `finally` would not see.
  process.once('exit', () => rmSync(source, { recursive: true, force: true }));
  run('git', ['archive', '--output', join(source, 'source.tar'), RELEASED_COMMIT]);
  run('tar', ['-xf', 'source.tar'], { cwd: source });
  // Its own script installs its own packages, so later versions of the tools do not change what it is.
  run('node', ['scripts/build.mjs'], {
    cwd: source,
    env: { ...process.env, CARGO_TARGET_DIR: join(source, 'target') },
  });
  // Moved into place last, so that an interrupted build is never taken for a finished one.
  renameSync(join(source, 'dist'), dist);
  return dist;
}
