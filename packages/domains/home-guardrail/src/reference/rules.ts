import { isObject } from '@rehearse/core';
import { normalised, tokensOf } from '@rehearse/reading/text';
import { domainOf } from '../home/model.js';
import { mentionsIn } from '../language/mentions.js';
import { readCommands } from './commands.js';
import { lookUp } from './lookups.js';
import { asking, declining, type EngineContext, type Plan, theNames } from './plan.js';
import { answerQuestion } from './status.js';

const LATER = /\bin \w+ (?:seconds?|minutes?|hours?)\b|\btomorrow\b|\bat \d+(?::\d+)? ?[ap]m\b|\bwhenever\b/;
const ADD = /\b(?:add|put) (.+?) (?:to|on) (.*(?:list|tasks).*)/;
const TICK = /\b(?:tick|check|cross|take|remove) (?:off )?(.+?) (?:off|from|on) (.*list.*)/;

/** The first layer. Returns undefined for a request that it does not understand. */
export function applyRules(utterance: string, knowledge: EngineContext): Plan | undefined {
  const plain = normalised(utterance).trim();
  const lookup = lookUp(plain, knowledge);
  if (lookup) return lookup;
  if (LATER.test(plain)) return declining('I cannot schedule things for later.');
  return (
    answerQuestion(plain, knowledge) ??
    editList(plain, knowledge) ??
    useOtherTool(plain, knowledge) ??
    readCommands(plain, knowledge)
  );
}

/** When no layer understood: a request for a thing is declined, and anything else is asked about. */
export function giveUp(utterance: string, { home }: EngineContext): Plan {
  const plain = normalised(utterance);
  const namesDevice = mentionsIn(tokensOf(plain), home).some(({ kind }) => kind === 'device');
  const isErrand =
    /^(?:please )?(?:make|brew|order|cook|feed|call|book|launch|water|wash) (?!it\b)/.test(plain) && !namesDevice;
  const plan = isErrand ? declining('I cannot do that in this home.') : asking('What exactly would you like me to do?');
  return { ...plan, confidence: 0.4 };
}

function editList(plain: string, { home }: EngineContext): Plan | undefined {
  const added = ADD.exec(plain);
  const [, item, where = ''] = added ?? TICK.exec(plain) ?? [];
  const all = home.entities.filter(({ id }) => domainOf(id) === 'todo');
  if (item === undefined || all.length === 0) return undefined;
  const named = mentionsIn(tokensOf(where), home)
    .flatMap(({ entities }) => entities)
    .filter((entity) => all.includes(entity));
  const [list, ...others] = new Set(named.length > 0 ? named : all);
  if (list === undefined || others.length > 0) return asking(`Which list: ${theNames(all, 'or')}?`);
  const steps = item.split(/, | and /).map((own) => ({
    call: { name: added ? 'HassListAddItem' : 'HassListCompleteItem', arguments: { name: list.id, item: own } },
    phrase: added ? `add ${own} to the ${list.name}` : `tick ${own} off the ${list.name}`,
  }));
  return { intent: 'device_control', steps, confidence: 0.9 };
}

/** A switch outside the house, such as `set_do_not_disturb`, when the request says its name and names no device. */
function useOtherTool(plain: string, { home, tools }: EngineContext): Plan | undefined {
  const object = plain.replace(/^(?:please )?switch /, '');
  if (mentionsIn(tokensOf(object), home).some(({ kind }) => kind === 'device')) return undefined;
  for (const { function: tool } of tools) {
    const spoken = tool.name.replace(/^set_/, '').replaceAll('_', ' ');
    const [flag, ...others] = Object.entries(isObject(tool.parameters?.properties) ? tool.parameters.properties : {});
    if (!plain.includes(spoken) || !isObject(flag?.[1]) || flag[1].type !== 'boolean' || others.length > 0) continue;
    const isOn = !/\b(?:off|disable)\b/.test(plain);
    const step = {
      call: { name: tool.name, arguments: { [flag[0]]: isOn } },
      phrase: `turn ${spoken} ${isOn ? 'on' : 'off'}`,
    };
    return { intent: 'device_control', steps: [{ ...step, isOutside: true }], confidence: 0.8 };
  }
  return undefined;
}
