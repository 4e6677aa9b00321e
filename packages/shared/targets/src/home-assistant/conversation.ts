import { isObject, type JsonObject, messageOf, type Reply, TargetError, truncate } from '@rehearse/core';
import { type Api, REQUEST_TIMEOUT_MS } from './api.js';
import type { Socket } from './socket.js';

const BUILT_IN_AGENT = 'conversation.home_assistant';
/** Error codes that still count as the agent's answer. Any other code means that the agent itself failed. */
const ANSWERING_CODES = ['no_intent_match', 'no_valid_targets', 'failed_to_handle'];

/** Sends one utterance to an agent. `body` is the request body of /api/conversation/process. */
export async function converse(body: JsonObject, api: Api, socket?: Socket, signal?: AbortSignal): Promise<unknown> {
  try {
    return await api.request('api/conversation/process', body, signal);
  } catch (error) {
    // Up to 2026.2 that route takes no device, and refuses the request before the agent hears it.
    const isDeviceRefused = error instanceof TargetError && error.status === 400 && error.message.includes('device_id');
    if (!isDeviceRefused || socket === undefined) throw error;
    return runPipeline(body, socket, signal);
  }
}

async function runPipeline(body: JsonObject, socket: Socket, signal?: AbortSignal): Promise<unknown> {
  const { text, device_id, conversation_id } = body;
  const pipeline = await pipelineFor(body, socket);
  const run = { start_stage: 'intent', end_stage: 'intent', input: { text }, pipeline, device_id, conversation_id };
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const limit = signal ?? AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    limit.addEventListener('abort', () => reject(limit.reason), { once: true });
    const onEvent = ({ type, data }: JsonObject): void => {
      const { intent_output: answer, message } = isObject(data) ? data : ({} as JsonObject);
      if (type === 'intent-end') resolve(answer);
      if (type === 'error' || type === 'run-end') {
        reject(new TargetError('outage', `the Assist pipeline gave no answer: ${message ?? 'it ended early'}`));
      }
    };
    socket.command({ type: 'assist_pipeline/run', ...run }, REQUEST_TIMEOUT_MS, onEvent).catch(reject);
  });
}

/** An Assist pipeline that sends the words only to the agent under test. */
async function pipelineFor(
  { agent_id: agent = BUILT_IN_AGENT, language }: JsonObject,
  socket: Socket,
): Promise<unknown> {
  const refusal = (cause: string): TargetError =>
    new TargetError(
      'bad_request',
      `this Home Assistant takes the speaker's room only through an Assist pipeline, and ${cause}; ` +
        'add one under Settings > Voice assistants, upgrade Home Assistant, or leave "speaker_area" out',
    );
  const listed = await socket.command({ type: 'assist_pipeline/pipeline/list' }).catch((error: unknown) => {
    throw refusal(`they cannot be listed (${messageOf(error)})`);
  });
  const tongue = (tag: unknown): string | undefined => String(tag).toLowerCase().split(/[-_]/)[0];
  const pipeline = [isObject(listed) ? listed.pipelines : []]
    .flat()
    .filter(isObject)
    .filter((own) => own.conversation_engine === agent && (agent === BUILT_IN_AGENT || !own.prefer_local_intents))
    .find((own) => language === undefined || tongue(own.language) === tongue(language));
  if (pipeline === undefined) throw refusal(`none uses ${agent} alone${language ? ` in "${language}"` : ''}`);
  return pipeline.id;
}

export function replyOf({ speech, response_type, data }: JsonObject): Reply {
  const spoken = isObject(speech) ? [speech.plain, speech.ssml].find(isObject)?.speech : undefined;
  const text = typeof spoken === 'string' ? spoken.replace(/<\/?\w[^<>]*>/g, '') : '';
  const { code, success } = isObject(data) ? data : ({} as JsonObject);
  if (response_type === 'error' && !ANSWERING_CODES.includes(String(code))) {
    throw new TargetError('outage', `the conversation agent failed (${code ?? 'no code'}): ${truncate(text, 200)}`);
  }
  const succeeded = response_type === 'action_done' ? [success].flat().filter(isObject) : [];
  const reached = succeeded.filter(({ type }) => type === 'entity').map(({ id }) => id);
  return { text, tool_calls: [], data: { response_type, reached, ...(code !== undefined && { code }) } };
}

/** Home Assistant learns the speaker's room from a device, so any device in that room stands in for the speaker. */
export async function speakerFor({ speaker_area: area, home }: JsonObject, socket?: Socket): Promise<unknown> {
  if (typeof area !== 'string') return undefined;
  const list = async (type: string): Promise<JsonObject[]> => [await socket?.command({ type })].flat().filter(isObject);
  const name = [isObject(home) ? home.areas : []]
    .flat()
    .filter(isObject)
    .find(({ id }) => id === area)?.name;
  const real = (await list('config/area_registry/list')).find((own) => own.area_id === area || own.name === name);
  const device = real && (await list('config/device_registry/list')).find((own) => own.area_id === real.area_id);
  if (device === undefined)
    throw new TargetError('bad_request', `no device in the area "${area}" can stand in for the speaker`);
  return device.id;
}
