// Loading hundreds of small modules costs more than a short run does, so the command is built into a few files.
// Each dynamic import becomes a chunk, and still loads on first use.
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleOptions, external, licences, own } from '../../../scripts/bundling/shared.mjs';

function assertDeclared({ outputs }) {
  const declared = { ...own.dependencies, ...own.optionalDependencies, ...own.peerDependencies };
  const imported = Object.values(outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  const missing = external.filter((name) => imported.includes(name) && !(name in declared));
  if (missing.length > 0) throw new Error(`The bundle imports ${missing.join(', ')}: add it to package.json.`);
}

/** In a split bundle, `import()` of a CommonJS library gives none of its named exports. */
function assertNoLazyCommonJs({ inputs }) {
  const isLazyCommonJs = ({ kind, path }) => kind === 'dynamic-import' && inputs[path]?.format === 'cjs';
  const files = Object.keys(inputs).filter((file) => inputs[file].imports.some(isLazyCommonJs));
  if (files.length > 0)
    throw new Error(`${files.join(', ')}: import the CommonJS library statically, in a module that is loaded lazily.`);
}

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  ...bundleOptions,
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
  splitting: true,
  format: 'esm',
  // For libraries that were written as CommonJS.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  define: { __filename: 'import.meta.url' },
});
assertDeclared(metafile);
assertNoLazyCommonJs(metafile);
writeFileSync('dist/NOTICES.txt', licences(metafile));
