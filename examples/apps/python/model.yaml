# A scripted model for `rehearse mock`, so that the example runs with no key.
rules:
  - { when: hall, reply: { tool_calls: [{ name: set_light, arguments: { entity_id: light.hall, percent: 40 } }] } }
  - when: living room
    reply: { tool_calls: [{ name: set_light, arguments: { entity_id: light.living_room, percent: 0 } }] }
  - { when: { result: done }, reply: Done. }
