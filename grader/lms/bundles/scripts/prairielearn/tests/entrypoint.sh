#!/bin/sh
cd "$(dirname "$0")/.." || exit
mkdir -p results
chmod go-w results
sh tests/grade.sh . >results/results.json
# The host reads this folder afterwards, and clears it away.
chmod 755 tests
