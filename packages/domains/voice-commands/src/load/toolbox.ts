import { resolve } from 'node:path';
import {
  isObject,
  type JsonObject,
  type LoadContext,
  type Located,
  messageOf,
  type Source,
  type Tool,
} from '@rehearse/core';
import { locate, readTools, sourceOf, toolEntriesOf } from '@rehearse/corpus';
import { validateTool } from '@rehearse/matchers';
import type { LoadedToolbox } from '../spec.js';

const MODULE = /\.[cm]?[jt]s$/i;
const HOOKS = ['execute', 'preRoute', 'postProcess'] as const;

/**
 * The source location of each tool. Kept outside the cases, so that moving a file does not change their fingerprint.
 */
export const toolSources = new WeakMap<readonly Tool[], readonly Located[]>();

export async function importModule(file: string): Promise<JsonObject> {
  const { createJiti } = await import('jiti');
  // Without the cache, a watched run sees the edit.
  return createJiti(resolve(file), { moduleCache: false, interopDefault: false }).import(resolve(file));
}

/** Reads each source of tools once, so that all its cases share one toolbox and its compiled schemas. */
export class ToolboxCache {
  private readonly known = new Map<string, LoadedToolbox | undefined>();

  constructor(private readonly context: LoadContext) {}

  /**
   * Opens a list of tools, or a file or module path relative to `from`. On failure, reports it and returns undefined.
   */
  async open(entry: Located, from: Source | undefined): Promise<LoadedToolbox | undefined> {
    const { value } = entry;
    const key = typeof value === 'string' ? `${from?.file}\n${value}` : JSON.stringify(value);
    if (!this.known.has(key)) {
      this.known.set(key, typeof value === 'string' ? await this.openFile(value, from) : this.read(entry));
    }
    return this.known.get(key);
  }

  private async openFile(path: string, from: Source | undefined): Promise<LoadedToolbox | undefined> {
    if (!MODULE.test(path)) {
      const document = this.context.read(path, from);
      return document && this.read(document);
    }
    const found = this.context.readText(path, from);
    if (found === undefined) return undefined;
    const { file } = found;
    try {
      const toolbox = this.fromExports(await importModule(file), file);
      return toolbox && { ...toolbox, code: found.text };
    } catch (error) {
      this.context.error({ file, message: `the tools module could not be loaded: ${messageOf(error)}` });
      return undefined;
    }
  }

  private fromExports(exported: JsonObject, file: string): LoadedToolbox | undefined {
    const main = Array.isArray(exported.default) ? { tools: exported.default } : exported.default;
    const module = isObject(main) && 'tools' in main ? main : exported;
    if (!Array.isArray(module.tools)) {
      const remedy = 'export `tools`, and `execute` to run them';
      this.context.error({ file, message: 'the module exports no list of tools', remedy });
      return undefined;
    }
    const toolbox = this.read(locate(module.tools, { file }));
    if (toolbox && Array.isArray(module.examples)) toolbox.examples = module.examples;
    for (const name of HOOKS) {
      const hook = module[name] ?? exported[name];
      if (typeof hook === 'function') Object.assign(toolbox ?? {}, { [name]: hook.bind(module) });
      else if (hook !== undefined) this.context.error({ file, message: `"${name}" must be a function` });
    }
    return toolbox;
  }

  private read(located: Located): LoadedToolbox | undefined {
    const tools = readTools(located, this.context);
    if (tools === undefined) return undefined;
    const entries = toolEntriesOf(located);
    const usable = tools.filter((tool, index) => this.isUsable(tool, sourceOf(entries[index] ?? located)));
    toolSources.set(tools, entries);
    return usable.length === tools.length ? { tools } : undefined;
  }

  private isUsable(tool: Tool, source: Source): boolean {
    const fault = validateTool(tool);
    if (fault === undefined) return true;
    this.context.error({
      ...source,
      message: `the parameters of ${tool.function.name} are not a JSON Schema: ${fault}`,
    });
    return false;
  }
}
