// Stands in for `import.meta.url` in the bundled modules of our packages.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const urls = new Map();

/** The URL of a file in a package's `dist`. Each package of `chain` is a dependency of the one before it. */
export function installedUrl(chain, file) {
  const name = chain.at(-1);
  if (!urls.has(name)) {
    const entry = chain.reduce((from, next) => createRequire(from).resolve(next), import.meta.url);
    urls.set(name, pathToFileURL(entry));
  }
  return new URL(file, urls.get(name)).href;
}
