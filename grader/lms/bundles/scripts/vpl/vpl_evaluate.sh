#!/bin/bash
# Grades now, as VPL deletes the instructor's files before it runs vpl_execution.
. ./vpl_environment.sh
# The jail sees /usr, and perhaps not /opt.
export GRADER_PYTHON=${GRADER_PYTHON:-/usr/local/search-grader/bin/python}
bundle=$(mktemp -d)
[ -f autograder.zip ] || base64 -d autograder.zip.b64 >autograder.zip
chmod 600 autograder.zip*
python3 -I -m zipfile -e autograder.zip "$bundle"
result=$(sh "$bundle/grade.sh" .)
rm -rf "$bundle" vpl_execution
printf '#!/bin/sh\nexec tail -n +3 "$0"\n%s\n' "$result" >vpl_execution
chmod +x vpl_execution
