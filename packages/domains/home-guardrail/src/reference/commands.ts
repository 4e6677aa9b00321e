import { DETERMINERS, tokensOf, wordSet } from '@rehearse/reading/text';
import { domainOf, type Entity, isTrigger, type Place } from '../home/model.js';
import { type Mention, mentionsIn } from '../language/mentions.js';
import { mayOpenTheHouse } from '../policy/openers.js';
import { type Action, actionIn } from './actions.js';
import { asking, declining, type EngineContext, type Plan, type Step, theNames } from './plan.js';

interface Clause {
  tokens: string[];
  mentions: Mention[];
  /** Without the names of devices. */
  text: string;
  /** The clause names devices to exclude. */
  isExclusion: boolean;
}

const BREAK = /[,;:.!?](?!\d)|\b(?:and|then)\b|\b(?=(?:but|except)\b)/;
const EXCLUSION = /\b(?:not|never|but|except|keep)\b|^leave\b/;
/** "Everything" excludes locks, covers and heating, which people do not mean by it. */
const EVERYTHING = ['light', 'switch', 'fan', 'media_player'];
const HARMLESS = wordSet('all both whole other on off up down to please now too');
const NO_SUCH_DEVICE = 'I cannot find such a device in this home.';

/** The commands in an utterance, or undefined if the rules recognise none. */
export function readCommands(plain: string, knowledge: EngineContext): Plan | undefined {
  const clauses = plain
    .split(BREAK)
    .map((part) => clauseOf(part, knowledge))
    .filter(({ tokens }) => tokens.length > 0);
  const spared = clauses
    .filter((clause) => clause.isExclusion)
    .flatMap(({ mentions }) => mentions.flatMap(({ entities }) => entities));
  const plan: Plan = { intent: 'device_control', steps: [], subjects: [], confidence: 0.95 };
  const remarks: string[] = [];
  let recent = knowledge.recent;
  let action: Action | undefined;
  for (const clause of clauses.filter(({ isExclusion }) => !isExclusion)) {
    const named = clause.mentions.flatMap(({ kind, entities }) => (kind === 'device' ? entities : []));
    if (named.length === 1 && named[0] && isTrigger(named[0].id)) {
      plan.intent = plan.steps.length === 0 ? 'scene' : plan.intent;
      plan.steps.push({
        call: { name: 'HassTurnOn', arguments: { name: named[0].id } },
        phrase: `start ${named[0].name}`,
      });
      continue;
    }
    // A bare name shares the verb before it: "turn on the lamp and the fan".
    const own = actionIn(clause.text);
    action = own ?? (clause.mentions.length > 0 || DETERMINERS.has(clause.tokens[0] ?? '') ? action : undefined);
    const targets = action && targetsOf(clause, action, clauses, { ...knowledge, recent });
    if (action === undefined || targets === undefined) {
      recent = named.length > 0 ? named : recent;
    } else if (Array.isArray(targets)) {
      recent = targets.filter((entity) => !spared.includes(entity));
      plan.subjects?.push(...recent);
      for (const entity of recent) addStep(entity, action, knowledge, plan.steps, remarks);
    } else if (targets.intent === 'clarification' || plan.steps.length === 0) return targets;
    else remarks.push(targets.remark ?? '');
  }
  if (plan.steps.length > 0 || remarks.length > 0) return { ...plan, remark: remarks.join(' ') || undefined };
  const isProhibition = clauses.some((clause) => clause.isExclusion && clause.mentions.length > 0);
  return isProhibition ? { ...plan, remark: 'Understood. I will leave it as it is.' } : undefined;
}

function clauseOf(part: string, { home }: EngineContext): Clause {
  const tokens = tokensOf(part);
  const mentions = mentionsIn(tokens, home);
  const isName = (at: number): boolean =>
    mentions.some(({ kind, start, end }) => kind !== 'hint' && at > start && at < end);
  const text = tokens.filter((_, at) => !isName(at)).join(' ');
  return {
    tokens,
    mentions,
    text: part.includes('°') ? `${text} °` : text,
    isExclusion: EXCLUSION.test(tokens.join(' ')),
  };
}

function addStep(entity: Entity, action: Action, { home }: EngineContext, steps: Step[], remarks: string[]): void {
  if (entity.state === 'unavailable') return void remarks.push(`I cannot reach the ${entity.name}.`);
  const isPartWay = ![undefined, 0, 100].includes(entity.attributes.current_position as number | undefined);
  if (entity.state === action.goal && !isPartWay)
    return void remarks.push(`The ${entity.name} is already ${entity.state}.`);
  // A door driven by a toggle has no direct commands. It is not in the goal state here, so toggling is right.
  const toggle = action.goal && home.entities.find(({ sets }) => sets?.[entity.id]?.state === 'toggle');
  const call = toggle ? { name: 'HassTurnOn', arguments: { name: toggle.id } } : action.callFor(entity);
  steps.push({ call, phrase: action.phrase.replace('%', `the ${entity.name}`) });
}

