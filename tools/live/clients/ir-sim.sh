# Runs Python with ir-sim, a robot simulator that shares no code with ours.
source "$(dirname "$0")/../services/common.sh"

home="$CACHE/ir-sim"
if [ ! -f "$home/ready" ]; then
  python3 -m venv "$home"
  "$home/bin/pip" install -q ir-sim==2.12.0 >&2
  touch "$home/ready"
fi
MPLBACKEND=Agg exec "$home/bin/python" "$@"
