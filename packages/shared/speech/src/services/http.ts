import { type JsonObject, systemClock, TargetError, truncate, tryParseObject } from '@rehearse/core';
import { httpRequest } from '@rehearse/targets/http';
import { type Audio, LARGEST_AUDIO_BYTES } from '../audio/pcm.js';
import { decodeWav, encodeWav } from '../audio/wav.js';

const RATE_LIMIT_RETRIES = 3;

export type Body = JsonObject | FormData;

function excerptOf(bytes: Buffer): string {
  return truncate(bytes.subarray(0, 1000).toString().replace(/\s+/g, ' ').trim(), 300);
}

async function encode(body: Body): Promise<{ type: string; bytes: string | Uint8Array }> {
  if (!(body instanceof FormData)) return { type: 'application/json', bytes: JSON.stringify(body) };
  const form = new Response(body);
  return { type: form.headers.get('content-type') ?? '', bytes: new Uint8Array(await form.arrayBuffer()) };
}

/** Retries after a rate limit that says how long to wait. */
export async function post(
  url: string,
  headers: Record<string, string>,
  body: Body,
  signal: AbortSignal,
): Promise<Buffer> {
  const { type, bytes } = await encode(body);
  const options = { headers: { ...headers, 'content-type': type }, body: bytes, signal, isApp: true };
  for (let attempt = 0; ; attempt++) {
    try {
      return await (await httpRequest(url, options)).bytes(LARGEST_AUDIO_BYTES);
    } catch (error) {
      const wait = error instanceof TargetError && error.kind === 'rate_limit' ? error.retryAfterMs : undefined;
      if (wait === undefined || attempt === RATE_LIMIT_RETRIES) throw error;
      await systemClock.sleep(wait, signal);
    }
  }
}

/** Rethrows, adding the names of the credential variables to an authentication error. */
export function namingCredentials(variables: string): (error: unknown) => never {
  return (error: unknown): never => {
    if (!(error instanceof TargetError) || error.kind !== 'auth') throw error;
    throw new TargetError('auth', `${error.message}; check ${variables}`, { status: error.status });
  };
}

export function audioFrom(bytes: Buffer): Audio {
  if (bytes.length === 0) throw new RangeError('it gave no audio');
  // Some services report a failure as JSON, under HTTP 200.
  if (bytes[0] === '{'.charCodeAt(0)) throw new RangeError(`it gave no audio, but ${excerptOf(bytes)}`);
  return decodeWav(bytes);
}

export function uploadOf(audio: Audio, fields: Record<string, string | null> = {}): FormData {
  const form = new FormData();
  form.set('file', new Blob([encodeWav(audio)], { type: 'audio/wav' }), 'utterance.wav');
  for (const [name, value] of Object.entries(fields)) if (value !== null) form.set(name, value);
  return form;
}

export function transcriptFrom(bytes: Buffer): string {
  const body = tryParseObject(bytes.toString());
  if (typeof body?.text === 'string' && !body.error) return body.text;
  throw new RangeError(`it gave no transcript, but ${excerptOf(bytes) || 'an empty body'}`);
}
