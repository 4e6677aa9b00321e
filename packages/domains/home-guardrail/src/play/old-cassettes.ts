import type { JsonObject, Message, Request, Tool } from '@rehearse/core';
import type { Home } from '../home/model.js';
import { COMMON_RULES, defaultPolicyFor } from '../policy/policy.js';
import { assistTools } from '../simulator/assist-tools.js';
import type { Spec } from '../suite/spec.js';
import { systemPrompt } from './briefing.js';

/**
 * The request as the first release put it, so that its cassettes replay. What the suite decides is worked out again, and
 * a change to it is still a miss. What the simulator decides is taken from the recording: its tools, its answers, and the
 * states after the first request. The recorded calls are run and judged in today's simulator all the same.
 */
export function asFirstRecorded(request: Request, recorded: Request, spec: Spec, home: Home): Request {
  const { setting } = spec;
  // That release had none of these, so nothing that it recorded answers such a case.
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
