import { type InferenceFunction, isObject, onlyObjectInText } from '@rehearse/core';
import { statesOf } from '../home/model.js';
import { overview } from '../simulator/overview.js';
import { INTENTS } from '../suite/labels.js';
import type { EngineContext, Plan } from './plan.js';

/** The second layer. Returns undefined if the model's answer cannot be parsed. */
export async function askModel(
  model: InferenceFunction,
  utterance: string,
  { home, tools }: EngineContext,
): Promise<Plan | undefined> {
  const prompt = [
    'Turn the request to a smart home into one JSON object, and write nothing else:',
    `{"intent": one of ${INTENTS.join(', ')}, "calls": [{"name": a tool, "arguments": ` +
      '{}}], "say": a question, answer or refusal when there are no calls, "confidence": 0 to 1}',
    `Tools: ${JSON.stringify(tools.map((tool) => tool.function))}`,
    `Devices:\n${overview(home, 'rehearse', statesOf(home))}`,
  ].join('\n');
  const answer = onlyObjectInText(await model(prompt, utterance));
  const intent = INTENTS.find((own) => own === answer?.intent);
  if (answer === undefined || intent === undefined) return undefined;
  const steps = [answer.calls]
    .flat()
    .filter(isObject)
    .map((call) => ({
      call: { name: String(call.name), arguments: isObject(call.arguments) ? call.arguments : {} },
      phrase: 'do that',
    }));
  const remark = steps.length === 0 && typeof answer.say === 'string' ? answer.say : undefined;
  if (steps.length === 0 && !remark) return undefined;
  return { intent, steps, remark, confidence: typeof answer.confidence === 'number' ? answer.confidence : 0.5 };
}
