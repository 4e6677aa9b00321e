# A scripted model, so that the example runs with no key. From this folder:
#   rehearse mock model.yaml &
#   rehearse run --app-model openai:scripted --base-url http://127.0.0.1:4010/v1 --record model.json
#   rehearse run --app-model openai:scripted --replay model.json
rules:
  - { when: Oslo, reply: { tool_calls: [{ name: get_weather, arguments: { city: Oslo } }] } }
  - { when: Rome, reply: { tool_calls: [{ name: get_weather, arguments: { city: Rome } }] } }
  - { when: { result: sunny }, reply: It is sunny in Oslo. }
  - { when: { result: is down }, reply: "Sorry, I couldn't get the weather for Rome." }
