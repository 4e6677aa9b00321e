import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, runCommand, scratchFolder } from '../cli.js';
import released from './fixtures/released-names.json' with { type: 'json' };

const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');

it('still exports every released name, and compiles and runs a program that was written for the release', async () => {
  const cwd = scratchFolder();
  symlinkSync(join(ROOT, 'tools/node_modules'), join(cwd, 'node_modules'), 'junction');
  copyFileSync(join(import.meta.dirname, 'fixtures/released-program.mts'), join(cwd, 'program.mts'));
  const imports = Object.entries(released).map(([entry, names], at) => {
    const renamed = names.split(' ').map((name) => `${name} as ${name}_${at}`);
    return `import type { ${renamed.join(', ')} } from '${entry}';`;
  });
  // The last line shows that a missing name is noticed.
  writeFileSync(join(cwd, 'names.mts'), `${imports.join('\n')}\nimport type { NeverExported } from '@rehearse/core';`);
  const types = { types: ['node'], typeRoots: [join(ROOT, 'node_modules/@types')] };
  const compilerOptions = { strict: true, skipLibCheck: true, module: 'nodenext', pretty: false, ...types };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }));

  const { stdout } = await runCommand(process.execPath, [TSC], { cwd });
  expect(stdout.trim().split('\n')).toEqual([expect.stringContaining('NeverExported')]);
  expect(await runCommand(process.execPath, ['program.mjs'], { cwd })).toEqual({
    code: 0,
    stdout: 'done\n',
    stderr: '',
  });
});
