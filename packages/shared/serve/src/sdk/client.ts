// The build replaces this file with a bundle: see scripts/bundle-sdk.mjs.
export { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
