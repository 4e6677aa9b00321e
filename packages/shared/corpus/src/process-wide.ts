/**
 * One value for every copy of this package in the process. The command is a bundle, so a user's domain imports a second
 * copy, which must see the lines and spellings that the first one read. A value whose shape changes needs a new name.
 */
export function processWide<Value>(name: string, fresh: Value): Value {
  const values = globalThis as Record<symbol, unknown>;
  const key = Symbol.for(`@rehearse/corpus ${name}`);
  values[key] ??= fresh;
  return values[key] as Value;
}
