suites: suite.yaml
target: app
defaults: { serve: true }
targets:
  app:
    target: http://127.0.0.1:8789/chat
    start: HA_URL=$REHEARSE_HA_URL HA_TOKEN=$REHEARSE_HA_TOKEN python3 app.py
    body: { text: "{{text}}" }
    text_path: reply
