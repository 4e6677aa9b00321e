import { InputError, TargetError } from '@rehearse/core';
import type { Audio } from '../audio/pcm.js';
import { audioFrom, type Body, namingCredentials, post, transcriptFrom, uploadOf } from './http.js';
import { type ServiceOptions, type Synthesise, secretFrom, type Transcribe } from './service.js';

const CREDENTIALS = 'JARVIS_APP_ID and JARVIS_APP_KEY, or for the command center JARVIS_NODE_ID and JARVIS_NODE_KEY';

interface Route {
  path: string;
  headers: Record<string, string>;
}

/** The same variables as for a Jarvis target. */
function nodeKeyFrom(options: ServiceOptions): string | undefined {
  const { env = process.env } = options;
  const id = env.JARVIS_NODE_ID?.trim() || env.CC_NODE_ID?.trim();
  const key = secretFrom(options, 'JARVIS_NODE_KEY') ?? secretFrom(options, 'CC_NODE_KEY');
  return secretFrom(options, 'JARVIS_API_KEY') ?? (id && key ? `${id}:${key}` : undefined);
}

/**
 * The URL is either the service itself, which takes app credentials, or the command center, which forwards requests and
 * takes node credentials. The available credentials decide which to try first.
 */
function sender(
  url: URL,
  service: string,
  action: string,
  options: ServiceOptions,
): (body: Body, signal: AbortSignal) => Promise<Buffer> {
  const appId = (options.env ?? process.env).JARVIS_APP_ID?.trim();
  const appKey = secretFrom(options, 'JARVIS_APP_KEY');
  const nodeKey = nodeKeyFrom(options);
  const base = url.origin + url.pathname.replace(/(\/api\/v0)?\/*$/, '');
  const direct: Route = {
    path: `/${action}`,
    headers: appId && appKey ? { 'x-jarvis-app-id': appId, 'x-jarvis-app-key': appKey } : {},
  };
  const proxied: Route = {
    path: `/api/v0/media/${service}/${action}`,
    headers: nodeKey ? { 'x-api-key': nodeKey } : {},
  };
  const [first, second] = nodeKey && !appKey ? [proxied, direct] : [direct, proxied];
  return (body: Body, signal: AbortSignal): Promise<Buffer> =>
    post(base + first.path, first.headers, body, signal)
      .catch((error: unknown) => {
        if (error instanceof TargetError && error.status === 404)
          return post(base + second.path, second.headers, body, signal);
        throw error;
      })
      .catch(namingCredentials(CREDENTIALS));
}

export function jarvisSynthesis(url: URL, options: ServiceOptions): Synthesise {
  const send = sender(url, 'tts', 'speak', options);
  return async (text: string, voice: string | undefined, signal: AbortSignal): Promise<Audio> => {
    if (voice !== undefined)
      throw new InputError({ message: "Jarvis's speech service has one voice", remedy: 'leave out --voice' });
    return audioFrom(await send({ text }, signal));
  };
}

export function jarvisTranscription(url: URL, options: ServiceOptions): Transcribe {
  const send = sender(url, 'whisper', 'transcribe', options);
  return async (audio: Audio, signal: AbortSignal): Promise<string> =>
    transcriptFrom(await send(uploadOf(audio), signal));
}
