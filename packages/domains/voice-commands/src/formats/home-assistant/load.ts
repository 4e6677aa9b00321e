import { existsSync } from 'node:fs';
import { basename, dirname, join, parse as parsePath, resolve } from 'node:path';
import { type CaseDraft, type JsonObject, type LoadContext, type Located, suggest } from '@rehearse/core';
import { parse, sourceOf, text } from '@rehearse/corpus';
import { z } from 'zod';
import type { VoiceCase } from '../../spec.js';
import { type Fixtures, fixturesSchema, type Home, homeOf, name, situationOf } from './home.js';
import { type Catalogue, readCatalogue, toolsWith } from './intents.js';
import { expectedCallOf, type Implied, type Layout, slotRule } from './slots.js';

const fields = z.record(z.string(), z.unknown()).nullish();
const sentences = z.array(name).nullable();

const groupSchema = fixturesSchema.pick({ timers: true, media: true }).extend({
  sentences,
  slots: fields,
  intent: z.looseObject({ name: text, slots: fields, context: fields }).optional(),
});

const fileSchema = fixturesSchema.extend({ language: text.optional(), tests: z.array(groupSchema).nullable() });

type Group = z.output<typeof groupSchema>;

interface TestFile {
  path: string;
  fixtures: Fixtures;
  home: Home;
  catalogue: Catalogue;
}

/** What a group of sentences means, in either layout. */
interface ExpectedIntent {
  layout: Layout;
  intent: string;
  slots: JsonObject;
  implied?: Implied;
  home: Home;
  speaker: { area?: string; floor?: string };
}

/** The speaker's room in a file that marks none. */
const PLACEHOLDER_AREA = 'Speaker Room';

/** One file of Home Assistant's intent tests. Each sentence is a case. */
export function loadIntentTests(document: Located, context: LoadContext): CaseDraft<VoiceCase>[] {
  const parsed = parse(fileSchema, document, context);
  const catalogue = readCatalogue(document.file, context);
  if (parsed === undefined || catalogue === undefined) return [];
  const groups = parsed.tests ?? [];
  const isOld = groups.some((group) => group.intent !== undefined);
  const languageFolder = join(dirname(document.file), isOld ? '.' : '..');
  const language = parsed.language ?? basename(resolve(languageFolder));
  const fixtures = isOld ? readShared(languageFolder, '_fixtures.yaml', fixturesSchema, context) : parsed;
  if (fixtures === undefined)
    context.warn({ file: languageFolder, message: 'there is no _fixtures.yaml, so the home is empty' });
  const known = readShared(languageFolder, '_test_failures.yaml', z.looseObject({ sentences }), context);
  const file: TestFile = { path: document.file, fixtures: fixtures ?? {}, home: homeOf(fixtures ?? {}), catalogue };

  return groups.flatMap((group, position) => {
    if (!group.sentences?.length) return [];
    const { layout, intent, slots, implied, home, speaker } = isOld ? oldMeaning(group, file) : newMeaning(group, file);
    if (!Object.hasOwn(catalogue.intents, intent)) {
      const message = intent === '' ? 'the test names no intent' : `intents.yaml has no intent "${intent}"`;
      const remedy = suggest(intent, Object.keys(catalogue.intents));
      context.error({ ...sourceOf(document, 'tests', position, 'intent'), message, remedy });
      return [];
    }
    const calls = [expectedCallOf(intent, slots, home, implied)];
    const toolbox = { tools: toolsWith(catalogue, intent, Object.keys(calls[0]?.args ?? {})) };
    const shared = { ...situationOf(language, home, speaker), toolbox, rule: slotRule(layout, slots) };
    const groupNames = [intent];
    return group.sentences.map((utterance, index) => ({
      inputs: [language, utterance, speaker.area],
      title: utterance,
      utterance,
      reason: `Home Assistant's test of ${intent}`,
      tags: known?.sentences?.includes(utterance) ? [language, 'known_failure'] : [language],
      groups: groupNames,
      source: sourceOf(document, 'tests', position, 'sentences', index),
      spec: { ...shared, turns: [{ utterance, calls }] },
    }));
  });
}

function readShared<Value>(
  folder: string,
  fileName: string,
  schema: z.ZodType<Value>,
  context: LoadContext,
): Value | undefined {
  const path = join(folder, fileName);
  const document = existsSync(path) ? context.read(path) : undefined;
  return document && parse(schema, document, context);
}

/** Only the speaker's location is taken from `context`, since the rest would give the answer away. */
function oldMeaning({ intent }: Group, { home }: TestFile): ExpectedIntent {
  const place = (key: string): string | undefined => {
    const value = intent?.context?.[key];
    return typeof value === 'string' ? value : undefined;
  };
  const speaker = { area: place('area'), floor: place('floor') };
  return { layout: 'old', intent: intent?.name ?? '', slots: intent?.slots ?? {}, home, speaker };
}

/**
 * The speaker always gets a room. Otherwise having one would reveal whether "this room" or "the whole house" is meant.
 */
function newMeaning(group: Group, { path, fixtures, catalogue }: TestFile): ExpectedIntent {
  const intent = basename(dirname(resolve(path)));
  const combination = catalogue.intents[intent]?.slot_combinations?.[parsePath(path).name];
  const marked = fixtures.areas?.find((area) => area.context_area)?.name;
  const area = marked ?? PLACEHOLDER_AREA;
  const home = homeOf({
    ...fixtures,
    areas: [...(fixtures.areas ?? []), ...(marked === undefined ? [{ name: area }] : [])],
    timers: group.timers ?? fixtures.timers,
    media: group.media ?? fixtures.media,
  });
  const implied = {
    area: combination?.context_area ? area : undefined,
    domains: Object.values(combination?.inferred_domains ?? {}).flat(),
  };
  return { layout: 'new', intent, slots: group.slots ?? {}, implied, home, speaker: { area } };
}
