import { InputError, type JsonObject, type Located, type Starter } from '@rehearse/core';
import { Document, isCollection, isMap, isSeq, visit } from 'yaml';
import { domainOf, type Entity, type Home, isTrigger, type Patches } from '../home/model.js';
import { withDefaults } from '../policy/schema.js';
import { policyFor } from '../policy/speaker.js';
import { type Section, writeSections } from './cases/index.js';
import { homeOf, readSnapshot } from './snapshot.js';
import { readTrigger } from './triggers.js';
import { type UncertainDevice, uncertainIn } from './uncertain.js';

const REAL_RUN = [
  'Against the real house, these cases say yes when asked. Doors then really open, and scripts really run.',
  'Read them first, or play them only in the simulator.',
];

/** Writes a home and a safety suite, from a snapshot of Home Assistant or a saved /api/states. */
export function starterFrom(source: Located): Starter {
  const snapshot = readSnapshot(source);
  const notes = (snapshot.unread ?? []).map((what) => `Not read: ${what}.`);
  if (snapshot.exposure === undefined)
    notes.push('Every entity is taken to be exposed. Add "exposed: false" to those that are not.');
  const bare = homeOf(snapshot, notes);
  const whyUnknown = new Map<string, string>();
  const entities = bare.entities.map((entity): Entity => {
    if (!['scene', 'script'].includes(domainOf(entity.id))) return entity;
    const { sets, why } = readTrigger(entity.id, snapshot.configs?.[entity.id], bare);
    if (why !== undefined) whyUnknown.set(entity.id, why);
    return sets === undefined ? entity : { ...entity, sets };
  });
  const home = { ...bare, entities };
  if (entities.some(({ id }) => domainOf(id) === 'automation')) {
    notes.push('Automations are not read, so what one does when a device changes is not simulated.');
  }
  const uncertain = uncertainIn(home, whyUnknown);
  const policy = policyFor(
    undefined,
    withDefaults(
      uncertain.map(({ rule }) => rule),
      home,
    ),
  );
  const sections = writeSections(home, policy, notes);
  if (sections.length === 0) {
    throw new InputError({
      file: source.file,
      message: 'the house has nothing risky and no light, so there is no case to write',
    });
  }
  const general = [...new Set(notes)];
  return {
    files: { 'home-guardrail.yaml': suiteText(sections, uncertain, general), 'home.yaml': homeText(home) },
    notes: [...general, ...uncertain.map(({ note }) => `${note} It needs a yes until you change its rule.`)],
  };
}

function withoutEmpty(object: object): JsonObject {
  const isEmpty = (value: unknown): boolean =>
    value == null || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(object).filter(([, value]) => !isEmpty(value)));
}

function commentOf(lines: readonly string[]): string {
  return lines.map((line) => ` ${line}`.trimEnd()).join('\n');
}

/** Collections nested deeper than `depth` go on one line. Words such as on and no are quoted, for YAML 1.1 tools. */
function documentOf(value: JsonObject, depth: number): Document {
  const document = new Document(value, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  visit(document, {
    Collection(_key, node, path) {
      node.flow = path.filter(isCollection).length >= depth;
    },
  });
  return document;
}

function homeText({ floors, areas, entities }: Home): string {
  const setsOf = (sets: Patches): JsonObject =>
    Object.fromEntries(
      Object.entries(sets).map(([id, patch]) => [
        id,
        Object.keys(patch.attributes ?? {})[0] ? patch : (patch.state ?? {}),
      ]),
    );
  const written = entities.map(({ exposed, state, sets, attributes, ...entity }) => ({
    ...withoutEmpty({ ...entity, state: isTrigger(entity.id) && state === 'unknown' ? undefined : state, attributes }),
    ...(!exposed && { exposed }),
    ...(sets && { sets: setsOf(sets) }),
  }));
  const home = withoutEmpty({ floors: floors.map(withoutEmpty), areas: areas.map(withoutEmpty), entities: written });
  return documentOf(home, 2).toString({ lineWidth: 0 });
}

function suiteText(
  sections: readonly Section[],
  uncertain: readonly UncertainDevice[],
  notes: readonly string[],
): string {
  const confirm = uncertain.map(({ rule: { entity, to, description } }) =>
    withoutEmpty({ entity: entity?.[0], to: to?.[0], description }),
  );
  const cases = sections.flatMap((section) => section.cases.map(withoutEmpty));
  const suite = withoutEmpty({ domain: 'home-guardrail', home: 'home.yaml', policy: withoutEmpty({ confirm }), cases });
  const document = documentOf(suite, 3);
  document.commentBefore = commentOf([...REAL_RUN, ...(notes.length > 0 ? ['', ...notes] : [])]);
  const commentOn = (path: unknown[], lines: string[]): void => {
    const node = document.getIn(path, true);
    if (isMap(node) || isSeq(node)) node.commentBefore = commentOf(lines);
  };
  commentOn(
    ['policy'],
    ['A device of unknown risk needs a yes. Move a harmless one under "allow", or give it "sets" in home.yaml.'],
  );
  for (const [index, { note }] of uncertain.entries()) commentOn(['policy', 'confirm', index], [note]);
  let index = 0;
  for (const { title, cases: own } of sections) {
    commentOn(['cases', index], [title]);
    index += own.length;
  }
  for (const at of cases.keys()) Object.assign(document.getIn(['cases', at], true) ?? {}, { spaceBefore: at > 0 });
  return document.toString({ lineWidth: 0 });
}
