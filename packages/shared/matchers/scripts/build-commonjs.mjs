// A default jest project cannot load ES modules, so the jest entry is also built as CommonJS, with core inside it.
import { readFileSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

buildSync({
  entryPoints: ['dist/jest.js'],
  outfile: 'dist/jest.cjs',
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  define: { 'import.meta.url': '__filename' },
  external: ['ajv', 'ajv-formats'],
});

const types = readFileSync('dist/jest.d.ts', 'utf8').replace('assertions.js', 'assertions.cjs');
writeFileSync('dist/jest.d.cts', types);
writeFileSync('dist/expect/assertions.d.cts', readFileSync('dist/expect/assertions.d.ts'));
