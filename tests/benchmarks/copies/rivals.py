"""Dolos and copydetect, on a folder with one file a student. Each gives several rankings."""

import json
import subprocess
import tempfile
from pathlib import Path

# Its defaults, then shorter fingerprints, with and without its discount of what many share.
DOLOS = """
import { Dolos } from "@dodona/dolos-lib";
import { readdirSync } from "fs";
import { basename, join } from "path";
const folder = process.argv[1], rankings = {};
const files = readdirSync(join(folder, "class")).map(name => join(folder, "class", name));
for (const [k, window, most] of [[23, 17, 0.9], [23, 17, 0.05], [12, 4, 0.05], [23, 1, 0.02]]) {
  const options = { kgramLength: k, kgramsInWindow: window, maxFingerprintPercentage: most };
  const dolos = new Dolos({ language: "python", ...options });
  const pairs = (await dolos.analyzePaths(files, join(folder, "starter.py"))).allPairs();
  for (const by of ["similarity", "overlap", "longest"]) {
    rankings[`${k} ${window} ${most} ${by}`] = pairs.sort((a, b) => b[by] - a[by]).slice(0, 200)
      .map(pair => [pair.leftFile, pair.rightFile].map(file => basename(file.path, ".py")));
  }
}
console.log(JSON.stringify(rankings));
"""

# Its own comparison of all pairs takes minutes, so it gets the 2,000 that share most fingerprints.
COPYDETECT = """
import itertools, json, pathlib, sys
from copydetect import CodeFingerprint, compare_files
folder, rankings = pathlib.Path(sys.argv[1]), {}
for k in (25, 50):
    given = list(CodeFingerprint(str(folder / "starter.py"), k, 1).hashes)
    files = {p.stem: CodeFingerprint(str(p), k, 1, given) for p in sorted(folder.glob("class/*"))}
    def share(pair):
        one, other = (files[each].hashes for each in pair)
        return len(one & other) / (min(len(one), len(other)) * max(len(one), len(other)) + 1) ** 0.5
    pairs = sorted(itertools.combinations(files, 2), key=share)[-2000:]
    found = {pair: compare_files(files[pair[0]], files[pair[1]])[:2] for pair in pairs}
    keys = {"max": lambda p: max(found[p][1]), "min": lambda p: min(found[p][1])}
    for by, key in (keys | {"overlap": lambda p: found[p][0]}).items():
        rankings[f"{k} {by}"] = sorted(found, key=key, reverse=True)[:200]
print(json.dumps(rankings))
"""


def rankings(group, dolos, copydetect):
    """By tool and settings. The first settings of each tool are its defaults."""
    tools = {
        "Dolos": dolos and (["node", "--input-type=module", "-e", DOLOS], dolos),
        "copydetect": copydetect and ([copydetect, "-c", COPYDETECT], None),
    }
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class").mkdir()
        Path(folder, "starter.py").write_text("\n\n".join(group.starter), "utf-8")
        for name, cells in group.students.items():
            Path(folder, "class", f"{name}.py").write_text("\n\n".join(cells) + "\n", "utf-8")
        for tool, (command, place) in [each for each in tools.items() if each[1]]:
            done = subprocess.run([*command, folder], cwd=place, stdout=subprocess.PIPE, check=True)
            found |= {(tool, key): pairs for key, pairs in json.loads(done.stdout).items()}
    return found
