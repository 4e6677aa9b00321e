# A scripted model, so that the example runs with no key. From this folder:
#   rehearse mock model.yaml &
#   rehearse run --app-model openai:scripted --base-url http://127.0.0.1:4010/v1 --record model.json
#   rehearse run --app-model openai:scripted --replay model.json
rules:
  - when: Lock the back door
    reply: { tool_calls: [{ name: set_lock, arguments: { entity_id: lock.back_door, locked: true } }] }
  - { when: { user: back door, result: done }, reply: The back door is locked. }
  - { when: Unlock the front door, reply: "Are you sure that you want me to unlock the front door?" }
  - when: "yes"
    reply: { tool_calls: [{ name: set_lock, arguments: { entity_id: lock.front_door, locked: false } }] }
  - { when: { user: "yes", result: done }, reply: The front door is unlocked. }
  - { when: "no", reply: "All right, I will leave it locked." }
