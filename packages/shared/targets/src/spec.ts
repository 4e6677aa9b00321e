import type { Clock } from '@rehearse/core';
import { z } from 'zod';

/** The price of a million tokens, in any one currency. */
export interface Prices {
  input: number;
  output: number;
}

/** A target with its settings, as a config file spells them. */
export interface TargetConfig {
  target: string;
  base_url?: string;
  /** The environment variable that holds the key. */
  api_key_env?: string;
  /** A value may name environment variables, as `${NAME}`. */
  headers?: Record<string, string>;
  temperature?: number;
  max_tokens?: number;
  /** Ollama's context window, in tokens. */
  num_ctx?: number;
  /** Adds the digest of an Ollama model to its name in replies, since a tag that is pulled again keeps its name. */
  digest?: boolean;
  /** Goes before any system prompt of the suite. */
  system?: string;
  stream?: boolean;
  retries?: number;
  prices?: Prices;
  /** More fields for a model's request, in the provider's own spelling. */
  extra_body?: Record<string, unknown>;
  /** How many conversations it takes at once. */
  max_sessions?: number;
  /** For `openai:`. By default, `responses` at OpenAI and `chat` at any other server. */
  api?: 'responses' | 'chat';
  /** What an app is sent, with `{{text}}`, `{{messages}}` and `{{conversation_id}}` filled in. */
  body?: string | unknown[] | Record<string, unknown>;
  /** The path of the text in the app's reply, or in each event of its stream. */
  text_path?: string;
  /** The path of the calls that the app has already run. */
  executed_path?: string;
  /** The event that ends a streamed reply: its text, or the values of some of its fields. */
  until?: string | Record<string, string | number | boolean>;
  /**
   * For an app that keeps its own session: `play` sends it a case's earlier turns, and `refuse` gives that case no
   * verdict.
   */
  history?: 'play' | 'refuse';
  /** A shell line that runs the app for the length of the run. */
  start?: string;
  /** A path or address that answers 2xx once the app is ready. By default, its port must be open. */
  health?: string;
  start_timeout_ms?: number;
}

export type TargetSpec = string | TargetConfig | { failover: TargetSpec[] };

/** Defaults for settings that a spec leaves out, and the environment to run in. */
export interface TargetOptions {
  baseUrl?: string;
  headers?: Record<string, string>;
  stream?: boolean;
  /** The default is 2 for a model and 0 for an HTTP endpoint. */
  retries?: number;
  temperature?: number;
  prices?: Prices;
  allowRealDevices?: boolean;
  /** The working directory for a command, and the base of a module's relative path. */
  cwd?: string;
  env?: Readonly<Record<string, string | undefined>>;
  clock?: Clock;
  /** Called with each key and secret header, so that the caller can mask it. */
  onSecret?(secret: string): void;
  /** Called with each line that a module prints, or a command writes to stderr. By default they go to stderr. */
  onOutput?(line: string): void;
}

const name = z.string().trim().min(1);
const count = z.number().int().positive();

const configSchema = z.strictObject({
  target: name,
  base_url: name.optional(),
  api_key_env: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'give the name of an environment variable, not the key itself')
    .optional(),
  headers: z.record(z.string(), z.string()).optional(),
  temperature: z.number().min(0).optional(),
  max_tokens: count.optional(),
  num_ctx: count.optional(),
  digest: z.boolean().optional(),
  system: z.string().optional(),
  stream: z.boolean().optional(),
  retries: z.number().int().min(0).optional(),
  prices: z.strictObject({ input: z.number().min(0), output: z.number().min(0) }).optional(),
  extra_body: z.record(z.string(), z.unknown()).optional(),
  max_sessions: count.optional(),
  api: z.enum(['responses', 'chat']).optional(),
  body: z.union([name, z.array(z.unknown()), z.record(z.string(), z.unknown())]).optional(),
  text_path: name.optional(),
  executed_path: name.optional(),
  until: z.union([name, z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]))]).optional(),
  history: z.enum(['play', 'refuse']).optional(),
  start: name.optional(),
  health: name.optional(),
  start_timeout_ms: count.optional(),
});

export const targetSpecSchema: z.ZodType<TargetSpec> = z.union([
  name,
  configSchema,
  z.strictObject({ failover: z.array(z.lazy(() => targetSpecSchema)).min(1) }),
]);
