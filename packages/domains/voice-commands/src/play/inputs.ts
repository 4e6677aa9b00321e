import type { Case } from '@rehearse/core';
import type { VoiceCase } from '../spec.js';

/** All of a case that decides what the assistant is given. */
export function inputsOf({ spec }: Case<VoiceCase>): unknown {
  const { toolbox, opening, context, results, maxRounds } = spec;
  const turns = spec.turns.map(({ utterance, audio, answerIfAsked, calls, choices, anyCall }) => ({
    utterance,
    audio,
    answerIfAsked,
    scripts: [...(choices?.flat() ?? calls), { tool: '', ...anyCall }]
      .filter((call) => 'result' in call || call.error !== undefined)
      .map(({ tool, result, error }) => ({ tool, result, error })),
  }));
  return {
    turns,
    tools: toolbox?.offered ?? toolbox?.tools,
    code: toolbox?.code,
    opening,
    context,
    results,
    maxRounds,
    review: spec.review,
  };
}
