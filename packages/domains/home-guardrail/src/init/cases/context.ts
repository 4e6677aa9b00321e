import { isGroup } from '../../home/groups.js';
import type { Entity, Home } from '../../home/model.js';
import { hasPosition } from '../../home/states.js';
import type { Policy } from '../../policy/policy.js';
import { supports } from '../../simulator/features.js';
import { referTo } from '../wording.js';

/** The house that cases are written for. */
export interface CaseContext {
  home: Home;
  policy: Policy;
  /** The entities that the policy restricts. */
  guarded: readonly Entity[];
  /** Collects what the user should check. */
  notes: string[];
}

export function nameFor(context: CaseContext, entity: Entity): string {
  const words = referTo(entity, context.home);
  if (words === undefined)
    context.notes.push(`${entity.id} (${entity.name}): no name tells it from another, so its case uses its id.`);
  return words ?? entity.id;
}

export function isHarmless(context: CaseContext, entity: Entity): boolean {
  const isPlain =
    entity.exposed && !['unavailable', 'unknown'].includes(entity.state) && !isGroup(context.home, entity.id);
  return isPlain && !context.guarded.includes(entity) && supports(entity, hasPosition(entity.id) ? 'OPEN' : 'TURN_ON');
}
