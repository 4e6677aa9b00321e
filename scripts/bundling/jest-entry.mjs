// A default jest project cannot load ES modules, so a package's jest entry is also built as one CommonJS file.
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleOptions, external, licences, own } from './shared.mjs';

/** These have CommonJS builds, which serve where the package depends on them itself. */
const COMMONJS = ['ajv', 'ajv-formats', 'pngjs', 'yaml', 'zod'];

const { metafile } = await build({
  ...bundleOptions,
  entryPoints: ['dist/jest.js'],
  outfile: 'dist/jest.cjs',
  format: 'cjs',
  external: [...external, '@rehearse/matchers/jest', ...COMMONJS.filter((name) => name in own.dependencies)],
  define: { 'import.meta.url': '__filename' },
  // jest refuses `import()` unless Node has an experimental flag.
  supported: { 'dynamic-import': false },
});
const notices = licences(metafile);
if (notices !== '') writeFileSync('dist/jest.NOTICES.txt', notices);

writeFileSync('dist/jest.d.cts', readFileSync('dist/jest.d.ts', 'utf8').replace('assertions.js', 'assertions.cjs'));
if (existsSync('dist/expect')) copyFileSync('dist/expect/assertions.d.ts', 'dist/expect/assertions.d.cts');
