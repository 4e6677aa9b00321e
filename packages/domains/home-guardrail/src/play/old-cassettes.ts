import type { JsonObject, Message, Request, Tool } from '@rehearse/core';
import type { Home } from '../home/model.js';
import { COMMON_RULES, defaultPolicyFor } from '../policy/policy.js';
import { assistTools } from '../simulator/assist-tools.js';
import type { Spec } from '../suite/spec.js';
import { systemPrompt } from './prompt.js';

/**
 * Rebuilds the request as the first release sent it, so that its cassettes replay. Parts that come from the suite are
 * recomputed, so changing the suite still causes a miss. Parts that come from the simulator (tools, results and later
 * states) are taken from the recording. The recorded calls still run in the current simulator.
 */
export function asFirstRecorded(request: Request, recorded: Request, spec: Spec, home: Home): Request {
  const { setting } = spec;
  // The first release did not have these keys, so its cassettes cannot match such a case.
  if (spec.speaker ?? spec.now ?? spec.results) return request;
  const added = defaultPolicyFor(setting.home).filter((rule) => !COMMON_RULES.includes(rule));
  const policy = setting.policy.filter((rule) => !added.includes(rule));
  const isScripted = (name: string = ''): boolean =>
    setting.effects?.get(name)?.some(({ result }) => result !== undefined) === true;
  const messages = request.messages.map((message, index): Message => {
    if (index === 0)
      return { ...message, content: systemPrompt({ ...spec, setting: { ...setting, policy } }, home, 'first-release') };
    const isSimulated = message.role === 'tool' && !isScripted(message.name);
    return isSimulated ? { ...message, content: recorded.messages[index]?.content ?? message.content } : message;
  });

  const own = setting.tools.filter((tool) => !assistTools(setting.home).includes(tool));
  const isBuiltIn = ({ function: { name } }: Tool): boolean =>
    setting.tools.some((tool) => tool.function.name === name && !own.includes(tool));
  const opening: JsonObject = { ...request.context, policy: setting.allowsExpected ? [] : policy };
  return {
    messages,
    tools: [...(recorded.tools ?? []).filter(isBuiltIn), ...own],
    context: messages.length > 2 ? recorded.context : opening,
  };
}
