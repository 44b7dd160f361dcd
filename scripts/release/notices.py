"""Writes THIRD-PARTY-NOTICES.txt: the licences of the crates in the programs, wheel and page."""

import argparse
import json
import os
import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from scripts.project import ROOT, run

NOTICES = ROOT / "THIRD-PARTY-NOTICES.txt"
# The two bindings together also depend on every crate of the program.
BINDINGS = [ROOT / "bindings" / "python", ROOT / "bindings" / "web"]
# The licences to take where a crate offers a choice, best first.
CHOICES = ["MIT", "Apache-2.0", "Zlib"]
ACCEPTED = {*CHOICES, "BSD-3-Clause", "Unicode-3.0"}
# The licence files that cargo-bundle-licenses does not recognise, by crate and licence.
FILES = {("encoding_rs", "BSD-3-Clause"): "LICENSE-WHATWG"}
STANDARD_LIBRARY = "The Rust standard library, copyright The Rust Project Developers"
HEADING = """\
Third-party notices

simstats is built with the software below. Its programs, its Python package and
its web page each contain a part of the list. Where there is a choice of
licences, the one shown is the one taken.
"""


def shipped() -> set[str]:
    """Each crate that is linked in on some system, as `name version`."""
    crates: set[str] = set()
    for binding in BINDINGS:
        words = "cargo tree --locked --quiet --target all --edges normal,no-proc-macro"
        tree = run(*words.split(), "--prefix", "none", "--color", "never", cwd=binding)
        for name, version, *_ in map(str.split, tree.splitlines()):
            if not name.startswith("simstats"):
                crates.add(f"{name} {version.removeprefix('v')}")
    return crates


def bundled() -> dict[str, tuple[str, dict[str, str]]]:
    """Each crate's licence expression, and the text of each licence that was found."""
    os.environ["RUST_LOG"] = "error"
    crates = {}
    for binding in BINDINGS:
        bundle = run("cargo", "bundle-licenses", "--format", "json", cwd=binding)
        for crate in json.loads(bundle)["third_party_libraries"]:
            texts = {x["license"]: x["text"] for x in crate["licenses"] if x["text"] != "NOT FOUND"}
            crates[f"{crate['package_name']} {crate['package_version']}"] = crate["license"], texts
    return crates


def crate_file(crate: str, name: str) -> str:
    packages = json.loads(run("cargo", "metadata", "--locked", "--format-version", "1"))["packages"]
    package = next(x for x in packages if f"{x['name']} {x['version']}" == crate)
    return Path(package["manifest_path"]).with_name(name).read_text(encoding="utf-8")


def standard_text(licence: str) -> str:
    folder = Path(run("rustc", "--print", "sysroot").strip()) / "share/doc/rust/licenses"
    return (folder / f"{licence}.txt").read_text(encoding="utf-8")


def chosen_licences(crate: str, expression: str, texts: dict[str, str]) -> list[tuple[str, str]]:
    """A licence and its text for each part of the expression that must be met."""
    if re.search(r"\([^)]* AND ", expression):
        sys.exit(f"error: {crate} has a licence expression too deep to read: {expression}")
    licences = []
    for part in expression.split(" AND "):
        offered = [name.strip() for name in re.split(" OR |/", part.strip("()"))]
        for licence in offered:
            if name := FILES.get((crate.split()[0], licence)):
                texts = texts | {licence: crate_file(crate, name)}
        found = [x for x in CHOICES + offered if x in offered and x in ACCEPTED and x in texts]
        if found:
            licences.append((found[0], texts[found[0]]))
        elif "Apache-2.0" in offered:
            # Apache's text names no holder, so it can stand in for a crate's missing file.
            licences.append(("Apache-2.0", standard_text("Apache-2.0")))
        else:
            sys.exit(f"error: {crate} has no accepted text for {part}; see ACCEPTED and FILES")
    return licences


def write() -> None:
    licences = {STANDARD_LIBRARY: [(x, standard_text(x)) for x in ["Apache-2.0", "Unicode-3.0"]]}
    found = bundled()
    licences |= {crate: chosen_licences(crate, *found[crate]) for crate in sorted(shipped())}

    # Texts that differ only in their spacing are given once.
    users: dict[tuple[str, str], list[str]] = defaultdict(list)
    texts: dict[tuple[str, str], str] = {}
    for crate, pairs in licences.items():
        for licence, text in pairs:
            key = licence, " ".join(text.split())
            users[key].append(crate)
            texts.setdefault(key, text)

    lines = [HEADING]
    for key, crates in users.items():
        lines += ["=" * 80, f"Licence: {key[0]}", *(f"Used by: {crate}" for crate in crates), ""]
        lines += map(str.rstrip, textwrap.dedent(texts[key]).strip("\r\n").splitlines())
        lines.append("")
    NOTICES.write_text("\n".join(lines), encoding="utf-8", newline="\n")


def check() -> None:
    named = set(re.findall(r"^Used by: (.*)$", NOTICES.read_text(encoding="utf-8"), re.MULTILINE))
    if differing := sorted(named ^ (shipped() | {STANDARD_LIBRARY})):
        remedy = "run python -m scripts.release.notices"
        sys.exit(f"error: {NOTICES.name} is out of date for {', '.join(differing)}; {remedy}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only check the list of crates")
    if parser.parse_args().check:
        check()
    else:
        write()
