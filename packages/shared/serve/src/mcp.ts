import {
  type CallOutcome,
  isObject,
  parseExactJson,
  readToolCall,
  standardSchema,
  type Tool,
  type WorldAccess,
} from '@rehearse/core';
import { createMcpHandler, McpServer, type Tool as McpTool } from './sdk/server.js';

function describeTool({ function: { name, description, parameters } }: Tool): McpTool {
  return { name, description, inputSchema: { properties: {}, ...standardSchema(parameters ?? {}), type: 'object' } };
}

/** Parses the calls separately, because the SDK rounds large integers and hides malformed calls. */
function callsIn(body: string): Map<unknown, { name: string; given: unknown }> {
  let messages: unknown[] = [];
  try {
    messages = [parseExactJson(body)].flat();
  } catch {
    // The SDK answers with the parse error.
  }
  const calls = messages.filter(isObject).filter(({ method }) => method === 'tools/call');
  return new Map(
    calls.map(({ id, params }) => {
      const { name = '', arguments: given } = isObject(params) ? params : {};
      return [id, { name: String(name), given }];
    }),
  );
}

/** Answers one request of MCP's streamable HTTP. No session is kept, so a client may outlive many cases. */
export async function serveMcp(
  request: Request,
  body: string,
  tools: readonly Tool[],
  access: WorldAccess,
): Promise<Response> {
  const pending = callsIn(body);
  const run = ({ name, given }: { name: string; given: unknown }, malformed?: string): Promise<CallOutcome> => {
    const call = readToolCall(name, typeof given === 'string' ? JSON.stringify(given) : given);
    return access.run({ ...call, ...(malformed && { arguments: {}, malformed }), served: 'mcp' });
  };
  const handler = createMcpHandler(() => {
    const mcp = new McpServer({ name: 'rehearse', version: '1.0.0' });
    // Not registerTool, which would reject the invalid calls that a case needs to see.
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler('tools/list', () => ({ tools: tools.map(describeTool) }));
    mcp.server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const call = pending.get(mcpReq.id) ?? { name: params.name, given: params.arguments };
      pending.delete(mcpReq.id);
      const { result, error } = await run(call);
      const text = typeof result === 'string' ? result : JSON.stringify(result ?? null);
      return { content: [{ type: 'text', text }], isError: error !== undefined };
    });
    return mcp;
  });
  const response = await handler.fetch(request);
  // A subscription's stream never ends. Nothing is ever sent on it, so it is closed at once.
  if (body.includes('"subscriptions/listen"') && pending.size === 0) await handler.close();
  const whole = new Response(response.body && (await response.arrayBuffer()), response);
  await handler.close();
  for (const call of pending.values()) await run(call, 'the call is not valid in MCP');
  return whole;
}
