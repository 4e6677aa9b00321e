export type { ServeOptions } from './options.js';
export { type AppServer, startAppServer } from './server.js';
