import { basename, relative } from 'node:path';

const NAME = 'rehearse-nightly';

/** How the user started the command, so that printed commands can be pasted. */
export function launcher(): string[] {
  const script = process.argv[1] ?? NAME;
  if (script.includes('node_modules')) return script.startsWith(process.cwd()) ? ['npx', NAME] : [NAME];
  if (basename(script) === NAME) return [NAME];
  const nearby = relative('.', script);
  return ['node', nearby.startsWith('..') ? script : nearby];
}
