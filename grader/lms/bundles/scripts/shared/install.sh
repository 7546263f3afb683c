#!/bin/sh
# Usage: install.sh [FOLDER]. Installs what the grader imports, apart from the system's Python.
set -e
folder=${1:-/opt/search-grader}
if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi
python3 -m venv "$folder"
"$folder/bin/pip" install --quiet --requirement "$(dirname "$0")/requirements.txt"
