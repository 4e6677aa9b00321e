import {
  InputError,
  isObject,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type Target,
  TargetError,
} from '@rehearse/core';
import { Api } from './api.js';
import { converse, replyOf, speakerFor } from './conversation.js';
import { type DeviceOptions, RealDevices } from './devices.js';
import { Socket } from './socket.js';

export interface HomeAssistantOptions {
  allowRealDevices?: boolean;
  env?: Readonly<Record<string, string | undefined>>;
  onSecret?(secret: string): void;
}

const TOKEN_NAMES = ['HOME_ASSISTANT_TOKEN', 'HOMEASSISTANT_TOKEN', 'HASS_TOKEN', 'HA_TOKEN'];
const DEFAULT_SETTLE_MS = 500;

/** A running Home Assistant. The URL may end in `?agent=conversation.NAME` and `settle_ms=N`. */
export function createHomeAssistantTarget(
  address: string,
  { allowRealDevices, env = process.env, onSecret }: HomeAssistantOptions = {},
): Target {
  const { base, agent, settleMs } = readAddress(address);
  if (!allowRealDevices) {
    throw new InputError(
      'home-assistant: operates real devices, locks included; pass --allow-real-devices if you mean that',
    );
  }
  const api = apiFor(base, { env, onSecret });
  return {
    name: `home-assistant:${base.href.replace(/\/$/, '')}${agent ? `?agent=${agent}` : ''}`,
    capabilities: { executesTools: true, maxSessions: 1 },
    open: () => openSession(api, agent, { settleMs, alarmCode: env.HOME_ASSISTANT_ALARM_CODE }),
  };
}

export function apiFor(base: URL, { env = process.env, onSecret }: HomeAssistantOptions): Api {
  const token = TOKEN_NAMES.map((name) => env[name]?.trim()).find(Boolean);
  if (!token) throw new InputError(`home-assistant: needs a long-lived access token in ${TOKEN_NAMES[0]}`);
  onSecret?.(token);
  if (!/^[\x21-\x7e]+$/.test(token))
    throw new InputError(`${TOKEN_NAMES[0]} holds a space or a character that no token has`);
  return new Api(base, token);
}

export function readAddress(address: string): { base: URL; agent?: string; settleMs: number } {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url === undefined || !/^https?:$/.test(url.protocol)) {
    throw new InputError('home-assistant: needs an address such as home-assistant:http://127.0.0.1:8123');
  }
  const settleMs = Number(url.searchParams.get('settle_ms') ?? DEFAULT_SETTLE_MS);
  const unknown = [...url.searchParams.keys()].find((key) => key !== 'agent' && key !== 'settle_ms');
  if (unknown !== undefined || !(settleMs >= 0 && settleMs <= 60_000)) {
    throw new InputError('home-assistant: the address takes only agent=ID and settle_ms=0..60000');
  }
  const base = new URL(`${url.origin}${url.pathname.replace(/(?:\/api)?\/*$/, '')}/`);
  return { base, agent: url.searchParams.get('agent') ?? undefined, settleMs };
}

async function openSession(api: Api, agent: string | undefined, options: DeviceOptions): Promise<Session> {
  const socket = await Socket.connect(api);
  const devices = new RealDevices(api, socket, options);
  await devices.begin().catch((error: unknown) => {
    socket?.close();
    throw error;
  });
  let conversationId: unknown;
  return {
    devices,
    async send({ messages, context = {} }: Request, { signal }: SendOptions = {}): Promise<Reply> {
      const body = {
        text: messages.findLast((message) => message.role === 'user')?.content ?? '',
        language: context.language,
        agent_id: agent,
        conversation_id: conversationId ?? undefined,
        device_id: await speakerFor(context, socket),
      };
      const answer = await devices.during(converse(body, api, socket, signal));
      if (!isObject(answer) || !isObject(answer.response))
        throw new TargetError('bad_reply', 'the answer has no "response"');
      conversationId = answer.conversation_id;
      return replyOf(answer.response);
    },
    async close(): Promise<void> {
      await devices.restore().finally(() => socket?.close());
    },
  };
}
