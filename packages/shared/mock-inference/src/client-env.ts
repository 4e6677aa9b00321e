/** The variables that point the SDKs and agent frameworks at `url`, with dummy keys. */
export function clientEnv(url: string): Record<string, string> {
  return {
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_BASE: `${url}/v1`,
    OLLAMA_HOST: url,
    OLLAMA_BASE_URL: url,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_URL: url,
    GOOGLE_GEMINI_BASE_URL: url,
    OPENAI_API_KEY: 'mock',
    ANTHROPIC_API_KEY: 'mock',
    GEMINI_API_KEY: 'mock',
    GOOGLE_API_KEY: 'mock',
    GOOGLE_GENERATIVE_AI_API_KEY: 'mock',
    // Its traces would go to OpenAI whatever the base URL.
    OPENAI_AGENTS_DISABLE_TRACING: '1',
  };
}
