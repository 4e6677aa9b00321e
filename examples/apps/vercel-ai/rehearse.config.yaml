suites: suite.yaml
target: module:app.mjs
defaults: { serve: true }
