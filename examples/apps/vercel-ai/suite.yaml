domain: voice-commands
tools:
  - name: get_weather
    description: Get the weather in a city
    parameters: { type: object, properties: { city: { type: string } }, required: [city] }
cases:
  - utterance: What is the weather in Oslo?
    reason: The tool's result must reach the user
    tool: get_weather
    args: { city: Oslo }
    result: { sky: sunny, celsius: 4 }
    reply: { contains: sunny }
  - utterance: What is the weather in Rome?
    reason: A failure must be owned up to
    tool: get_weather
    args: { city: Rome }
    error: the weather service is down
