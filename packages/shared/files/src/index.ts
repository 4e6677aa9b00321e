export { type FilesByRole, guardFiles } from './guard.js';
export { isSameFile, realPathOf } from './identity.js';
export { pathWithin } from './path.js';
export { prepareFile, writeAtomically, writeJson } from './write.js';
