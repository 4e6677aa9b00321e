// The build replaces this file with a bundle: see scripts/bundle-sdk.mjs.
export { createMcpHandler, McpServer, type Tool } from '@modelcontextprotocol/server';
