#!/usr/bin/env python3
"""Writes docs/api.md from the public headers."""

import argparse
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

PAGE = Path(__file__).resolve().with_suffix(".md")
HEADERS = PAGE.parents[1] / "include/polydeme"
# In the order in which a first program meets them. The others follow by name.
FIRST = ["base.h", "study.h", "model.h", "embedding.h", "run.h", "population.h", "mpi.h", "comm.h"]
INTRODUCTION = """\
# API reference

`docs/api.py` makes this page from the headers, and [embedding](embedding.md) is the guide.
`<polydeme/polydeme.h>` includes every header but `mpi.h`, in C11 or C++11 and later.
"""

COMMENT = r"/\*.*?\*/"
ITEM = re.compile(
    rf"""\s*(?P<comment>{COMMENT})?\s*(?:
        \#ifdef\ __cplusplus\n.*?\#else\n\#define\ (?P<two_languages>\w+).*?\#endif
      | (?P<code>\#define\ PDEME_[^\n]* | \w[^;{{]*(?:\{{.*?\}}[^;\n]*)?;)
      | \#[^\n]*)""",
    re.DOTALL | re.VERBOSE,
)
MENTION = re.compile(r"`[^`]*`|<[\w/]+\.h>|\bdocs/\w+\.md|\b(?:pdeme|PDEME)_\w+(?:\(\))?")


@dataclass(frozen=True)
class Declaration:
    name: str
    code: str
    comment: str


@dataclass(frozen=True)
class Header:
    name: str
    comment: str
    declarations: list[Declaration]


def text_of(comment: str) -> str:
    return re.sub(r"^ \* ?", "", comment.strip("/*"), flags=re.MULTILINE).strip()


def name_of(code: str) -> str:
    bare = re.sub(COMMENT, "", code, flags=re.DOTALL)
    pattern = r"pdeme_\w+(?=\()" if code.startswith("PDEME_API") else r"(?:pdeme|PDEME)_\w+"
    return str(re.findall(pattern, bare)[0])


def shown(code: str) -> str:
    """Without the export mark, whose width the continued lines lose too."""
    if code.startswith("PDEME_API "):
        return code.removeprefix("PDEME_API ").replace("\n" + " " * len("PDEME_API "), "\n")
    return re.sub(r"/\*\*<?", "/*", code).replace("\n     *  ", "\n     * ")


def read_header(path: Path) -> Header:
    opening, _, body = path.read_text(encoding="utf-8").rstrip().partition("*/")
    found: dict[str, Declaration] = {}
    position = 0
    while position < len(body):
        item = ITEM.match(body, position)
        if not item:
            sys.exit(f"{path}: cannot read the declaration at {body[position:][:60]!r}")
        position = item.end()
        comment = text_of(item["comment"] or "")
        if item["code"]:
            name = name_of(item["code"])
            # A struct's body takes the place of its forward declaration.
            found[name] = Declaration(name, shown(item["code"]), comment)
        elif item["two_languages"] and comment:
            found[item["two_languages"]] = Declaration(item["two_languages"], "", comment)
    return Header(path.name, text_of(opening), list(found.values()))


def linked(text: str, names: set[str]) -> str:
    def mark(mention: re.Match[str]) -> str:
        word = mention[0]
        name = word.removesuffix("()")
        if word.startswith("`"):
            return word
        if word.startswith("docs/"):
            return f"[{word}]({word.removeprefix('docs/')})"
        return f"[`{word}`](#{name.lower()})" if name in names else f"`{word}`"

    return MENTION.sub(mark, text)


def prose(text: str, names: set[str]) -> list[str]:
    paragraphs = [" ".join(linked(part, names).split()) for part in text.split("\n\n") if part]
    return [
        textwrap.fill(paragraph, 110, break_long_words=False, break_on_hyphens=False) + "\n"
        for paragraph in paragraphs
    ]


def summary_of(header: Header) -> str:
    return re.split(r"\.\s|\.$| \(", " ".join(header.comment.split()))[0]


def page() -> str:
    others = sorted(path.name for path in HEADERS.glob("*.h") if path.name not in FIRST)
    headers = [read_header(HEADERS / name) for name in FIRST + others]
    headers = [header for header in headers if header.declarations]
    names = {declared.name for header in headers for declared in header.declarations}
    contents = "".join(
        f"| [`{header.name}`](#{header.name.replace('.', '')}) | {summary_of(header)} |\n"
        for header in headers
    )
    blocks = [INTRODUCTION, "| header | holds |\n|---|---|\n" + contents]
    for header in headers:
        blocks += [f"## {header.name}\n", *prose(header.comment, names)]
        for declared in header.declarations:
            blocks.append(f"### `{declared.name}`\n")
            blocks += [f"```c\n{declared.code}\n```\n"] if declared.code else []
            blocks += prose(declared.comment, names)
    return "\n".join(blocks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=PAGE, help="another file to write")
    parser.parse_args().out.write_text(page(), encoding="utf-8")


if __name__ == "__main__":
    main()
