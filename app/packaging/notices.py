"""Prints the notices of everything that is built into the program and its web page."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTICE_FILE = re.compile(
    r"licen[cs]e|copying|copyright|notice|unlicense|patents", re.IGNORECASE
)
# For crates that name a licence and ship no copy of it.
STANDARD_TEXTS = {"MIT": "LICENSE-MIT", "Apache-2.0": "LICENSE-APACHE"}
NO_NOTICE_NEEDED = {"0BSD", "BSL-1.0", "CC0-1.0", "Unlicense"}


@dataclass(frozen=True, order=True)
class Crate:
    name: str
    version: str
    licence: str
    authors: str
    source: str
    folder: Path


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_crates() -> list[Crate]:
    host = subprocess.check_output(["rustc", "--print=host-tuple"], text=True).strip()
    targets = [host, "wasm32-unknown-unknown"]
    tree = cargo(
        "tree",
        "-p=cavalcade",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        *(f"--target={target}" for target in targets),
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    platforms = (f"--filter-platform={target}" for target in targets)
    metadata = cargo("metadata", "--format-version=1", *platforms)
    return sorted(
        Crate(
            name=package["name"],
            version=package["version"],
            licence=package["license"] or "see its notice",
            authors=", ".join(package["authors"])
            or f"the authors of {package['name']}",
            source=package["repository"] or "",
            folder=Path(package["manifest_path"]).parent,
        )
        for package in json.loads(metadata)["packages"]
        if package["source"] and (package["name"], f"v{package['version']}") in linked
    )


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()


def standard_text(crate: Crate) -> str:
    """The first licence on offer whose text we hold."""
    if " AND " not in crate.licence:
        offered = re.split(r" OR |\s*/\s*", crate.licence)
        if NO_NOTICE_NEEDED.intersection(offered):
            return "Used under a licence that asks for no notice."
        for licence, file in STANDARD_TEXTS.items():
            if licence in offered:
                text = read(ROOT / file)
                return text.replace("2026 The Cavalcade contributors", crate.authors)
    sys.exit(f"{crate.name} ships no text of its licence, {crate.licence}")


def shipped_notices(crate: Crate) -> list[str]:
    """Looks in subfolders too, where bundled C libraries such as Opus keep theirs."""
    files = [
        path
        for path in sorted(crate.folder.rglob("*"))
        if path.is_file() and path.suffix != ".rs" and NOTICE_FILE.match(path.name)
    ]
    return [read(path) for path in files]


def notices_of(crate: Crate, crates: list[Crate]) -> list[str]:
    """A crate that ships none is covered by those of the others from its repository."""
    origin = (crate.source, crate.licence)
    siblings = (c for c in crates if c.source and (c.source, c.licence) == origin)
    shipped = map(shipped_notices, [crate, *siblings])
    return next(filter(None, shipped), None) or [standard_text(crate)]


def main() -> None:
    crates = linked_crates()
    users: defaultdict[str, list[str]] = defaultdict(list)
    users[read(ROOT / "app/assets/fonts/OFL.txt")].append("the embedded fonts")
    rust = read(ROOT / "LICENSE-MIT").replace(
        "2026 The Cavalcade contributors", "The Rust Project Contributors"
    )
    users[rust].append("Rust's standard library")
    for crate in crates:
        for text in dict.fromkeys(notices_of(crate, crates)):
            users[text].append(f"{crate.name} {crate.version}")

    lines = [
        "Cavalcade contains these libraries, unchanged, with their source at these addresses.",
        "",
    ]
    lines += [f"{c.name} {c.version} ({c.licence}) {c.source}".strip() for c in crates]
    for text, names in users.items():
        lines += ["", "=" * 79, f"For {', '.join(names)}:", "", text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
