// The MCP SDK's packages take over 20 MiB installed, mostly in source maps and second builds. The parts in use take one.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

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

const folders = Object.keys(metafile.inputs).flatMap(
  (file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const licences = [...new Set(folders)].map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
});
writeFileSync('dist/sdk/LICENSES.txt', licences.join('\n\n'));
for (const name of ['server', 'client']) rmSync(`dist/sdk/${name}.d.ts`);
