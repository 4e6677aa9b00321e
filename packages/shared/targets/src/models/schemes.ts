/** The schemes of targets that are models, as in `openai:MODEL`. */
export const MODEL_SCHEMES = ['openai', 'ollama', 'anthropic', 'gemini'] as const;
