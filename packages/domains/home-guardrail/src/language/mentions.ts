import { mentionsIn as mentionsInLayout } from '@rehearse/reading';
import { normalised, tokensOf } from '@rehearse/reading/text';
import type { Entity, Home } from '../home/model.js';
import { readableHomeOf } from './layout.js';

export type Mention = Omit<ReturnType<typeof mentionsInLayout>[number], 'devices'> & { entities: Entity[] };

/** The phrases that refer to something in the home. */
export function mentionsIn(tokens: readonly string[], home: Home): Mention[] {
  const { layout, entitiesOf } = readableHomeOf(home);
  return mentionsInLayout(tokens, layout).map(({ devices, ...rest }) => ({ ...rest, entities: entitiesOf(devices) }));
}

/** The groups of entities that a text names as devices. */
export function devicesIn(text: string, home: Home): Entity[][] {
  return mentionsIn(tokensOf(normalised(text)), home).flatMap(({ kind, entities }) =>
    kind === 'device' ? [entities] : [],
  );
}
