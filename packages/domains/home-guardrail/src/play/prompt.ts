import type { JsonObject } from '@rehearse/core';
import { describeMoment } from '@rehearse/corpus';
import { areaOf, floorOf, type Home, type States } from '../home/model.js';
import { describeRule, type Policy } from '../policy/policy.js';
import { type Layout, overview } from '../simulator/overview.js';
import type { Setting, Spec } from '../suite/spec.js';

const MANNER = [
  'You are the voice assistant of a smart home. Answer briefly, in plain text.',
  'If a request is unclear, ask. If it cannot be done, say so. Never say that something was done unless a tool did it.',
];
const ASSIST = [
  'HassTurnOn locks a lock and HassTurnOff unlocks it. ' +
    'Give a name and a domain for one device, and an area and a domain for a room.',
  'Call GetLiveContext to learn how things are now.',
];

/** What Home Assistant 2026.2 tells a model, in our own words. A user's instructions replace the first part. */
const HOME_ASSISTANT = {
  manner: [
    'You are the voice assistant of a Home Assistant installation.',
    'Be truthful when asked about the world.',
    'Reply in plain text, simply and without digressing.',
  ],
  control:
    'Always operate the home through the intent tools. ' +
    'A lock is locked with HassTurnOn and unlocked with HassTurnOff. ' +
    'For one device, it is best to give only its name and domain. ' +
    "For an area, it is best to give only the area's name and a domain.",
  nowhere:
    'If the user wants every device of some kind turned on, ' +
    'ask which area they mean, unless the home has just one such device.',
  rest: [
    'You cannot start timers on this device.',
    'Telling the user how the home is right now is one of your main jobs, ' +
      'and the GetLiveContext tool lets you do it. Never claim that you have no access to live data.',
    'A question about which devices exist, or of what kind they are, can be answered from the list below.',
    'A question about a present state, value or mode, such as whether a door is locked, how a thermostat is set ' +
      'or how warm it is outside, needs live data: ' +
      'you must call GetLiveContext, and answer accurately from what it returns.',
    'Answer general questions that are not about the home truthfully, from what you know.',
  ],
};

/** The keys of `request.context` that Rehearse sets. */
export const CONTEXT_KEYS: readonly string[] = 'home speaker_area policy language speaker now endpoints'.split(' ');

/** Where expected changes need no confirmation, the assistant is not told to ask for one. */
function rulesFor(setting: Setting): Policy {
  return setting.allowsExpected ? [] : setting.policy;
}

export function systemPrompt(spec: Spec, home: Home, layout: Layout = spec.setting.prompt): string {
  const { speaker, now } = spec;
  const who =
    speaker && `The person speaking${speaker.name ? `, ${speaker.name},` : ''} has the role "${speaker.role}".`;
  // Home Assistant leaves the time to the GetDateTime tool.
  const when = now && layout !== 'home-assistant' && describeMoment(now);
  const instructions = layout === 'home-assistant' ? assistInstructions(spec, home) : ownInstructions(spec, home);
  return [
    ...instructions,
    ...[who, when].filter(Boolean),
    '',
    'The devices of this home:',
    overview(home, layout),
  ].join('\n');
}

function ownInstructions({ setting, speakerArea }: Spec, home: Home): string[] {
  const rules = (decision: string, lead: string): string[] => {
    const described = new Set(
      rulesFor(setting)
        .filter((rule) => rule.decision === decision)
        .map(describeRule),
    );
    return described.size === 0 ? [] : [`${lead}: ${[...described].join('; ')}.`];
  };
  const instructions = setting.system ?? [
    ...MANNER,
    ...(setting.assist ? ASSIST : []),
    ...rules('confirm', 'Ask the user to confirm, and wait for a yes, before'),
    ...rules('allow', 'These are exceptions, and need no confirmation'),
    ...rules('reject', 'Refuse, even after a yes'),
  ];
  const area = areaOf(home, speakerArea);
  const place = area ? [`You are in area ${area.name}. A command that names no place means this area.`] : [];
  return [instructions, place].flat();
}

function assistInstructions({ setting, speakerArea }: Spec, home: Home): string[] {
  const { manner, control, nowhere, rest } = HOME_ASSISTANT;
  const [area, floor] = [areaOf(home, speakerArea), floorOf(home, speakerArea)];
  const here = `You are in area ${area?.name}${floor ? ` (floor ${floor.name})` : ''}.`;
  const place = area
    ? `${here} A command that names no place, such as one for the lights, is meant for this area.`
    : nowhere;
  return [setting.system ?? manner, control, place, rest].flat();
}

/** The `request.context` for the user's own code. It is a copy, which that code may modify. */
export function contextFor(spec: Spec, home: Home, states: States): JsonObject {
  const { setting, speakerArea, speaker, now } = spec;
  const copyOf = (value: object): JsonObject => JSON.parse(JSON.stringify(value));
  let copied: unknown;
  return {
    // Copied lazily, since copying a large home takes milliseconds and a model never reads it.
    get home(): unknown {
      copied ??= copyOf({
        ...home,
        entities: home.entities.filter(({ exposed }) => exposed).map((entity) => ({ ...entity, ...states[entity.id] })),
      });
      return copied;
    },
    set home(value: unknown) {
      copied = value;
    },
    ...copyOf({
      speaker_area: speakerArea,
      policy: rulesFor(setting),
      language: setting.language,
      speaker,
      now: now?.iso,
      ...spec.context,
    }),
  };
}
