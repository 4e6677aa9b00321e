suites: suite.yaml
target: app
defaults: { serve: true }
targets:
  app:
    target: http://127.0.0.1:8788/chat
    start: HA_URL=$REHEARSE_HA_URL HA_TOKEN=$REHEARSE_HA_TOKEN node app.mjs
    body: { message: "{{text}}", session_id: "{{conversation_id}}" }
    text_path: answer
