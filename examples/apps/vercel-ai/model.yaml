# A scripted model for `rehearse mock`, so that the example runs with no key.
rules:
  - { when: Oslo, reply: { tool_calls: [{ name: get_weather, arguments: { city: Oslo } }] } }
  - { when: Rome, reply: { tool_calls: [{ name: get_weather, arguments: { city: Rome } }] } }
  - { when: { result: sunny }, reply: It is sunny in Oslo. }
  - { when: { result: is down }, reply: "Sorry, I couldn't get the weather for Rome." }
