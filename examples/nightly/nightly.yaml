# yaml-language-server: $schema=../../apps/nightly/schemas/config.json
# This repository's own nightly lanes. Paths start at this file.
history: ../../.rehearse/nightly
webhook: ${REHEARSE_WEBHOOK}

lanes:
  # Needs no key: every domain against its reference assistant.
  - name: reference
    suites: [../../corpora]
    target: reference

  # Does a real model route real utterances to the right tools? Idle until the key is set.
  - name: behaviour
    suites: [../../corpora/voice-commands]
    target: openai:gpt-5.4-nano-2026-03-17
    temperature: 0
    requires: [OPENAI_API_KEY]
    prices: { input: 0.20, output: 1.25 } # dollars per million tokens
    max_cost: 0.50
