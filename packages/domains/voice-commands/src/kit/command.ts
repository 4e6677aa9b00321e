import { InputError, isObject, type JsonObject, messageOf, suggest } from '@rehearse/core';
import { z } from 'zod';
import { checkArguments, parametersSchema, withDefaults } from './arguments.js';
import type {
  CallOptions,
  Command,
  CommandContext,
  CommandDefinition,
  CommandResponse,
  CommandResult,
  Example,
  InvalidArgument,
  PreRouted,
  RoutingCase,
} from './types.js';

const DEFAULT_TIMEOUT_MS = 10_000;
const RESULT_KEYS = ['message', 'data', 'error', 'buttons'];

export class MissingSecretsError extends Error {
  override readonly name: string = 'MissingSecretsError';

  constructor(readonly keys: readonly string[]) {
    super(`Missing required secrets: ${keys.join(', ')}`);
  }
}

/** A command that can be unit tested with no model, and can serve as a suite's tool. */
export function defineCommand<Schema extends z.ZodObject>(
  definition: CommandDefinition<Schema>,
): Command<z.input<Schema>> {
  const { name, description, actions = {} } = definition;
  const schema = definition.parameters ?? (z.object({}) as Schema);
  const secrets = (definition.secrets ?? []).map((secret) => (typeof secret === 'string' ? { key: secret } : secret));
  const secretKeys = secrets.map(({ key }) => key);

  const contextOf = (options: CallOptions): CommandContext => ({
    utterance: options.utterance ?? '',
    random: options.random ?? Math.random,
    signal: AbortSignal.timeout(options.timeoutMs ?? definition.timeoutMs ?? DEFAULT_TIMEOUT_MS),
    secret(key: string): string | undefined {
      if (secretKeys.includes(key)) return options.secrets?.[key];
      throw new Error(`${name} reads the secret "${key}" without declaring it under "secrets"`);
    },
  });

  const run = async (args: unknown, options: CallOptions): Promise<CommandResponse> =>
    responseOf(await definition.run(args as z.output<Schema>, contextOf(options)), name);

  return {
    name,
    tool: { type: 'function', function: { name, description, parameters: parametersSchema(schema) } },
    cases: (definition.examples ?? []).map((example) => caseOf(example as Example, name, schema)),
    run: (args?: z.input<Schema>, options: CallOptions = {}) => run(withDefaults(schema, args ?? {}), options),

    async execute(given: JsonObject = {}, options: CallOptions = {}): Promise<CommandResponse> {
      const lacking = secrets.filter((secret) => secret.required !== false && !options.secrets?.[secret.key]);
      if (lacking.length > 0) throw new MissingSecretsError(lacking.map(({ key }) => key));
      const checked = checkArguments(schema, given);
      if ('invalid' in checked) return refusal(checked.invalid);
      const findings = definition.validate?.(checked.args) ?? [];
      const invalid = findings.filter(({ suggested }) => suggested === undefined);
      if (invalid.length > 0) return refusal(invalid);
      const suggestions = Object.fromEntries(findings.map(({ param, suggested }) => [param, suggested]));
      return run({ ...checked.args, ...suggestions }, options);
    },

    preRoute: (utterance: string) => (definition.preRoute?.(utterance) as PreRouted | null | undefined) ?? undefined,
    postProcess: (args: JsonObject, utterance: string) =>
      definition.postProcess?.(structuredClone(args), utterance) ?? args,

    async handleAction(action: string, data: JsonObject = {}, options: CallOptions = {}): Promise<CommandResponse> {
      const handler = Object.hasOwn(actions, action) ? actions[action] : undefined;
      if (handler !== undefined) return responseOf(await handler(data, contextOf(options)), name);
      if (action === 'cancel_click') return { success: true, data: { cancelled: true } };
      return { success: false, data: {}, error: `${name} has no action "${action}"` };
    },
  };
}

/** Unknown keys are refused, since `{ success: false }` would otherwise be read as a success. */
export function responseOf(result: CommandResult | string, command: string): CommandResponse {
  if (typeof result === 'string') return { success: true, message: result, data: {} };
  if (!isObject(result)) throw new TypeError(`${command} returned ${result}; return text, or { message, data, error }`);
  const stray = Object.keys(result).find((key) => !RESULT_KEYS.includes(key));
  if (stray !== undefined)
    throw new TypeError(`${command} returned the key "${stray}"; ${suggest(stray, RESULT_KEYS)}`);
  const { error, data = {} }: CommandResult = result;
  return { ...result, success: error === undefined, data };
}

function refusal(invalid: readonly InvalidArgument[]): CommandResponse {
  const error = invalid.map(({ param, message }) => (param === '' ? message : `${param}: ${message}`)).join('\n');
  return { success: false, data: {}, error, invalid: [...invalid] };
}

/** Throws if the command itself would refuse the example's arguments. */
function caseOf({ utterance, args = {} }: Example, tool: string, schema: z.ZodObject): RoutingCase {
  const refuse = (why: string): InputError => new InputError(`the example "${utterance}" of ${tool} is wrong: ${why}`);
  const stray = Object.keys(args).find((key) => !Object.hasOwn(schema.shape, key));
  if (stray !== undefined)
    throw refuse(`there is no parameter "${stray}"; ${suggest(stray, Object.keys(schema.shape))}`);
  let checked: ReturnType<typeof checkArguments>;
  try {
    checked = checkArguments(schema, args);
  } catch (error) {
    throw refuse(messageOf(error));
  }
  if ('invalid' in checked) throw refuse(refusal(checked.invalid).error ?? '');
  return { utterance, tool, args: matchersOf(args, withDefaults(schema, {})), reason: `An example of ${tool}` };
}

/** An argument with a default may be omitted or equal the default. Any other value fails. */
function matchersOf(args: JsonObject, defaults: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries({ ...defaults, ...args }).map(([key, value]) => {
      if (JSON.stringify(value) === JSON.stringify(defaults[key])) return [key, { equals: value, optional: true }];
      return [key, isObject(value) ? { equals: value } : value];
    }),
  );
}
