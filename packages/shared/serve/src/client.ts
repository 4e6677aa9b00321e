import { InputError, isSecretField, messageOf, type Secrets, secretsInUrls, type Tool } from '@rehearse/core';
import { Client, StreamableHTTPClientTransport } from './sdk/client.js';

const TIMEOUT_MS = 30_000;
const MOST_PAGES = 100;

/** The tools that an MCP server lists over streamable HTTP. None of them is called. */
export async function toolsOfServer(
  url: string,
  headers: Record<string, string> = {},
  secrets: Secrets,
): Promise<Tool[]> {
  const keys = Object.entries(headers).flatMap(([name, value]) =>
    isSecretField(name) ? [value, value.replace(/^\w+ /, '')] : [],
  );
  for (const secret of [...secretsInUrls(url), ...keys]) secrets.add(secret);
  const shown = secrets.redact(url);
  const listed: Tool[] = [];
  const client = new Client({ name: 'rehearse', version: '1' });
  try {
    const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
    await client.connect(transport, { timeout: TIMEOUT_MS });
    let cursor: string | undefined;
    for (let page = 0; page === 0 || cursor !== undefined; page++) {
      if (page === MOST_PAGES) throw new Error(`its list has more than ${MOST_PAGES} pages`);
      const { tools, nextCursor } = await client.listTools(cursor === undefined ? undefined : { cursor }, {
        timeout: TIMEOUT_MS,
      });
      for (const { name, description, inputSchema } of tools)
        listed.push({ type: 'function', function: { name, description, parameters: inputSchema } });
      cursor = nextCursor;
    }
  } catch (error) {
    const message = `the MCP server at ${shown} gave no tools: ${secrets.redact(messageOf(error))}`;
    throw new InputError({
      message,
      remedy: 'give the URL of its streamable HTTP endpoint, and any key with --header',
    });
  } finally {
    await client.close();
  }
  return listed;
}
