import type { ExecutedCall } from './conversation.js';

export interface CallOutcome {
  /** The value returned to the app. */
  result: unknown;
  error?: string;
  /** What it changed, in words, for `rehearse serve`. */
  effects?: string[];
}

/** Where a case's calls take effect. Under `--serve`, the app makes them here while it works on its reply. */
export interface World<Outcome extends CallOutcome = CallOutcome> {
  /** Calls are made one at a time. */
  call(call: ExecutedCall): Outcome | Promise<Outcome>;
}

/** What a token lets an app reach. */
export interface WorldAccess {
  /** The world of the current conversation, or else of the last one. */
  readonly world: World | undefined;
  /** Runs the call, and has it judged. */
  run(call: ExecutedCall): Promise<CallOutcome>;
  /** `listener` is awaited before each message goes to the app. Returns a function that removes it. */
  beforeTurn(listener: () => Promise<void>): () => void;
}

/** Returns undefined for an invalid token. */
export type Authorize = (token: string | undefined) => WorldAccess | undefined;

export interface ApiRequest {
  method: string;
  url: URL;
  /** From the `Authorization: Bearer` header. */
  token?: string;
  body: string;
}

/** A body that is text is sent as plain text, and any other as JSON. */
export interface ApiResponse {
  status: number;
  body: unknown;
}

export interface ApiSocket {
  send(message: unknown): void;
  /** Resolves once the app has read all that was sent, or has had time to. */
  flush(): Promise<void>;
  close(): void;
}

/** An API beside MCP, under `/api`, through which an app reaches a domain's world. */
export interface WorldApi {
  /** `ha` gives the variables `REHEARSE_HA_URL` and `REHEARSE_HA_TOKEN`, and the endpoints `ha_url` and `ha_token`. */
  readonly name: string;
  request(request: ApiRequest, authorize: Authorize): Promise<ApiResponse>;
  /** Accepts a WebSocket. Its messages are passed to `receive` one at a time. */
  connect(socket: ApiSocket, authorize: Authorize): { receive(text: string): Promise<void>; closed(): void };
}
