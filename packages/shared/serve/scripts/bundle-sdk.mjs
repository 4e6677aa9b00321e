// The MCP SDK's packages take over 20 MiB installed, mostly in source maps and second builds. The parts in use take one.
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { libraryLicences } from '../../../../scripts/bundling/shared.mjs';

const { metafile } = await build({
  entryPoints: ['src/sdk/server.ts', 'src/sdk/client.ts'],
  outdir: 'dist/sdk',
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: ['zod', 'zod/*'],
  metafile: true,
});

writeFileSync('dist/sdk/NOTICES.txt', libraryLicences(metafile).join('\n\n'));
for (const name of ['server', 'client']) rmSync(`dist/sdk/${name}.d.ts`);
