#!/bin/sh
# Usage: grade.sh PLACE. Prints a result in the platform's form, whatever goes wrong.
bundle=$(cd "$(dirname "$0")" && pwd)
python=${GRADER_PYTHON:-/opt/search-grader/bin/python}
[ -x "$python" ] || python=python3
# Other users of the machine have no business here.
chmod 700 "$bundle"

# -I keeps a student's file from being imported in place of a library.
start='
import pathlib, sys
bundle, place = (pathlib.Path(each).resolve() for each in sys.argv[1:])
sys.path.insert(0, str(bundle))
from grader.lms.bundles.running import main
main(bundle, place)
'
# The platform's own time limit would score zero, and say nothing.
if result=$(timeout -k 5 "${GRADER_SECONDS:-570}" "$python" -I -c "$start" "$bundle" "$1"); then
    printf '%s\n' "$result"
else
    cat "$bundle/failed.txt"
fi
