import type { Received } from './reply-reader.js';
import type { Body } from './template.js';

export interface Outgoing {
  url: URL;
  headers: Record<string, string>;
  body: Body;
}

/** How one conversation reaches an app. */
export interface Channel {
  exchange(message: Outgoing, signal: AbortSignal): Promise<Received & { latencyMs: number }>;
  close?(): Promise<void>;
}
