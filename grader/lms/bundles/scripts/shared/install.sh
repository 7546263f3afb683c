#!/bin/sh
# Usage: install.sh [FOLDER]. Installs what the grader imports, apart from the system's Python.
set -e
umask 022 # another user may do the grading
folder=${1:-/opt/search-grader}
here=$(cd "$(dirname "$0")" && pwd)
if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi
python3 -m venv "$folder"
"$folder/bin/pip" install --quiet --requirement "$here/requirements.txt"

# Even if this machine has Landlock, the one that grades may not.
build='
import sys
sys.path.insert(0, sys.argv[1])
from grader.lms.bundles.prebuilt import build
build()
'
if ! "$folder/bin/pip" install --quiet --only-binary :all: --requirement "$here/wasm.txt"; then
    echo "WebAssembly was not installed, so only a Linux with Landlock can grade." >&2
elif ! "$folder/bin/python" -I -B -c "$build" "$here"; then
    echo "The WebAssembly sandbox was not built. Without Landlock, grading will build it." >&2
fi
