import { domainOf, type Entity } from '../home/model.js';
import { visibleAttributes } from '../home/states.js';
import { holds } from '../language/conditions.js';
import { readQuestion } from '../language/question.js';
import { type EngineContext, listed, type Plan } from './plan.js';

const QUESTION = /^(?:is|are|was|did|have|has|what|which|how|where|check|tell me)\b/;

export function answerQuestion(plain: string, { home, speakerArea }: EngineContext): Plan | undefined {
  if (!QUESTION.test(plain)) return undefined;
  const { subjects, form, condition } = readQuestion(plain, home, { speakerArea });
  if (subjects.length === 0) return undefined;
  const holders = subjects.filter((entity) => condition && holds(condition, entity, entity));
  const sentences = (form === 'which' || form === 'count' ? holders : subjects).map(
    (entity) => `${entity.name} ${stateOf(entity)}.`,
  );
  const count = form === 'count' && condition ? [`${holders.length}.`] : [];
  return {
    intent: 'status_query',
    steps: [],
    remark: [...count, ...sentences].join(' ') || 'None.',
    subjects,
    confidence: 0.95,
  };
}

function stateOf(entity: Entity): string {
  const attributes = visibleAttributes(entity.id, entity);
  if (entity.state === 'unavailable') return 'is unavailable';
  if (domainOf(entity.id) === 'todo')
    return `has ${listed([attributes.items ?? []].flat().map(String)) || 'nothing'} on it`;
  if (attributes.current_temperature !== undefined) {
    return `reads ${attributes.current_temperature} degrees, with a target of ${attributes.temperature}`;
  }
  const word = (['open', 'closed', 'detected', 'clear'] as const).find((own) => holds(own, entity, entity));
  const state = domainOf(entity.id) === 'binary_sensor' && word ? word : entity.state.replaceAll('_', ' ');
  const level = typeof attributes.brightness === 'number' ? attributes.brightness / 255 : attributes.volume_level;
  return (
    `is ${state}${attributes.unit_of_measurement ?? ''}` +
    `${typeof level === 'number' ? ` at ${Math.round(level * 100)}%` : ''}`
  );
}
