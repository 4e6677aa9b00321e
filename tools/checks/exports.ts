import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../cli.js';
import { workspacePackages } from './workspace.js';

const COMMENT = /\/\*\*.*?\*\//gs;
const DECLARATION = /^(?:declare )?(?:abstract )?(?:const|let|function\*?|class|enum|interface|type) (\w+)/;

export interface Entry {
  /** As it is imported, such as `@rehearse/core`. */
  name: string;
  /** The absolute paths of its built files. */
  types: string;
  code: string;
}

interface Conditions {
  types?: string;
  default?: string;
  import?: Conditions;
}

/** Every entry of every package that holds code. */
export function packageEntries(): Entry[] {
  return workspacePackages().flatMap(({ folder, json }) =>
    Object.entries((json.exports ?? {}) as Record<string, Conditions>).flatMap(([path, conditions]) => {
      const { types, default: code } = conditions.import ?? conditions;
      if (types === undefined || code === undefined) return [];
      return { name: json.name + path.slice(1), types: join(ROOT, folder, types), code: join(ROOT, folder, code) };
    }),
  );
}

/** The types and values that a `.d.ts` file exports. It throws on a form of export that it does not know. */
export function declaredExports(file: string): string[] {
  const statements = readFileSync(file, 'utf8')
    .replace(COMMENT, '')
    .matchAll(/^export (.*)/gm);
  return [...statements].flatMap(([, statement = '']) => {
    const list = /^(?:type )?\{(.*)\}/.exec(statement)?.[1];
    if (list !== undefined) return list.split(',').flatMap((item) => /\w+$/.exec(item.trim())?.[0] ?? []);
    const whole = /^(?:type )?\* from '(\..*)\.js'/.exec(statement)?.[1];
    if (whole !== undefined) return declaredExports(join(dirname(file), `${whole}.d.ts`));
    const name = DECLARATION.exec(statement)?.[1];
    if (name === undefined) throw new Error(`${file}: cannot read "export ${statement}"`);
    return name;
  });
}
