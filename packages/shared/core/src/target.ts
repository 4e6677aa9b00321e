import type { Reply, Request } from './conversation.js';
import type { JsonObject } from './json.js';
import type { World } from './world.js';

export interface Capabilities {
  /** The target runs its own calls, so it needs no tool results. */
  executesTools?: boolean;
  /** The target acts only through calls, so a reply with no calls did nothing, whatever its labels say. */
  callsTools?: boolean;
  /** The target makes its calls in the `world` sent with each request, and lists them under `executed`. */
  served?: boolean;
  /** The most sessions at once, such as 1 for a real house or board. Absent means no limit. */
  maxSessions?: number;
  /**
   * The target applies `timeoutMs` to each attempt itself (so waits between retries do not count) and obeys the signal.
   */
  managesTimeouts?: boolean;
}

export interface SessionOptions {
  conversationId: string;
  /**
   * A stable id that distinguishes conversations with identical messages. Used only for cassettes and seeded faults,
   * and never sent to the assistant.
   */
  take?: { key: string; trial: number };
}

export interface SendOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  /** For a target that is `served`. */
  world?: World;
  /** Runs `play` without judging its calls. For targets that must first replay a case's history to their app. */
  unjudged?(play: () => Promise<void>): Promise<void>;
}

export interface DeviceState {
  id: string;
  state: string;
  attributes: JsonObject;
}

/** The real devices behind a target. Closing the session restores their states, within the limits of `restoreOnly`. */
export interface Devices {
  /** Every device's state, once the devices have settled. */
  read(options?: SendOptions): Promise<DeviceState[]>;
  /** Every state since the last call, in order, including brief ones. */
  changes(options?: SendOptions): Promise<DeviceState[]>;
  set(states: readonly (Pick<DeviceState, 'id'> & Partial<DeviceState>)[], options?: SendOptions): Promise<void>;
  /**
   * On closing, restore only these devices and those that were `set`. A device that was not `set` is never unlocked,
   * opened or disarmed.
   */
  restoreOnly?(ids: readonly string[]): void;
}

/** Details of the recording, for a session that is replayed from a cassette. */
export interface Recording {
  /** When it was recorded, in milliseconds since 1970. Absent in cassettes from the first release. */
  at?: number;
  /** True if the first release recorded it. A domain must then send that release's built-in prompts and tools. */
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
  /** Appears in reports and stored files, so it must not contain a secret. */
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
