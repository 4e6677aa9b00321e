#!/usr/bin/env bash
# home-assistant.sh PORT [bench]: a new Home Assistant with its demo devices, or with those that a test sends it.
# It prints "token: ..." once it is ready.
source "$(dirname "$0")/common.sh"

PREFIX="$CACHE/home-assistant"
conda_env home-assistant python 'python=3.13' pip
if ! "$PREFIX/bin/python" -c 'import homeassistant, hassil, home_assistant_intents' 2>/dev/null; then
  "$PREFIX/bin/python" -m pip install -q homeassistant==2026.2.3 hassil==3.5.0 home-assistant-intents==2026.1.28 >&2
fi
# Cameras and Assist pipelines need these.
if ! "$PREFIX/bin/python" -c 'import av, haffmpeg, mutagen, numpy, pymicro_vad, pyspeex_noise, turbojpeg' 2>/dev/null; then
  "$PREFIX/bin/python" -m pip install -q PyTurboJPEG==1.8.0 av==16.0.1 ha-ffmpeg==3.2.2 mutagen==1.47.0 \
    numpy==2.3.2 pymicro-vad==1.0.1 pyspeex-noise==1.0.2 >&2
fi

exec "$PREFIX/bin/python" -B -u "$(dirname "$0")/home_assistant_${2:-demo}.py" "$1"
