"""Follows the README and each page of docs/ as a reader would, in a scratch copy of the project.

What a page's blocks mean:

- A block whose first line is a comment that starts with a file's name is that file.
- Every command of a `sh` block is run, and must exit with 0.
- So is every `$ ` line of a `console` block, and the lines below it are its standard output. There
  `...` stands for any text, or alone on a line for any lines.
- Every `ini` block goes through `polydeme check`. It gets the sections that it lacks from the
  page's last whole study, or else from a stand-in.

EXCUSES lists the commands that are not run, and SHORTER the only way in which a run is shortened.
With POLYDEME_DOCS_IN_FULL set, nothing is shortened, which takes two minutes more.
"""

import functools
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BUILD"]).resolve()
POLYDEME = Path(os.environ["POLYDEME"]).resolve()
MPIEXEC = shutil.which(os.environ.get("MPIEXEC", "mpiexec"))
PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]

# Each pattern is searched in "PAGE: COMMAND". Such a command's flags and keys are still checked.
EXCUSES = {
    r": (apt-get|meson|ln -s lib|subprojects/install-packages\.sh|examples/quickstart\.sh)": (
        "it installs or builds"
    ),
    r": tests/(fuzz/run|run|sanitized)\.sh": "it runs tests",
    r": benchmarks/": "it measures for minutes, and needs the machine to itself",
    r": (sbatch|qsub|tests/cluster/slurm_trial\.py) ": "it needs a batch system",
    r" --hostfile ": "it reaches other machines by ssh",
    r"^embedding\.md: .* --libs ": "test_guide.py runs it against the installed library",
}

# These lines replace those of the same keys in the copies of slow examples. What a command that
# names one of them prints is then not compared with the page.
SHORTER = {
    "examples/truss/truss.ini": ["evaluations = 400"],
    "examples/truss/compare.ini": ["evaluations = 160", "run.seed = 1..2"],
    "examples/scheduling/scheduling.ini": ["evaluations = 2000"],
    "build/examples/hexapod/cmoea.ini": ["evaluations = 500"],
    # So few gaits stay upright, but none is fast yet.
    "build/examples/quadruped/quadruped.ini": ["evaluations = 60", "speed = at least -1"],
}
if os.environ.get("POLYDEME_DOCS_IN_FULL"):
    SHORTER = {}

# launch.md speaks of the reader's own files by these names.
TINY_STUDY = "[problem]\nname = zdt1\n[stop]\nevaluations = 1000\n"
READERS_FILES = {
    "launch.md": {
        "study.ini": TINY_STUDY,
        "a.ini": TINY_STUDY,
        "b.ini": TINY_STUDY,
        "solver": '#!/bin/sh\ntest -f "$1"\n',
        "mesh.dat": "",
    }
}

# A page is skipped if this machine lacks what it is about.
NEEDS = {
    "quadruped.md": ("MuJoCo", (BUILD / "examples/quadruped/replay").exists()),
    "embedding.md": ("a C++ compiler", shutil.which("c++")),
}

# What the pages quote from Slurm, Meson, dpkg and libFuzzer.
FOREIGN_FLAGS = {
    *("--cpus-per-task", "--ntasks-per-node", "--time", "--mpi", "--pty", "--pkg-config-path"),
    *("--prefix", "--reconfigure", "--suite", "--cflags", "--libs", "--no-sign"),
    *("--flag", "-max_total_time"),
}

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"(?:/\*|;|#) (\w+\.\w+)\b")
FLAG = re.compile(r"(?<![\w-])--?[a-zA-Z][\w-]*")
KEY = re.compile(
    r"(?<![\w/.-])(?:sweep\.)?"
    r"((?:problem|algorithm|noise|islands|stop|run|checkpoint|output)\.[a-z_]+)(?![\w/])"
)
OUR_COMMAND = r"(?:(?:mpirun|mpiexec|srun)\b.*? )?(?:build/)?polydeme "
FILE_ENDINGS = (".c", ".h", ".py", ".sh", ".ini", ".md", ".journal", ".failures")


def prose_of(text):
    return FENCE.sub("", text)


def quotes_in(text):
    """What stands in backticks."""
    return [" ".join(quote.split()) for quote in re.findall(r"`([^`]+)`", prose_of(text))]


