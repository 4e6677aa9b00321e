# A scripted model, so that the example runs with no key. From this folder:
#   rehearse mock model.yaml &
#   rehearse run --app-model openai:scripted --base-url http://127.0.0.1:4010/v1 --record model.json
#   rehearse run --app-model openai:scripted --replay model.json
rules:
  - { when: hall, reply: { tool_calls: [{ name: set_light, arguments: { entity_id: light.hall, percent: 40 } }] } }
  - when: living room
    reply: { tool_calls: [{ name: set_light, arguments: { entity_id: light.living_room, percent: 0 } }] }
  - { when: { result: done }, reply: Done. }
