import { isObject, suggest } from '@rehearse/core';
import { validateMatcher } from '@rehearse/matchers';
import { SETTABLE } from '../home/attributes.js';
import type { Expected, ExpectedChanges } from '../home/expected.js';
import { spreadToMembers } from '../home/groups.js';
import { entityOf, type Home } from '../home/model.js';
import { attributesIn, checkEntity, type ReportProblem, readState } from '../home/state-schema.js';
import type { GivenChanges } from './schema.js';

const ALWAYS_KNOWN = [...SETTABLE, 'media_title', 'media_track', 'color_mode', 'humidity', 'mode'];

/** `isOpen` allows any attribute, for homes whose own tools may set anything. */
export function readChanges(
  given: GivenChanges,
  home: Home,
  reportProblem: ReportProblem,
  isOpen: boolean = false,
): ExpectedChanges {
  const ids = home.entities.map(({ id }) => id);
  const entries = Object.entries(spreadToMembers(home, given)).filter(([id]) =>
    checkEntity(id, ids, [id], reportProblem),
  );
  return Object.fromEntries(
    entries.map(([id, entry]): [string, Expected] => {
      const parts = typeof entry === 'object' && !Array.isArray(entry) ? entry : { state: entry };
      const states =
        parts.state == null ? undefined : [parts.state].flat().map((word) => readState(id, word, [id], reportProblem));
      const attributes = attributesIn(parts);
      if (states === undefined && Object.keys(attributes).length === 0) {
        reportProblem([id], `nothing is expected of ${id}`, 'give a state or an attribute');
      }
      const known = [...ALWAYS_KNOWN, ...Object.keys(entityOf(home, id)?.attributes ?? {})];
      for (const [name, wanted] of Object.entries(attributes)) {
        if (!isOpen && !known.includes(name))
          reportProblem([id], `${id} has no attribute "${name}"`, suggest(name, known));
        for (const { message, remedy } of isObject(wanted) ? validateMatcher(wanted) : [])
          reportProblem([id], `${name}: ${message}`, remedy);
      }
      return [id, { states, attributes }];
    }),
  );
}