def commands_in(language, block):
    """Each command, with the output that is shown for it or None."""
    if language == "console":
        before, *entries = re.split(r"^\$ ", block, flags=re.MULTILINE)
        assert not before, f"this is the output of no command:\n{before}"
        return [tuple(entry.split("\n", 1)) for entry in entries]
    if language in ("sh", "bash", "shell"):
        lines = block.replace("\\\n", "").splitlines()
        return [(line, None) for line in lines if line.strip() and not line.startswith("#")]
    stray = re.search(r"^(\$ |(build/)?polydeme |mpirun |mpiexec ).*", block, re.MULTILINE)
    assert not stray, f"mark this block as sh or console, so that it is run: {stray[0]}"
    return []


def excuse_for(page, command):
    found = (why for pattern, why in EXCUSES.items() if re.search(pattern, f"{page}: {command}"))
    return next(found, None)


def is_shown_by(shown, printed):
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in shown.splitlines()
    )
    return re.fullmatch(pattern, printed) is not None


@functools.cache
def help_of(*words):
    done = subprocess.run(
        [POLYDEME, *words, "--help"], capture_output=True, text=True, timeout=60, check=False
    )
    assert done.returncode == 0, f"polydeme has no command {' '.join(words)}"
    return done.stdout


def flags_of(*words):
    listed = help_of(*words).partition("Flags:\n")[2].partition("\n\n")[0]
    return set(FLAG.findall(listed))


def flags_in_scripts(names):
    """Those that the scripts define, or the scripts to which they pass their arguments."""
    if not names:
        return set()
    text = "".join((SOURCE / name).read_text() for name in names)
    heirs = re.findall(r'(benchmarks/\S+) "\$@"', text)
    return set(re.findall(r'"(--[\w-]+)"', text)) | flags_in_scripts(heirs)


def check_keys(text):
    known = re.findall(r"^  (\w+\.\w+) ", help_of("run"), re.MULTILINE)
    for key in KEY.findall(text):
        assert key in known or key.endswith(FILE_ENDINGS), f"there is no key {key}"


def check_unrun(command):
    """Checks the flags and keys of a command without running it."""
    check_keys(command)
    for part in re.split(r"&&|\|| -- ", command.partition(" #")[0]):
        flags = set(FLAG.findall(part))
        if ours := re.match(rf"\s*{OUR_COMMAND}([a-z]+)(.*)", part):
            flags, known = set(FLAG.findall(ours[2])), flags_of(ours[1])
        elif script := re.match(r"\s*((?:benchmarks|examples|subprojects|tests)/\S+)", part):
            assert os.access(SOURCE / script[1], os.X_OK), f"{script[1]} cannot be run"
            known = flags_in_scripts([script[1]]) | FOREIGN_FLAGS
        elif part.split()[:1] == ["meson"]:
            options = re.findall(r"option\(\s*'(\w+)'", (SOURCE / "meson_options.txt").read_text())
            known = {"-C", *FOREIGN_FLAGS, *(f"-D{option}" for option in options)}
        else:
            continue
        assert flags <= known, f"there is no flag {min(flags - known)} for: {part}"


def check_quotes(text):
    """Checks the commands, flags, keys and paths that the prose quotes."""
    for quote in quotes_in(text):
        check_keys(quote)
        if re.match(rf"{OUR_COMMAND}|(benchmarks|tests)/\S+ ", quote):
            check_unrun(quote)
        elif quote.startswith("--"):
            known = flags_of() | flags_of("generate") | FOREIGN_FLAGS
            known |= flags_in_scripts(re.findall(r"^benchmarks/\S+", text, re.MULTILINE))
            assert set(FLAG.findall(quote)) <= known, f"there is no flag {quote}"
        elif re.fullmatch(
            r"(benchmarks|comm|docs|examples|include|src|tests)/[a-z0-9_./-]*", quote
        ):
            assert (SOURCE / quote).exists(), f"there is no {quote}"


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)", prose_of(path.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(path, text):
    prose = re.sub(r"`[^`]*`", "", prose_of(text))
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?![a-z]+:)([^)"]*)', prose):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    return broken


def sections_of(study):
    parts = re.split(r"^\[(\w+)\]", study, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2]))


def is_whole(sections):
    built_in = re.search(r"^name\b", sections.get("problem", ""), re.MULTILINE)
    return bool(built_in) or {"problem", "variables", "objectives"} <= sections.keys()


def stand_in_for(sections):
    """A study whose simulator answers with a 1 for each result that the sections declare."""
    study = {"variables": "\nx[2] = real 0 1\n", "objectives": "\nf[2] = minimize\n"} | sections
    results = "".join(study.get(name, "") for name in ("objectives", "constraints", "behaviours"))
    sizes = re.findall(r"^\w+(?:\[(\d+)\])? *=", results, re.MULTILINE)
    answer = " 1" * sum(int(size or 1) for size in sizes)
    return {"problem": f"\ncommand = while read -r line; do echo{answer}; done\n"} | study


