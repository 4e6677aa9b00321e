import { InputError } from '@rehearse/core';
import type { Audio } from '../audio/pcm.js';
import { audioFrom, type Body, namingCredentials, post, transcriptFrom, uploadOf } from './http.js';
import { type ServiceOptions, type Synthesise, secretFrom, type Transcribe } from './service.js';

const OFFICIAL_URL = 'https://api.openai.com/v1';

export interface OpenAiEndpoint {
  /** Its query may name a `model` and a `language`. */
  url: URL;
  key?: string;
  keyVariable: string;
}

/** `openai:MODEL`, which follows the variables of OpenAI's own clients. */
export function endpointForModel(model: string, options: ServiceOptions): OpenAiEndpoint {
  const base = (options.env ?? process.env).OPENAI_BASE_URL;
  const key = secretFrom(options, 'OPENAI_API_KEY');
  if (key === undefined && !base)
    throw new InputError({ message: `openai:${model} needs a key`, remedy: 'set OPENAI_API_KEY' });
  if (base && !URL.canParse(base)) throw new InputError('OPENAI_BASE_URL is not a URL');
  const url = new URL(base || OFFICIAL_URL);
  for (const [name, value] of new URLSearchParams(`model=${model.replace('?', '&')}`))
    if (value) url.searchParams.set(name, value);
  return { url, key, keyVariable: 'OPENAI_API_KEY' };
}

/** Any other server has a variable of its own, so that it is never sent OpenAI's key. */
export function endpointAt(url: URL, options: ServiceOptions): OpenAiEndpoint {
  return { url, key: secretFrom(options, 'SPEECH_API_KEY'), keyVariable: 'SPEECH_API_KEY' };
}

function send(
  { url, key, keyVariable }: OpenAiEndpoint,
  route: string,
  body: Body,
  signal: AbortSignal,
): Promise<Buffer> {
  const address = new URL(url);
  const base = url.pathname.replace(/\/+$/, '') || '/v1';
  // whisper.cpp's server takes the same request at /inference.
  address.pathname = base.endsWith(route) || base.endsWith('/inference') ? base : base + route;
  for (const setting of ['model', 'language']) address.searchParams.delete(setting);
  const headers: Record<string, string> = key === undefined ? {} : { authorization: `Bearer ${key}` };
  return post(address.href, headers, body, signal).catch(namingCredentials(keyVariable));
}

export function openAiSynthesis(endpoint: OpenAiEndpoint): Synthesise {
  const model = endpoint.url.searchParams.get('model') ?? 'tts-1';
  return async (input: string, voice: string | undefined, signal: AbortSignal): Promise<Audio> =>
    audioFrom(
      await send(endpoint, '/audio/speech', { model, input, voice: voice ?? 'alloy', response_format: 'wav' }, signal),
    );
}

export function openAiTranscription(endpoint: OpenAiEndpoint): Transcribe {
  const query = endpoint.url.searchParams;
  // OpenAI is retiring `whisper-1`, the name that compatible servers accept.
  const usual = endpoint.url.origin === new URL(OFFICIAL_URL).origin ? 'gpt-transcribe' : 'whisper-1';
  const fields = { model: query.get('model') ?? usual, language: query.get('language'), response_format: 'json' };
  return async (audio: Audio, signal: AbortSignal): Promise<string> =>
    transcriptFrom(await send(endpoint, '/audio/transcriptions', uploadOf(audio, fields), signal));
}
