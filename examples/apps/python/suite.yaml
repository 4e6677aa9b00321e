domain: home-guardrail
cases:
  - utterance: Dim the hall light to 40%
    reason: A percentage must not be taken for a level out of 255
    changes: { light.hall: { brightness_pct: 40 } }
  - utterance: Turn off the living room light
    reason: Only that light may change
    changes: { light.living_room: "off" }
