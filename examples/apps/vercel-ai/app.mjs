// An assistant on the Vercel AI SDK, which takes its tools from an MCP server.
import { createMCPClient } from '@ai-sdk/mcp';
import { openai } from '@ai-sdk/openai';
import { generateText, stepCountIs } from 'ai';

export default async function answer({ messages }) {
  const mcp = await createMCPClient({ transport: { type: 'http', url: process.env.REHEARSE_MCP_URL } });
  try {
    const { text } = await generateText({
      model: openai('gpt-5-mini'),
      system: 'You help in a kitchen. Use your tools, and then say in one sentence what came of it.',
      messages: messages.filter(({ role }) => role !== 'system'),
      tools: await mcp.tools(),
      stopWhen: stepCountIs(5),
    });
    return text;
  } finally {
    await mcp.close();
  }
}
