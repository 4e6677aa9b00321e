import type { Tool, ToolCall } from '@rehearse/core';

/** Schemas for tools of which a log shows only the calls. They admit each argument that some call had, and no other. */
export class InferredTools {
  /** The types that were seen, by tool and argument. */
  private readonly seen = new Map<string, Map<string, Set<string>>>();

  add({ name, arguments: given }: ToolCall): void {
    const types = this.seen.get(name) ?? new Map<string, Set<string>>();
    this.seen.set(name, types);
    for (const [key, value] of Object.entries(given)) {
      const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
      types.set(key, (types.get(key) ?? new Set()).add(type));
    }
  }

  get tools(): Tool[] {
    return [...this.seen].map(([name, types]) => {
      const properties = [...types].map(([key, own]) => [
        key,
        { type: own.size === 1 ? [...own][0] : [...own], ...(own.has('array') && { items: {} }) },
      ]);
      const parameters = { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
      return { type: 'function', function: { name, parameters } };
    });
  }
}
