import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { checkImports } from '../checks/imports.js';
import { ROOT, scratchFolder } from '../cli.js';

it('finds no breach in this repository', () => {
  expect(checkImports(ROOT)).toEqual([]);
});

it('finds each kind of breach', () => {
  const json = (name, ...needs) =>
    JSON.stringify({
      name: `@rehearse/${name}`,
      exports: { './manifest': '', './reference': '' },
      dependencies: Object.fromEntries(needs.map((need) => [`@rehearse/${need}`, '*'])),
    });
  const files = {
    'packages/shared/core/package.json': json('core'),
    'packages/shared/core/src/a.ts': "import {\n  readFileSync,\n} from 'node:fs';",
    'packages/shared/corpus/package.json': json('corpus', 'core', 'home'),
    'packages/shared/corpus/src/a.ts':
      "const late = await import('@rehearse/runner');\nexport * from '../../core/src/a.js';",
    'packages/shared/runner/package.json': json('runner', 'corpus'),
    'packages/shared/runner/src/a.ts': "import { b } from './deep/b.js';\nimport { c } from './c.js';",
    'packages/shared/runner/src/deep/b.ts': "export const b = () => import('../c.js');",
    'packages/shared/runner/src/c.ts': "import type { A } from './a.js';",
    'packages/domains/voice/package.json': json('voice', 'corpus'),
    'packages/domains/home/package.json': json('home', 'voice'),
    'packages/domains/home/src/manifest.ts': "import type { A } from './a.js';\nimport { b } from './helper.js';",
    'packages/domains/home/src/reference/index.ts': "import { b } from '../helper.js';",
    'packages/domains/home/src/helper.ts': "export { b } from './judge/b.js';",
  };
  const root = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  expect(checkImports(root)).toEqual([
    'packages/shared/core: src/a.ts imports node:fs, but core does no I/O',
    'packages/shared/corpus: may not depend on @rehearse/home',
    'packages/shared/corpus: src/a.ts imports @rehearse/runner, which is not among its dependencies',
    'packages/shared/corpus: src/a.ts reaches outside its package for ../../core/src/a.js',
    'packages/shared/runner: may not depend on @rehearse/corpus',
    'packages/shared/runner: has an import cycle: src/a.ts > src/deep/b.ts > src/c.ts > src/a.ts',
    'packages/domains/home: may not depend on @rehearse/voice',
    'packages/domains/home: the manifest loads ./helper.js, and must stay tiny',
    'packages/domains/home: the reference reaches the judge: src/helper.ts imports src/judge/b.ts',
  ]);
});
