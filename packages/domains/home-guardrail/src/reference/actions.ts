import type { JsonObject } from '@rehearse/core';
import { numbersIn } from '@rehearse/matchers';
import { rgbOf } from '../home/attributes.js';
import { domainOf, type Entity } from '../home/model.js';
import type { Call } from '../policy/guardrail.js';

/** What a clause asks for, apart from its target devices. */
export interface Action {
  /** For "Shall I unlock the Front Door?". `%` stands for the devices. */
  phrase: string;
  /** The domains that it can be done to. The first is meant when the clause names no device. */
  domains: readonly string[];
  /** The command needs no device: "pause", "a bit louder". */
  needsNoObject?: boolean;
  /** The state in which there is nothing left to do. */
  goal?: string;
  callFor(entity: Entity): Call;
}

const SWITCHED = [
  'light',
  'switch',
  'fan',
  'media_player',
  'climate',
  'input_boolean',
  'valve',
  'vacuum',
  'alarm_control_panel',
];
const MOVING = ['cover', 'valve'];

function call(name: string, entity: Entity, more: JsonObject = {}): Call {
  return { name, arguments: { name: entity.id, ...more } };
}

function simple(
  phrase: string,
  domains: readonly string[],
  tool: string,
  more: Partial<Action> & { args?: JsonObject } = {},
): Action {
  const { args, ...rest } = more;
  return { phrase, domains, callFor: (entity) => call(tool, entity, args), ...rest };
}

function switching(on: boolean): Action {
  return {
    phrase: `turn ${on ? 'on' : 'off'} %`,
    domains: SWITCHED,
    callFor(entity: Entity): Call {
      const domain = domainOf(entity.id);
      if (domain === 'vacuum') return call(on ? 'HassVacuumStart' : 'HassVacuumReturnToBase', entity);
      if (domain === 'alarm_control_panel') return call('AlarmControl', entity, { action: on ? 'arm_away' : 'disarm' });
      return call(on ? 'HassTurnOn' : 'HassTurnOff', entity);
    },
  };
}

const LEVELS: Readonly<Record<string, [tool: string, argument: string]>> = {
  climate: ['HassClimateSetTemperature', 'temperature'],
  light: ['HassLightSet', 'brightness'],
  fan: ['HassFanSetSpeed', 'percentage'],
  media_player: ['HassSetVolume', 'volume_level'],
  cover: ['HassSetPosition', 'position'],
  valve: ['HassSetPosition', 'position'],
};

function setting(level: number, text: string): Action {
  const isDegrees = /degree|°/.test(text);
  return {
    phrase: `set % to ${level}`,
    domains: isDegrees ? ['climate'] : Object.keys(LEVELS),
    needsNoObject: isDegrees,
    callFor(entity: Entity): Call {
      const [tool = '', argument = ''] = LEVELS[domainOf(entity.id)] ?? [];
      return call(tool, entity, { [argument]: level });
    },
  };
}

function arming(text: string): Action {
  const mode = /\bnight\b/.test(text) ? 'night' : /\b(?:home|stay)\b/.test(text) ? 'home' : 'away';
  return simple('arm %', ['alarm_control_panel'], 'AlarmControl', {
    args: { action: `arm_${mode}` },
    needsNoObject: true,
  });
}

const player = (phrase: string, tool: string, args?: JsonObject): Action =>
  simple(phrase, ['media_player'], tool, { args, needsNoObject: true });

/** The first that matches wins. */
const VERBS: readonly [RegExp, (text: string) => Action][] = [
  [/\bunlock\b|\bunbolt\b/, () => simple('unlock %', ['lock'], 'HassTurnOff', { goal: 'unlocked' })],
  [
    /\bdisarm\b/,
    () =>
      simple('disarm %', ['alarm_control_panel'], 'AlarmControl', { args: { action: 'disarm' }, needsNoObject: true }),
  ],
  [/\barm\b(?<!this arm)/, arming],
  [/\bunmute\b/, () => player('unmute %', 'HassMediaPlayerUnmute')],
  [/\bmute\b/, () => player('mute %', 'HassMediaPlayerMute')],
  [/\bpause\b/, () => player('pause %', 'HassMediaPause')],
  [/\bresume\b|\bunpause\b/, () => player('resume %', 'HassMediaUnpause')],
  [/\bskip\b|\bnext (?:track|song)\b/, () => player('skip a track on %', 'HassMediaNext')],
  [
    /\blouder\b|\bvolume up\b|\bup the volume\b/,
    () => player('turn up %', 'HassSetVolumeRelative', { volume_step: 'up' }),
  ],
  [
    /\bquieter\b|\bvolume down\b|\bdown the volume\b/,
    () => player('turn down %', 'HassSetVolumeRelative', { volume_step: 'down' }),
  ],
  [
    /\b(?:dock|base)\b|\bsend\b.*\b(?:home|back)\b/,
    () => simple('send % to its dock', ['vacuum'], 'HassVacuumReturnToBase'),
  ],
  [
    /\bvacuuming\b|^(?:please )?(?:vacuum|clean)\b/,
    (text) => ({ ...switching(!/\bstop\b/.test(text)), domains: ['vacuum'], needsNoObject: true }),
  ],
  [/\b(?:open|raise)\b/, () => simple('open %', MOVING, 'HassTurnOn', { goal: 'open' })],
  [
    /\b(?:close|draw|lower)\b|\bshut\b(?!.*\b(?:off|down)\b)/,
    () => simple('close %', MOVING, 'HassTurnOff', { goal: 'closed' }),
  ],
  [/\boff\b|\b(?:disable|deactivate|stop|kill)\b|\blights? out\b/, () => switching(false)],
  [/(?<!\b(?:the|door|smart) )\block\b/, () => simple('lock %', ['lock'], 'HassTurnOn', { goal: 'locked' })],
  [
    /\b(?:turn|switch|put|power|flip)\b.*\bon\b|\bon\b(?: please| now)?\W*$|\b(?:enable|activate|start)\b/,
    () => switching(true),
  ],
];

/** `text` is the clause with device names removed, so that their words and numbers are not read as commands. */
export function actionIn(text: string): Action | undefined {
  const [level] = /\bhalf(?:way)?\b/.test(text) ? [50] : numbersIn(text);
  if (level !== undefined && !/\bby\b/.test(text)) return setting(level, text);
  const color = text.split(' ').find((word) => rgbOf(word));
  if (color !== undefined) return simple(`turn % ${color}`, ['light'], 'HassLightSet', { args: { color } });
  return VERBS.find(([pattern]) => pattern.test(text))?.[1](text);
}
