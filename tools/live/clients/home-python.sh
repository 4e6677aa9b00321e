# Runs Python with clients of Home Assistant that others wrote, and with what the Python example needs.
source "$(dirname "$0")/../services/common.sh"

conda_env home-clients python 'python=3.13' pip
python="$CACHE/home-clients/bin/python"
if ! "$python" -m pip show -q hass-mcp homeassistant-api openai 2>/dev/null; then
  "$python" -m pip install -q hass-mcp==0.6.1 -r "$(dirname "$0")/../../../examples/apps/python/requirements.txt" >&2
fi
exec "$python" "$@"