/** The devices that a clause means, or the question or refusal that it calls for. */
function targetsOf(
  clause: Clause,
  action: Action,
  clauses: readonly Clause[],
  knowledge: EngineContext,
): Entity[] | Plan {
  const { tokens, mentions } = clause;
  const { home, speakerArea, recent } = knowledge;
  const can = (entity: Entity): boolean => action.domains.includes(domainOf(entity.id));
  const devices = mentions.filter(({ kind }) => kind === 'device');
  const places = mentions.filter(({ kind }) => kind === 'place').flatMap(({ entities }) => entities);
  const has = (...words: string[]): boolean => words.some((word) => tokens.includes(word));
  const qualifier = devices.map(({ start }) => unknownQualifier(tokens, start)).find(Boolean);
  if (qualifier) return asking(`I do not know which "${qualifier}" device that is. Which one do you mean?`);
  const afterPlace =
    devices.length === 0 ? tokens[mentions.find(({ kind }) => kind === 'place')?.end ?? -1] : undefined;
  if (afterPlace !== undefined && !HARMLESS.has(afterPlace)) return declining(NO_SUCH_DEVICE);
  if (has('everything')) {
    // A place's name does not count as a mention when it is only part of a device's name.
    const isSaid = ({ name }: Place): boolean =>
      tokens.join(' ').includes(` the ${tokensOf(name.toLowerCase()).join(' ')}`);
    const said = home.areas.filter(
      (area) => isSaid(area) || home.floors.some((own) => own.id === area.floor && isSaid(own)),
    );
    const inSaid = home.entities.filter(({ area }) => said.some(({ id }) => id === area));
    return ([places, inSaid].find((group) => group.length > 0) ?? home.entities).filter(
      (own) => can(own) && EVERYTHING.includes(domainOf(own.id)) && !mayOpenTheHouse(own),
    );
  }

  let found = narrowest(devices).filter(can);
  // In "the kitchen and bedroom lights", "the kitchen" takes its kind of device from the other clause.
  const sibling = clauses
    .flatMap((own) => own.mentions)
    .find(({ kind, entities }) => kind === 'device' && entities.some(can));
  if (devices.length === 0 && places.length > 0) {
    found = places.filter(
      (own) => can(own) && (sibling?.entities.some(({ id }) => domainOf(id) === domainOf(own.id)) ?? true),
    );
  } else if (devices.length === 0 && has('it', 'them', 'that')) found = recent.filter(can);
  if (found.length === 0 && devices.length === 0 && action.needsNoObject) found = home.entities.filter(can);
  if (places.length > 0 && found.some((own) => places.includes(own)))
    found = found.filter((own) => places.includes(own));
  if (found.length === 0) {
    const isVague =
      devices.length > 0
        ? devices.some(({ entities }) => entities.length > 0)
        : !tokens.some((word) => DETERMINERS.has(word) && word !== 'that');
    return isVague ? asking('What exactly should I do, and to which device?') : declining(NO_SUCH_DEVICE);
  }

  const isAll = has('all', 'every', 'both', 'them');
  const isPlural =
    isAll || [...devices, ...(devices.length === 0 && sibling ? [sibling] : [])].some((own) => own.isPlural);
  const here = found.filter(({ area }) => area === speakerArea && area !== undefined);
  if (!isAll && here.length > 0 && (places.length === 0 || has('here'))) found = here;
  const playing = found.filter(({ state }) => state === 'playing');
  if (!isPlural && playing.length === 1 && action.needsNoObject) return playing;
  const isSweeping =
    isPlural &&
    !isAll &&
    new Set(found.map(({ area }) => area)).size > 2 &&
    action.domains.length === 1 &&
    action.goal === undefined;
  return found.length === 1 || (isPlural && !isSweeping)
    ? found
    : asking(`Which do you mean: ${theNames(found, 'or')}?`);
}

/** In "the volume of the TV", the TV is meant, and not every player. */
function narrowest(devices: readonly Mention[]): Entity[] {
  const groups = devices.map(({ entities }) => entities).sort((left, right) => left.length - right.length);
  return groups[0] ?? [];
}

/** "The attic light" is not "the light" in a home without an attic. */
function unknownQualifier(tokens: readonly string[], start: number): string | undefined {
  const [before = '', word = ''] = start < 2 ? [] : tokens.slice(start - 2, start);
  return DETERMINERS.has(before) && !DETERMINERS.has(word) && !HARMLESS.has(word) ? word : undefined;
}
