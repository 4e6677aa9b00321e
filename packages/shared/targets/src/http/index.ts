export { httpRequest } from './client.js';
