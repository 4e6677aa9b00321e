import type { Request, Tool } from '@rehearse/core';
import { chatTool } from '../chat-shape.js';

const ACCEPTED_EVERYWHERE = /^[A-Za-z_][A-Za-z0-9_-]{0,63}$/;
const DECORATION = /^(functions?|tools?|default_api)[.:/]|(<\|.*|:\d+|\(\))$/gs;
const LONGEST = 64;

/** Maps the user's tool names to names that every provider accepts, and back. */
export class ToolNames {
  private static readonly cache = new WeakMap<readonly Tool[], ToolNames>();
  readonly tools: Tool[];
  private readonly sentByOwn = new Map<string, string>();
  private readonly toolBySent = new Map<string, Tool>();

  /** Most cases of a suite share one list. */
  static of({ tools = [] }: Request): ToolNames {
    const cached = ToolNames.cache.get(tools);
    if (cached?.tools.length === tools.length) return cached;
    const names = new ToolNames(tools);
    ToolNames.cache.set(tools, names);
    return names;
  }

  private constructor(own: readonly Tool[]) {
    const taken = new Set(own.map((tool) => tool.function.name));
    this.tools = own.map((tool) => {
      const { name } = tool.function;
      const sent = ACCEPTED_EVERYWHERE.test(name) ? name : unusedName(name, taken);
      taken.add(sent);
      this.sentByOwn.set(name, sent);
      this.toolBySent.set(sent, tool);
      return chatTool({ ...tool, function: { ...tool.function, name: sent } });
    });
  }

  /** The name to send. It also handles a tool that the model made up, since that call goes back in the history. */
  sent(own: string): string {
    return this.sentByOwn.get(own) ?? (ACCEPTED_EVERYWHERE.test(own) ? own : unusedName(own, new Set()));
  }

  /** The user's tool that a model means by this name. */
  find(name: string): Tool | undefined {
    return this.toolBySent.get(this.sentByOwn.get(name) ?? name);
  }

  /** Like `find`, but ignores the namespaces, counters and stray tokens that models attach to a name. */
  findLoosely(name: string): Tool | undefined {
    return this.find(name) ?? this.find(name.trim().replace(DECORATION, ''));
  }
}

function unusedName(own: string, taken: ReadonlySet<string>): string {
  const stem = own.replace(/[^\w-]/g, '_').replace(/^(?![A-Za-z_])/, '_');
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? '' : `_${number}`;
    const name = stem.slice(0, LONGEST - suffix.length) + suffix;
    if (!taken.has(name)) return name;
  }
}
