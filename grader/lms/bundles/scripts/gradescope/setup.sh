#!/usr/bin/env bash
set -e
source=$(cd "$(dirname "$0")" && pwd)
sh "$source/install.sh" "$source/../venv"
"$source/../venv/bin/python" -m compileall -q "$source"