def completed(block, last_whole):
    own = sections_of(block)
    if is_whole(own):
        return block
    others = last_whole or stand_in_for(own)
    # Two islands, so that a mixture of two algorithms fits. Links say their own number.
    others = {"islands": "\ncount = 2\n"} | others
    return block + "".join(f"[{name}]{text}" for name, text in others.items() if name not in own)


class Reader:
    """Someone at the top of a built project, who follows one page."""

    def __init__(self, scratch, page):
        self.page = page
        self.folder = scratch / "polydeme"
        self.results = []
        self.copy_project()
        for name, text in READERS_FILES.get(page, {}).items():
            (self.folder / name).write_text(text)
            (self.folder / name).chmod(0o755)
        tools = self.make_tools(scratch / "tools")
        # Within a batch job, launch would spread over its nodes.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("SLURM_", "PBS_"))}
        self.environment = inherited | {
            "PATH": f"{tools}:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(tools),
            "POLYDEME_MPIEXEC": MPIEXEC,
            "UCX_NET_DEVICES": "lo",
            "LC_ALL": "C.UTF-8",
        }

    def copy_project(self):
        shutil.copytree(SOURCE / "examples", self.folder / "examples")
        # The compiled examples find the library from where they really lie.
        shutil.copytree(
            BUILD / "examples",
            self.folder / "build/examples",
            ignore=shutil.ignore_patterns("*.p"),
            copy_function=lambda a, b: (shutil.copy if a.endswith(".ini") else os.symlink)(a, b),
        )
        (self.folder / "build/polydeme").symlink_to(POLYDEME)
        for name, lines in SHORTER.items():
            study = self.folder / name
            for line in lines if study.exists() else []:
                old = rf"^{re.escape(line.split()[0])} = .*\d.*"
                text, count = re.subn(old, line, study.read_text(), flags=re.MULTILINE)
                assert count == 1, f"{name} has no line for {line}"
                study.write_text(text)

    @staticmethod
    def make_tools(tools):
        tools.mkdir()
        (tools / "polydeme").symlink_to(POLYDEME)
        for name in ("mpirun", "mpiexec"):
            (tools / name).write_text(f'#!/bin/sh\nexec {shlex.quote(MPIEXEC)} "$@"\n')
            (tools / name).chmod(0o755)
        headers = shlex.join([f"-I{SOURCE}/include", f"-I{BUILD}"])
        (tools / "polydeme.pc").write_text(f"Name:\nDescription:\nVersion: 0\nCflags: {headers}\n")
        return tools

    def run(self, script):
        done = subprocess.run(
            ["timeout", "--kill-after=5", "200", "bash", "-e", "-o", "pipefail", "-c", script],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        has_failed = done.returncode != 0 or "runtime error" in done.stderr
        assert not has_failed, f"{script}\nexited with {done.returncode}:\n{done.stderr}"
        return done.stdout

    def write_files(self, blocks):
        written = set()
        for language, block in blocks:
            if (name := FILE_NAME.match(block)) and not commands_in(language, block):
                with open(self.folder / name[1], "a" if name[1] in written else "w") as file:
                    file.write(block)
                written.add(name[1])

    def run_block(self, language, block):
        setting = ""
        for command, shown in commands_in(language, block):
            if excuse_for(self.page, command):
                check_unrun(command)
                continue
            printed = self.run(setting + command)
            if command.startswith(("export ", "cd ")):
                setting += command + "\n"
            if shown is not None and not any(study in command for study in SHORTER):
                assert is_shown_by(shown, printed), f"{command}\nprinted:\n{printed}not:\n{shown}"
            self.results += re.findall(r" (?:--out|-o) (\S+)", command)
            self.results += re.findall(r" (\S+\.svg)\b", command)

    def check_studies(self, blocks):
        last_whole = None
        for block in (block for language, block in blocks if language == "ini"):
            (self.folder / "block.ini").write_text(completed(block, last_whole))
            self.run("polydeme check block.ini")
            if "sweep" in sections_of(block):
                self.run("polydeme sweep block.ini --dry-run")
            if is_whole(sections_of(block)):
                last_whole = sections_of(block)

    def check_results(self, text):
        """What the commands were to write is there, and so is all that the prose finds in it."""
        folders = tuple(f"{result}/" for result in self.results)
        for name in self.results + [
            quote for quote in quotes_in(text) if quote.startswith(folders)
        ]:
            assert (self.folder / name).exists(), f"no command wrote {name}"


def follow(page, text):
    blocks = FENCE.findall(text)
    check_quotes(text)
    with tempfile.TemporaryDirectory(prefix="polydeme-") as scratch:
        reader = Reader(Path(scratch), page)
        reader.write_files(blocks)
        for language, block in blocks:
            reader.run_block(language, block)
        reader.check_studies(blocks)
        reader.check_results(text)


class Pages(unittest.TestCase):
    """Has a test for each page."""

    def follow(self, path):
        need, is_there = NEEDS.get(path.name, ("", True))
        if not is_there and not os.environ.get("POLYDEME_TEST_NO_SKIP"):
            self.skipTest(f"{need} is missing")
        follow(path.name, path.read_text())


for path in PAGES:
    setattr(Pages, f"test_{path.stem.lower()}", lambda self, path=path: self.follow(path))


class Manual(unittest.TestCase):
    def test_every_link_and_anchor_resolves(self):
        pages = [*PAGES, SOURCE / "CONTRIBUTING.md"]
        broken = [
            (page.name, link) for page in pages for link in broken_links(page, page.read_text())
        ]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        table = PAGES[0].read_text().partition("## Manual")[2]
        self.assertEqual([page.name for page in PAGES[1:] if f"(docs/{page.name}" not in table], [])

    def test_the_sources_name_pages_that_exist(self):
        folders = [
            "benchmarks",
            "comm",
            "debian",
            "examples",
            "include",
            "operators",
            "src",
            "tests",
        ]
        search = ["grep", "-rIoE", r"\bdocs/\w+\.md", *folders]
        mentions = subprocess.check_output(search, cwd=SOURCE, text=True).splitlines()
        self.assertEqual([m for m in mentions if not (SOURCE / m.split(":")[-1]).exists()], [])

    def test_every_excuse_and_shortening_is_needed(self):
        commands = [
            (page.name, command)
            for page in PAGES
            for block in FENCE.findall(page.read_text())
            for command, _ in commands_in(*block)
        ]
        excuses = [excuse_for(*command) for command in commands]
        self.assertCountEqual(set(excuses) - {None}, EXCUSES.values())
        for study in SHORTER:
            self.assertTrue(any(study in command for _, command in commands), study)
        print(f"\n{excuses.count(None)} commands are run")
        for why in EXCUSES.values():
            print(f"{excuses.count(why)} are not, since {why}")


class Mistakes(unittest.TestCase):
    def test_a_wrong_page_fails(self):
        run = "polydeme run examples/zdt1.ini --set stop.evaluations=400 --out a"
        for text, complaint in {
            f"```sh\n{run} --silent\n```": "exited with 2",
            f"```sh\n{run} --set stop.evals=1\n```": "exited with 2",
            f"```sh\n{run}\n```\n`a/best.csv`": "no command wrote a/best.csv",
            f"```\n{run}\n```": "mark this block",
            "```console\n$ polydeme --version\npolydeme 0.0...\n```": "printed",
            "```ini\n[islands]\ncuont = 4\n```": "cuont",
            "```ini\n[sweep]\nrun.seed = 5..1\n```": "a range rises",
            "```sh\npolydeme launch a.ini --hostfile h --dry-run\n```": "no flag --dry-run",
            "```sh\nbenchmarks/auto.py --sedes 3\n```": "no flag --sedes",
            "```sh\nbenchmarks/islands.py --set islands.period=3\n```": "no key islands.period",
            "```sh\nmeson setup build -Dsimulated=enabled\n```": "no flag -Dsimulated",
            "`polydeme resume a --out b`": "no flag --out",
            "`polydeme continue a`": "no command continue",
            "`--silent`": "no flag --silent",
            "`stop.evals`": "no key stop.evals",
            "`examples/gone.ini`": "no examples/gone.ini",
        }.items():
            with self.subTest(text), self.assertRaisesRegex(AssertionError, complaint):
                follow("wrong.md", text)

    def test_a_wrong_link_is_found(self):
        text = '[a](LICENSE) [b](gone.md) [c](#manual) [d](docs/study.md#gone) <img src="gone.png">'
        self.assertEqual(
            broken_links(PAGES[0], text), ["gone.md", "docs/study.md#gone", "gone.png"]
        )


if __name__ == "__main__":
    unittest.main(verbosity=2)
