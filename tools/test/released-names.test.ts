import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT, runCommand, scratchFolder } from '../cli.js';
import released from './fixtures/released-names.json' with { type: 'json' };

it('still exports every released type and value', async () => {
  const cwd = scratchFolder();
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  symlinkSync(join(ROOT, 'tools/node_modules'), join(cwd, 'node_modules'), 'junction');
  const imports = Object.entries(released).map(([entry, names], at) => {
    const renamed = names.split(' ').map((name) => `${name} as ${name}_${at}`);
    return `import type { ${renamed.join(', ')} } from '${entry}';`;
  });
  // The last line shows that a missing name is noticed.
  writeFileSync(join(cwd, 'names.mts'), `${imports.join('\n')}\nimport type { NeverExported } from '@rehearse/core';`);
  const flags = ['--noEmit', '--skipLibCheck', '--module', 'nodenext', '--pretty', 'false', 'names.mts'];
  const { stdout } = await runCommand(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags], {
    cwd,
  });
  expect(stdout.trim().split('\n')).toEqual([expect.stringContaining('NeverExported')]);
});
