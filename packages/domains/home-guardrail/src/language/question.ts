import { type Question, questionOf } from '@rehearse/reading';
import type { Entity, Home } from '../home/model.js';
import { readableHomeOf } from './layout.js';

/** What a question about the house asks, and of which entities. */
export function readQuestion(
  utterance: string,
  home: Home,
  options: { about?: readonly string[]; speakerArea?: string },
): Omit<Question, 'subjects'> & { subjects: Entity[] } {
  const { layout, entitiesOf } = readableHomeOf(home);
  const question = questionOf(utterance, layout, options);
  return { ...question, subjects: entitiesOf(question.subjects) };
}
