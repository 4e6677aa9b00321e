import { InputError } from '@rehearse/core';

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

/** CI sets a missing secret to an empty string, so that counts as unset. */
export function unsetAmong(names: readonly string[]): string[] {
  return names.filter((name) => !process.env[name]?.trim());
}

export function unsetIn(text: string): string[] {
  return unsetAmong([...text.matchAll(VARIABLE)].map(([, name = '']) => name));
}

/** Replaces each `${NAME}` with its value. `key` is the setting to name in the error if a variable is unset. */
export function expand(text: string, key: string): string {
  const [unset] = unsetIn(text);
  if (unset !== undefined) throw new InputError(`"${key}" needs the environment variable ${unset}, which is not set`);
  return text.replace(VARIABLE, (_, name: string) => process.env[name]?.trim() ?? '');
}
