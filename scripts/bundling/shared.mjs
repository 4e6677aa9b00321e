// For esbuild, when the package in the working directory bundles the packages that it needs.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
export const own = manifestIn('.');

/** Our packages by their `dist` folder, each with the chain of dependencies that leads to it from this one. */
function findPackages() {
  const chains = new Map([[realpathSync('.'), []]]);
  for (const [folder, chain] of chains) {
    for (const name of Object.keys(manifestIn(folder).dependencies ?? {})) {
      const found = name.startsWith('@rehearse/') && realpathSync(join(folder, 'node_modules', name));
      if (found && !chains.has(found)) chains.set(found, [...chain, name]);
    }
  }
  return [...chains].map(([folder, chain]) => ({ dist: join(folder, 'dist'), chain }));
}

const packages = findPackages();

/** Optional packages may be missing, and jiti reads its own files. */
export const external = packages
  .map(({ dist }) => manifestIn(dirname(dist)))
  .flatMap((manifest) => Object.keys({ ...manifest.peerDependencies, ...manifest.optionalDependencies }))
  .concat('jiti');

const ourModules = {
  name: 'our-modules',
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]dist[\\/].*\.js$/ }, ({ path }) => {
      const owner = packages.find(({ dist }) => path.startsWith(dist + sep));
      if (owner === undefined) return undefined;
      const place = JSON.stringify([owner.chain, relative(owner.dist, path).replaceAll(sep, '/')]).slice(1, -1);
      const contents = readFileSync(path, 'utf8')
        // A module still finds its data files and its workers in its installed package.
        .replaceAll('import.meta.url', `installedUrl(${place})`)
        // In this form esbuild can leave out the unused parts of zod, which are most of it.
        .replace("import { z } from 'zod';", "import * as z from 'zod';");
      return { contents };
    });
  },
};

export const bundleOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // A library's ES modules can be cut down to what is used, and its CommonJS cannot.
  mainFields: ['module', 'main'],
  external,
  plugins: [ourModules],
  inject: [fileURLToPath(new URL('installed-url.mjs', import.meta.url))],
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'none',
  metafile: true,
};

export function libraryLicences({ inputs }) {
  const folders = Object.keys(inputs).flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, license } = manifestIn(folder);
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${file === undefined ? license : readFileSync(join(folder, file), 'utf8')}`;
  });
}

/** Save them under a name without "licence", or pnpm leaves our own licence out of the package. */
export function licences(metafile) {
  const ofInnerBundles = packages.map(({ dist }) => join(dist, 'sdk/NOTICES.txt')).filter(existsSync);
  return [...libraryLicences(metafile), ...ofInnerBundles.map((file) => readFileSync(file, 'utf8'))].join('\n\n');
}
