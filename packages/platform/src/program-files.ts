// Finds the files behind a `module:` or `exec:` target, by reading them and without running them.
import { readFileSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { delimiter, dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { fingerprint } from '@rehearse/runner';
import { valueIn } from './options/values.js';
import type { Settings } from './settings.js';
import { type ChosenTarget, chooseTarget, chooseTargets, commandsOf } from './target-choices.js';

const JAVASCRIPT = /\.[cm]?[jt]sx?$/;
/** Source and configuration. Any other argument may be a log or a database, which changes as the program runs. */
const PART_OF_A_PROGRAM = /\.([cm]?[jt]sx?|py|rb|sh|php|pl|lua|go|jar|java|dll|exe|bat|cmd|ps1|wasm|ya?ml|toml)$/i;
const JAVASCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|.*)/gm;

/** The assistants, and the other targets that options name, such as a judge. */
export function allTargets(settings: Settings): ChosenTarget[] {
  const others = settings.table.flatMap((option) => {
    const value = valueIn(option, settings);
    if (typeof value !== 'string' || option.name === 'target') return [];
    const isTarget = option.type === 'helper' || /^(module|exec):/.test(value);
    return isTarget ? [chooseTarget(value, settings, settings.explicit.targetFolder)] : [];
  });
  return [...chooseTargets(settings), ...others];
}

/** Every file that a target's command names, whatever it is for. */
export function namedFiles(target: ChosenTarget): string[] {
  return commandsOf(target).flatMap((words) => words.map((word) => pathOf(word, target.folder)).filter(isFile));
}

/** The targets' programs and the project files that they import. Installed packages are left out. */
export function programFiles(targets: readonly ChosenTarget[]): Promise<string[]> {
  const entries = targets.flatMap((target) => commandsOf(target).flatMap((words) => entriesOf(words, target.folder)));
  const folders = targets.map(({ folder }) => folder);
  return withImports(entries, folders);
}

/** A hash of the files' contents, or undefined if there are no files. */
export function hashFiles(files: readonly string[]): string | undefined {
  const contentOf = (file: string): unknown =>
    // Checkouts of one commit can differ in their line ends.
    PART_OF_A_PROGRAM.test(file) ? readFileSync(file, 'latin1').replaceAll('\r\n', '\n') : readFileSync(file);
  return files.length === 0 ? undefined : fingerprint(files.map((file) => fingerprint(contentOf(file))));
}

/** `folders` are the programs' working directories, which Python also searches for modules. */
export async function withImports(entries: readonly string[], folders: readonly string[] = []): Promise<string[]> {
  const found = new Set(entries.filter(isFile));
  const roots = [...new Set([...entries.map((entry) => dirname(entry)), ...folders])];
  for (const file of found) {
    const imports = file.endsWith('.py')
      ? pythonImports(file, roots)
      : JAVASCRIPT.test(file)
        ? await jsImports(file)
        : [];
    for (const imported of imports) found.add(imported);
  }
  return [...found];
}

function entriesOf(words: readonly string[], folder: string): string[] {
  const entries = words.flatMap((word, position) => {
    if (words[position - 1] === '-m') return pythonModule(word, folder, '__main__.py');
    const file = pathOf(word, folder);
    if (!isFile(file) || words[position - 1]?.endsWith('>')) return [];
    const isRun = position === 0 || (position === 1 && extname(file) === '');
    // On some mounts every file is executable, so the mode only counts for files with no extension.
    const isExecutable = extname(file) === '' && (statSync(file).mode & 0o111) !== 0;
    return isRun || isExecutable || PART_OF_A_PROGRAM.test(file) ? [file] : [];
  });
  if (entries.length > 0) return entries;
  // With no script to run, the command itself is the assistant.
  const onPath = (process.env.PATH ?? '').split(delimiter).map((place) => resolve(place, words[0] ?? ''));
  return onPath.filter(isFile).slice(0, 1);
}

function pathOf(word: string, folder: string): string {
  return resolve(folder, word.replace(/^--?[\w-]+=/, ''));
}

async function jsImports(file: string): Promise<string[]> {
  const found: string[] = [];
  for (const [, specifier = ''] of readFileSync(file, 'utf8').matchAll(JAVASCRIPT_IMPORT)) {
    const plain = resolve(dirname(file), specifier);
    if (specifier.startsWith('.') && isFile(plain)) found.push(plain);
    else if (!isBuiltin(specifier) && !isInstalled(specifier, file)) {
      // Resolves imports the way the module's own process does: extensions, index files and tsconfig paths.
      const { createJiti } = await import('jiti');
      const jiti = createJiti(file, { fsCache: false, jsx: true, tsconfigPaths: true });
      const url = jiti.esmResolve(specifier, { try: true, parentURL: pathToFileURL(file) });
      if (url?.startsWith('file:')) found.push(fileURLToPath(url));
    }
  }
  return found.filter((path) => isFile(path) && !path.includes('node_modules'));
}

function isInstalled(specifier: string, from: string): boolean {
  const name = specifier.match(/^(@[^/]+\/)?\w[^/]*/)?.[0];
  if (name === undefined) return false;
  return (createRequire(from).resolve.paths(name) ?? []).some((place) => isFile(join(place, name, 'package.json')));
}

function pythonImports(file: string, roots: readonly string[]): string[] {
  return [...readFileSync(file, 'utf8').matchAll(PYTHON_IMPORT)].flatMap(([, from = '', list = '']) => {
    const dots = from.match(/^\.*/)?.[0].length ?? 0;
    const places = dots === 0 ? roots : [resolve(file, '../'.repeat(dots))];
    const names = (list.match(/[\w.]+/g) ?? []).map((name) => `${from}.${name}`);
    return places.flatMap((place) => names.flatMap((name) => pythonModule(name, place)));
  });
}

/** The files that Python runs when importing `a.b.c` from `root`. `last` is the file to run in the final package. */
function pythonModule(name: string, root: string, last: string = '__init__.py'): string[] {
  const parts = name.split('.').filter(Boolean);
  const paths = parts.map((_, position) => resolve(root, ...parts.slice(0, position + 1)));
  const files = paths.flatMap((path) => [`${path}.py`, join(path, '__init__.py')]);
  return [...files, resolve(root, ...parts, last)].filter(isFile);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
