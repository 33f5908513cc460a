"""Compares file dependencies with gcc's includes, or with the TypeScript compiler's resolved imports.

    python benchmarks/file_edges.py gcc DIR [-IFOLDER ...]
    python benchmarks/file_edges.py tsc DIR          (with `typescript` on NODE_PATH)

gcc judges only the includes that it reaches, so those behind an inactive #if count for neither side.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from scoring import precision_and_recall

from paydown.engine.project import Project
from paydown.languages import language_name

MARKER_OR_INCLUDE = re.compile(r'^# \d+ "(.+)"|^#include (["<])(.+)[">]', re.MULTILINE)
RESOLVE = """
const ts = require("typescript"), fs = require("fs"), path = require("path"), edges = [];
for (const file of JSON.parse(fs.readFileSync(0, "utf8"))) {
  const found = ts.findConfigFile(path.dirname(path.resolve(file)), ts.sys.fileExists);
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
  const own = found ? ts.getParsedCommandLineOfConfigFile(found, {}, host).options : {};
  const options = { ...own, allowJs: true, module: ts.ModuleKind.Preserve };
  options.moduleResolution = ts.ModuleResolutionKind.Bundler;
  if (file.endsWith("js")) options.noDtsResolution = true;
  for (const { fileName } of ts.preProcessFile(fs.readFileSync(file, "utf8"), true, true).importedFiles) {
    const target = ts.resolveModuleName(fileName, path.resolve(file), options, ts.sys).resolvedModule;
    if (target) edges.push([file, path.relative(".", target.resolvedFileName)]);
  }
}
console.log(JSON.stringify(edges));
"""


def by_gcc(folder, files, flags):
    """The edges, and for each file the names of the includes that gcc reached."""
    folders, edges, reached = (
        [flag.removeprefix("-I") for flag in flags if flag.startswith("-I")],
        set(),
        set(),
    )
    for source in (path for path in files if path.endswith((".c", ".cc", ".cpp"))):
        done = subprocess.run(
            ["gcc", "-E", "-dI", *flags, source], cwd=folder, capture_output=True, text=True, errors="replace"
        )
        current = source
        for marker, quote, name in MARKER_OR_INCLUDE.findall(done.stdout if done.returncode == 0 else ""):
            current = os.path.normpath(marker) if marker else current
            if name and current in files:
                reached.add((current, os.path.basename(name)))
                # gcc prints no marker for a guarded header that it has seen, so follow its documented search order.
                places = (
                    os.path.normpath(os.path.join(each, name))
                    for each in [os.path.dirname(current)] * (quote == '"') + folders
                )
                edges.add((current, next((place for place in places if (folder / place).is_file()), None)))
    return edges, reached


def main():
    oracle, folder, flags = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    code = Project(folder, history=False).code
    files = {
        path for path in code.files if language_name(path) == ("cpp" if oracle == "gcc" else "typescript")
    }
    ours = {(link.path, link.target_path) for link in code.links if link.path in files}
    if oracle == "gcc":
        truth, reached = by_gcc(folder, files, flags)
        ours = {(source, target) for source, target in ours if (source, os.path.basename(target)) in reached}
    else:
        answer = subprocess.run(
            ["node", "-e", RESOLVE],
            cwd=folder,
            input=json.dumps(sorted(files)),
            capture_output=True,
            text=True,
            check=True,
        )
        truth = set(map(tuple, json.loads(answer.stdout)))
    truth = {(source, target) for source, target in truth if target in files and target != source}
    precision, recall = precision_and_recall(ours, truth)
    print(f"| {folder.name} | {len(truth)} | {precision:.4f} | {recall:.4f} |")
    for pair in sorted(ours ^ truth)[:8]:
        print("    only", "ours" if pair in ours else "theirs", *pair)


if __name__ == "__main__":
    main()
