#!/usr/bin/env bash
# generate.sh [NAME...]: has real libraries write the logs that the readers are tested on. No model is called.
source "$(dirname "$0")/../live/services/common.sh"

HERE="$(cd "$(dirname "$0")" && pwd)"
OUT="$HERE/../../packages/shared/corpus/test/fixtures/logs"
export PYTHONDONTWRITEBYTECODE=1
mkdir -p "$OUT"

# python_with NAME PACKAGE...: prints the path of a Python that has the packages. Their pins clash, so each has its own.
python_with() {
  local prefix="$CACHE/log-samples/$1"
  shift
  [ -d "$prefix" ] || python3 -m venv "$prefix"
  "$prefix/bin/pip" install -q --no-compile --disable-pip-version-check "$@" >&2
  echo "$prefix/bin/python"
}

providers() {
  local python
  python="$(python_with providers httpx openai anthropic langfuse \
    opentelemetry-instrumentation-openai-v2 opentelemetry-util-genai==0.4b0)"
  "$python" "$HERE/provider_types.py" "$OUT"
  "$python" "$HERE/opentelemetry_openai.py" "$OUT" events
  "$python" "$HERE/opentelemetry_openai.py" "$OUT" attributes
  "$python" "$HERE/langfuse_openai.py" "$OUT"
}

livekit() {
  "$(python_with livekit httpx livekit-agents)" "$HERE/livekit_history.py" "$OUT"
}

vercel() {
  local prefix="$CACHE/log-samples/vercel"
  npm install --silent --prefix "$prefix" ai @ai-sdk/otel @ai-sdk/openai @opentelemetry/{api,sdk-trace-node,otlp-transformer}
  cp "$HERE"/{vercel-ai.mjs,script.json} "$prefix"
  node "$prefix/vercel-ai.mjs" "$OUT"
}

# It needs the Home Assistant that ../live/services/home-assistant.sh installs.
home_assistant() {
  "$CACHE/home-assistant/bin/python" "$HERE/home_assistant_traces.py" "$OUT"
}

for name in ${@:-providers livekit vercel home_assistant}; do "$name"; done
