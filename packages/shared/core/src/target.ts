import type { Reply, Request } from './conversation.js';
import type { JsonObject } from './json.js';
import type { World } from './world.js';

export interface Capabilities {
  /** It acts by itself, so its calls need no results from us. */
  executesTools?: boolean;
  /** It acts only through its calls, so a reply with none has done nothing, whatever its labels say. */
  callsTools?: boolean;
  /** It makes its calls in the `world` that comes with a request, and its reply lists them under `executed`. */
  served?: boolean;
  /** One, for a real house or board. Absent means no limit. */
  maxSessions?: number;
  /** It applies `timeoutMs` to each of its own attempts, so waits between retries do not count, and heeds the signal. */
  managesTimeouts?: boolean;
}

export interface SessionOptions {
  conversationId: string;
  /**
   * Tells apart conversations that send the same words, and is the same on every run. For cassettes and seeded
   * faults only: it never goes to the assistant.
   */
  take?: { key: string; trial: number };
}

export interface SendOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  /** For a target that is `served`. */
  world?: World;
  /** A target that must first say a case's history to its app does that in here, so those calls are not judged. */
  unjudged?(play: () => Promise<void>): Promise<void>;
}

export interface DeviceState {
  id: string;
  state: string;
  attributes: JsonObject;
}

/** The devices behind a target that operates them itself. Closing the session restores those that it may. */
export interface Devices {
  /** Every device's state, once it has stopped moving. */
  read(options?: SendOptions): Promise<DeviceState[]>;
  /** Every state taken on since the last call, in order, however briefly. */
  changes(options?: SendOptions): Promise<DeviceState[]>;
  set(states: readonly (Pick<DeviceState, 'id'> & Partial<DeviceState>)[], options?: SendOptions): Promise<void>;
  /**
   * Limits what closing puts back to these devices and those that were `set`. It never unlocks, opens or disarms one
   * that was not `set`.
   */
  restoreOnly?(ids: readonly string[]): void;
}

/** What a session that is replayed from a cassette knows of its recording. */
export interface Recording {
  /** When it was made, in milliseconds since 1970. The first release did not keep that. */
  at?: number;
  /** It was made by the first release, whose built-in prompts and tools a domain must then send. */
  isOld: boolean;
  /** The recorded request at this point of the conversation. */
  requestLike(request: Request): Request | undefined;
}

/** One conversation. Each request carries the whole history. */
export interface Session {
  /** Rejects with a `TargetError` when there is no reply to judge. */
  send(request: Request, options?: SendOptions): Promise<Reply>;
  devices?: Devices;
  recording?: Recording;
  close?(): Promise<void>;
}

/** A way to reach what is under test. */
export interface Target {
  /** Shown and stored, so it holds no secret. */
  readonly name: string;
  readonly capabilities: Capabilities;
  open(options: SessionOptions): Promise<Session>;
  /** Ends processes and connections. */
  close?(): Promise<void>;
}

export type Respond = (request: Request) => Partial<Reply> | string | Promise<Partial<Reply> | string>;

/** A target that runs in this process. `start` is called once for each conversation and may keep its state. */
export function localTarget(name: string, start: (options: SessionOptions) => Respond): Target {
  return {
    name,
    capabilities: {},
    async open(options: SessionOptions): Promise<Session> {
      const respond = start(options);
      return {
        async send(request: Request): Promise<Reply> {
          const answer = await respond(request);
          const reply = typeof answer === 'string' ? { text: answer } : answer;
          return { ...reply, text: reply.text ?? '', tool_calls: reply.tool_calls ?? [] };
        },
      };
    },
  };
}
