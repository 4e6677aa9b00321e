import type { JsonObject, Tool } from '@rehearse/core';
import type { z } from 'zod';

export interface Button {
  text: string;
  /** The name that `handleAction` gets when it is pressed. */
  action: string;
  style?: 'primary' | 'secondary' | 'destructive';
}

/** What a handler returns. An `error` makes it a failure. */
export interface CommandResult {
  /** What to say. */
  message?: string;
  data?: JsonObject;
  error?: string;
  buttons?: Button[];
}

export interface CommandResponse extends CommandResult {
  success: boolean;
  data: JsonObject;
  /** Set when `execute` refused the arguments, and so did not run the command. */
  invalid?: InvalidArgument[];
}

export interface InvalidArgument {
  param: string;
  message: string;
  validValues?: unknown[];
}

/** The environment that a test or a suite gives a command. */
export interface CallOptions {
  utterance?: string;
  /** A command sees these and no others, so a unit test never picks up a real key. */
  secrets?: Readonly<Record<string, string | undefined>>;
  /** Overrides the command's own time-out. */
  timeoutMs?: number;
  random?(): number;
}

export interface CommandContext {
  utterance: string;
  /** Only a declared secret can be read. */
  secret(key: string): string | undefined;
  /** Aborts at the time-out. Hand it to `fetch`. */
  signal: AbortSignal;
  random(): number;
}

export interface PreRouted<Args = JsonObject> {
  args: Args;
  /** Spoken in place of the command's own message. */
  reply?: string;
}

export interface Example<Args = JsonObject> {
  utterance: string;
  args?: Args;
}

type Handled = CommandResult | string | Promise<CommandResult | string>;

export interface CommandDefinition<Schema extends z.ZodObject> {
  name: string;
  description: string;
  parameters?: Schema;
  /** A bare key is a required secret. */
  secrets?: readonly (string | { key: string; required?: boolean })[];
  examples?: readonly Example<z.input<Schema>>[];
  /** 10,000 by default. */
  timeoutMs?: number;
  run(args: z.output<Schema>, context: CommandContext): Handled;
  /** Checks that a schema cannot make. A finding with `suggested` replaces the argument instead of refusing it. */
  validate?(args: z.output<Schema>): readonly (InvalidArgument & { suggested?: unknown })[];
  /** Takes an utterance that is plain enough to need no model. */
  preRoute?(utterance: string): PreRouted<z.input<Schema>> | null | undefined;
  /** Repairs a model's arguments, which may not fit the schema yet. */
  postProcess?(args: JsonObject, utterance: string): JsonObject;
  /** Handlers for buttons, by action. */
  actions?: Readonly<Record<string, (data: JsonObject, context: CommandContext) => Handled>>;
}

/** An example in the keys of a suite's case. */
export interface RoutingCase {
  utterance: string;
  tool: string;
  args: JsonObject;
  reason: string;
}

export interface Command<Args = JsonObject> {
  readonly name: string;
  readonly tool: Tool;
  readonly cases: readonly RoutingCase[];
  /** The handler alone. Defaults are filled in, and nothing is checked. */
  run(args?: Args, options?: CallOptions): Promise<CommandResponse>;
  /** As a host runs it: secrets, required arguments, types and enums, the command's own checks, and then `run`. */
  execute(args?: JsonObject, options?: CallOptions): Promise<CommandResponse>;
  preRoute(utterance: string): PreRouted | undefined;
  postProcess(args: JsonObject, utterance: string): JsonObject;
  handleAction(action: string, data?: JsonObject, options?: CallOptions): Promise<CommandResponse>;
}
