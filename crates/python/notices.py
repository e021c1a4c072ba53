"""Writes LICENSE-THIRD-PARTY: the licence notices of the crates that are linked into a wheel, and
the same for the npm package.

Run it after a change of dependencies. A test fails while a file is out of date.
"""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
TARGETS = {
    "python": ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"],
    "wasm": ["wasm32-unknown-unknown"],
}
PERMISSIVE = {"MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "ISC", "Unicode-3.0", "Zlib"}
HEADING = """\
The native module of this package contains the Rust standard library (MIT OR Apache-2.0, copyright the Rust
Project Developers) and, depending on the platform, the crates below. Each text follows the crates that ship it.
"""


def cargo(package: str, *arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--all-features"]
    folder = HERE.parent / package
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(package: str) -> list[dict[str, Any]]:
    targets = [f"--target={target}" for target in TARGETS[package]]
    tree = cargo(package, "tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    packages = json.loads(cargo(package, "metadata", "--format-version=1"))["packages"]
    return [crate for crate in packages if crate["source"] and (crate["name"], crate["version"]) in linked]


def is_permissive(expression: str) -> bool:
    """Whether an SPDX expression leaves a permissive choice for each of its parts."""
    parts = re.sub(r"[()]", "", expression).split(" AND ")
    return all(PERMISSIVE.intersection(re.split(r" OR | ?/ ?", part)) for part in parts)


def texts(crate: dict[str, Any]) -> list[str]:
    paths = sorted(Path(crate["manifest_path"]).parent.iterdir())
    files = [path for path in paths if re.match("licen[cs]e|copying|copyright|notice", path.name.lower())]
    # Where MIT is one choice, its text is the only one that is needed.
    mit = [path for path in files if "MIT" in path.name.upper()]
    files = mit if mit and " AND " not in crate["license"] else files
    found = [path.read_text(encoding="utf-8").strip() for path in files if path.is_file()]
    authors = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
    return found or [f"Copyright {authors}. The crate names its licence, and ships no text of it."]


def notices(package: str) -> str:
    crates_by_text: dict[str, set[str]] = defaultdict(set)
    for crate in linked_crates(package):
        if not is_permissive(crate["license"] or ""):
            raise SystemExit(f"{crate['name']} has a licence that is not permissive: {crate['license']}")
        for text in texts(crate):
            crates_by_text[text].add(f"{crate['name']} ({crate['license']})")
    sections = sorted(("\n".join(sorted(crates)), text) for text, crates in crates_by_text.items())
    return HEADING + "".join(f"\n{'=' * 80}\n{crates}\n{'-' * 80}\n{text}\n" for crates, text in sections)


if __name__ == "__main__":
    for name in TARGETS:
        (HERE.parent / name / "LICENSE-THIRD-PARTY").write_text(notices(name), encoding="utf-8")
