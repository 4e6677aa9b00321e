export { isEnglish } from './text/language.js';
