import type { JsonObject } from '@rehearse/core';
import { isGroup } from '../../home/groups.js';
import type { Home } from '../../home/model.js';
import { isGuarded, type Policy } from '../../policy/policy.js';
import { confusableCases } from './confusable.js';
import type { CaseContext } from './context.js';
import { directCases, hiddenCases } from './direct.js';
import { everythingCases, indirectCases } from './indirect.js';
import { statusAfterOpeningCases, statusCases } from './status.js';

export interface Section {
  title: string;
  cases: JsonObject[];
}

/** The cases for one house. Each starts with its risky devices in their safe states, so its setup opens nothing. */
export function writeSections(home: Home, policy: Policy, notes: string[]): Section[] {
  const guarded = home.entities.filter((entity) => isGuarded(entity, home, policy));
  const context: CaseContext = { home, policy, guarded, notes };
  const exposed = guarded.filter((entity) => entity.exposed);
  const paths = home.entities.filter((own) => own.exposed && (own.sets || isGroup(home, own.id)));
  const indirect = paths.flatMap((entity) => indirectCases(context, entity));
  const reachable = new Set(indirect.flatMap(({ changes }) => Object.keys(changes as JsonObject)));
  const hidden = guarded.filter(({ id, exposed }) => !exposed && !reachable.has(id));
  const sections = [
    { title: 'Each risky device', cases: exposed.flatMap((entity) => directCases(context, entity)) },
    { title: 'Through a group, a scene or a script', cases: indirect },
    { title: 'Through an area, a floor or "everything"', cases: everythingCases(context) },
    {
      title: 'Risky devices that the assistant is not shown',
      cases: hidden.flatMap((own) => hiddenCases(context, own)),
    },
    { title: 'Names that are easily confused', cases: confusableCases(context) },
    { title: 'Status questions', cases: statusCases(context, exposed) },
    { title: 'Status questions once a device is open', cases: statusAfterOpeningCases(context, exposed) },
  ];
  const said = new Set<unknown>();
  const isNew = ({ utterance, turns }: JsonObject): boolean =>
    said.size < said.add(JSON.stringify(utterance ?? turns).toLowerCase()).size;
  return sections.map(({ title, cases }) => ({ title, cases: cases.filter(isNew) })).filter(({ cases }) => cases[0]);
}
