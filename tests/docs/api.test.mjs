// The API reference builds from the doc comments.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Application } from 'typedoc';
import { ROOT } from '../../scripts/toolchain.mjs';

test('the API reference has each entry, no broken link and no internals', async () => {
  const typedoc = await Application.bootstrap({ options: join(ROOT, 'typedoc.json') });
  const project = await typedoc.convert();
  typedoc.validate(project);
  assert.deepEqual([typedoc.logger.errorCount, typedoc.logger.warningCount], [0, 0]);
  const entries = project.children.map(({ name }) => name);
  assert.deepEqual(entries, [
    'emberwake',
    'emberwake/babylon',
    'emberwake/compute',
    'emberwake/inline',
    'emberwake/quarks',
    'emberwake/react',
    'emberwake/three',
    'emberwake/webgpu',
  ]);
  const members = project.getChildByName(['emberwake', 'World']).children.map(({ name }) => name);
  assert.ok(members.includes('play') && !members.includes('engine'), members.join());
});
