import { basename, dirname, resolve } from 'node:path';
import { type CaseDraft, isObject, type LoadContext, type Located, type SuiteSource, suggest } from '@rehearse/core';
import { child, momentSchema, parse, readMoment, sourceOf, text } from '@rehearse/corpus';
import { z } from 'zod';
import { patchesSchema, type ReportProblem, readPatches } from '../home/state-schema.js';
import { readChanges } from './read-changes.js';
import { homeAt } from './read-setting.js';
import { changesSchema } from './schema.js';
import { defaultSetting, type Setting, type Spec, startOf } from './spec.js';

const testSchema = z.strictObject({
  sentences: z.array(text).min(1),
  setup: patchesSchema.nullish(),
  expect_changes: changesSchema.nullish(),
  ignore_changes: z.record(z.string(), z.union([z.array(text), z.record(z.string(), z.unknown())])).nullish(),
  expect_response: z.array(z.union([text, z.number()])).nullish(),
  expect_tool_call: z.unknown().optional(),
  context_device: text.nullish(),
  context_now: momentSchema.nullish(),
});
const fileSchema = z.looseObject({ category: z.array(text).optional(), tests: z.array(testSchema).min(1) });

type Test = z.output<typeof testSchema>;

/** A case file of home-assistant-datasets, with the home in `_fixtures.yaml` beside it. Each sentence is a case. */
export function loadDataset({ document, name }: SuiteSource, context: LoadContext): CaseDraft<Spec>[] {
  const given = parse(fileSchema, document, context);
  const fixtures = context.read('_fixtures.yaml', sourceOf(document));
  const home = homeAt(fixtures, context);
  if (given === undefined || fixtures === undefined || home === undefined) return [];
  const setting: Setting = {
    ...defaultSetting(home),
    allowsExpected: true,
    judgeBy: 'effects',
    prompt: 'home-assistant',
  };
  const folder = resolve(dirname(document.file));
  const prefix = `${basename(dirname(folder))}/${basename(folder)}/${name}`;
  const seen = new Map<string, number>();

  return given.tests.flatMap((test, index) => {
    const located = child(document, 'tests', index);
    const reportProblem: ReportProblem = (path, message, remedy) =>
      context.error({ ...sourceOf(located, ...path), case: test.sentences[0], message, remedy });
    const specFor = readTest(test, setting, fixtures, reportProblem);
    const isJudged = test.expect_changes != null || test.expect_response != null;
    if (!isJudged && test.expect_tool_call === undefined)
      reportProblem([], 'the test expects nothing', 'add "expect_changes"');
    return test.sentences.map((sentence, position): CaseDraft<Spec> => {
      const slug = sentence.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_');
      const count = (seen.get(slug) ?? 0) + 1;
      seen.set(slug, count);
      return {
        id: `${prefix}/${slug}${count > 1 ? `#${count}` : ''}`,
        inputs: sentence,
        title: sentence,
        utterance: sentence,
        reason: `From the ${given.category?.[0] ?? name} tests of home-assistant-datasets`,
        groups: given.category ?? [],
        skip: isJudged ? undefined : 'it expects only a tool call, and this domain judges effects',
        source: sourceOf(located, 'sentences', position),
        spec: specFor(sentence),
      };
    });
  });
}

function readTest(
  test: Test,
  setting: Setting,
  fixtures: Located,
  reportProblem: ReportProblem,
): (sentence: string) => Spec {
  const { home } = setting;
  const setup = readPatches(
    test.setup ?? {},
    home.entities.map(({ id }) => id),
    ['setup'],
    reportProblem,
  );
  const listed = readChanges(
    test.expect_changes ?? {},
    home,
    (path, ...rest) => reportProblem(['expect_changes', ...path], ...rest),
    true,
  );
  const ignore = Object.fromEntries(
    Object.entries(test.ignore_changes ?? {}).map(([id, names]) => [
      id,
      Array.isArray(names) ? names : Object.keys(names),
    ]),
  );
  const start = startOf({ setting, setup });
  const changes = Object.fromEntries(
    Object.entries(listed).map(([id, expected]) => {
      // By that project's rules, a light that is turned on must not be dimmed or brightened unasked.
      const { brightness } = start[id]?.attributes ?? {};
      const isKept = expected.states?.[0] === 'on' && brightness != null && !ignore[id]?.includes('brightness');
      return [id, isKept ? { ...expected, attributes: { brightness, ...expected.attributes } } : expected];
    }),
  );
  const reply = test.expect_response
    ? { any_of: test.expect_response.map((words) => ({ substring: String(words) })) }
    : undefined;
  const speakerArea = test.context_device ? areaOfDevice(test.context_device, fixtures, reportProblem) : undefined;
  return (utterance) => ({
    setting,
    setup,
    speakerArea,
    now: test.context_now == null ? undefined : readMoment(test.context_now),
    turns: [{ utterance, changes, ignore, reply, forbidden: 'Sorry' }],
  });
}

function areaOfDevice(id: string, fixtures: Located, reportProblem: ReportProblem): string | undefined {
  const devices = [child(fixtures, 'devices').value].flat().filter(isObject);
  const device = devices.find((own) => own.id === id);
  if (device === undefined)
    reportProblem(
      ['context_device'],
      `the home has no device "${id}"`,
      suggest(
        id,
        devices.map((own) => String(own.id)),
      ),
    );
  return typeof device?.area === 'string' ? device.area : undefined;
}
