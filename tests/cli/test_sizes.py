"""Past each limit of docs/limits.md comes a refusal, under a cap on memory, CPU time and disk.

The dearest refusals are printed at the end."""

import os
import resource
import signal
import subprocess
import unittest

from support import BAD_INPUT, FAILED, PATIENCE, POLYDEME, CommandTest, Outcome, echo

MIB = 1 << 20
MOST_MEMORY = 256 * MIB
MOST_SECONDS = 20  # of CPU time, with room for a sanitizer without optimisation

# AddressSanitizer reserves terabytes of addresses, so it has to keep the cap itself.
IS_SANITIZED = subprocess.call(["grep", "-q", "__asan_init", POLYDEME]) == 0

ZDT1 = {"problem.name": "zdt1", "algorithm.name": "nsga2"}
SCHEDULING = {"problem.name": "scheduling", "problem.instance": "tasks.json"}
WORD = {"problem.library": "none.so", "objectives.cost": "min", "algorithm.population": 2}
WIDE_WORD = WORD | {"variables.word": f"genome {4 * MIB}"}
OWN = echo()
ONE = {key: value for key, value in OWN.items() if key != "objectives.gain"}
MANY = {key: value for key, value in OWN.items() if not key.startswith("variables")}
MANY |= {"variables.x[100000]": "real 0 1", "algorithm.name": "nsga2"}
RING = ZDT1 | {"islands.count": 1000, "algorithm.population": 1000, "islands.migrants": 1000}
MAPELITES = ONE | {"algorithm.name": "mapelites"}
CMOEA = OWN | {"algorithm.name": "cmoea", "algorithm.combination": "mean"}
DTLZ = {"problem.name": "dtlz2", "problem.objectives": 8, "algorithm.population": 100000}

STUDIES = [
    (ZDT1 | {"algorithm.population": 99999999999999}, "from 2 to 1000000"),
    (ZDT1 | {"islands.count": 4000000000}, "from 1 to 100000"),
    (ZDT1 | {"problem.variables": "1e999"}, "from 2 to 100000"),
    (ZDT1 | {"islands.count": "1e5", "algorithm.population": "1e6"}, "500 million"),
    (ZDT1 | {"islands.count": "1e5", "islands.topology": "full"}, "the limit is 2097152"),
    (RING | {"islands.topology": "full"}, "5 billion"),
    (RING | {"islands.delay": 1000, "islands.interval": 1}, "delay = 1000: 1000 migrations"),
    (RING | {"islands.mode": "async", "islands.queue": 1000}, "queue = 1000: 1000 migrations"),
    (ZDT1 | {"algorithm.name": "+".join(["gde3"] * 33), "islands.count": 33}, "32"),
    (OWN | {"variables.y[99999999999]": "binary"}, "from 1 to 100000"),
    (MANY | {"variables.y": "binary"}, "100000 variables"),
    (OWN | {"objectives.f[128]": "min"}, "128 objectives"),
    (OWN | {"constraints.g[10001]": "at most 0"}, "10000"),
    (OWN | {"behaviours.b[10001]": "real"}, "10000"),
    (OWN | {"variables." + "y" * 101: "binary"}, "100 bytes"),
    (OWN | {"variables.y": "choice " + " ".join(f"c{i}" for i in range(1001))}, "1000"),
    (WORD | {"variables.word": "genome 99999999999"}, "4194304"),
    (WIDE_WORD | {"algorithm.population": 1000}, "500 million"),
    (WIDE_WORD | {"algorithm.start": "| 0x61 " * 500}, "500 designs, but the first"),
    (MAPELITES | {"behaviours.b[10000]": "grid 0 1 1000000"}, "1000000 cells"),
    (MAPELITES | {"behaviours.b": "grid 0 1 1000000", "islands.count": 1000}, "500 million"),
    (CMOEA | {"algorithm.bins": 100000, "algorithm.bin_size": 10000}, "500 million"),
    (ZDT1 | {"algorithm.name": "auto", "islands.count": 100000}, "500 million"),
    *((DTLZ | {"algorithm.name": name}, name) for name in ("nsga3", "moead", "smsemoa")),
    (MANY | {"problem.command": "echo" + " {{x}}" * 11}, "1000000 values"),
    (MANY | {"problem.command": "echo {{x}}"}, "128 KiB"),
]

costs = []


def tearDownModule():
    print()
    for unit, column in (("CPU seconds", 0), ("MiB", 1)):
        for cost in sorted(costs, key=lambda cost: -cost[column])[:5]:
            print(f"{cost[column]:8.2f} {unit}: {cost[2]}")


class CappedTest(CommandTest):
    def capped(self, *arguments, memory=MOST_MEMORY, stdin=subprocess.DEVNULL):
        def set_caps():
            resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
            resource.setrlimit(resource.RLIMIT_FSIZE, (300 * MIB, 300 * MIB))
            if not IS_SANITIZED:
                resource.setrlimit(resource.RLIMIT_AS, (memory + 1024 * MIB,) * 2)
            signal.alarm(PATIENCE)

        memory *= 2 if IS_SANITIZED else 1
        own = f":quarantine_size_mb=16:hard_rss_limit_mb={2 * memory // MIB}"
        errors = self.scratch / "stderr"
        with open(errors, "wb") as stderr:
            process = subprocess.Popen(
                [POLYDEME, *map(str, arguments)],
                cwd=self.scratch,
                env={"UCX_NET_DEVICES": "lo", **os.environ}
                | {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + own},
                stdin=stdin,
                stdout=subprocess.DEVNULL,
                stderr=stderr,
                preexec_fn=set_caps,
            )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        outcome = Outcome(process.returncode, "", errors.read_text(errors="replace"))
        self.assertNotRegex(outcome.stderr, "Sanitizer|runtime error")
        self.assertLess(usage.ru_maxrss << 10, memory, outcome.stderr)
        last_line = outcome.stderr.rpartition("polydeme: ")[2].partition("\n")[0]
        costs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, last_line[:110]))
        return outcome

    def assert_refused(self, arguments, *causes, **options):
        with self.subTest(causes[0]):
            self.assert_error(self.capped(*arguments, **options), BAD_INPUT, *causes)

    def assert_study_refused(self, study, *causes, **options):
        arguments = ["run", self.write_study(study), "--out=out"]
        self.assert_refused(arguments, *causes, **options)
        self.assertFalse((self.scratch / "out").exists())

    def write(self, name, piece, count=1, head=""):
        """Piece by piece, since a child's peak memory starts from this process's own."""
        with open(self.scratch / name, "w") as file:
            file.write(head)
            for done in range(0, count, 10000):
                file.write(piece * min(10000, count - done))
        return name

    def endless(self, line):
        source = subprocess.Popen(["yes", line], stdout=subprocess.PIPE)
        self.addCleanup(source.wait)
        self.addCleanup(source.stdout.close)
        return source.stdout


class Settings(CappedTest):
    def test_keys_and_their_products(self):
        for study, cause in STUDIES:
            self.assert_study_refused(study, cause, "study.ini:")

    def test_flags(self):
        study = self.write_study(ZDT1)
        for arguments, cause in (
            (["check", study, "--ranks", 4000000000], "from 1 to 1000000"),
            (["launch", study, "-n", "4e9"], "from 1 to 1000000"),
            (["launch", study, "--per-node", 10**30], "from 1 to 1000000"),
            (["launch", "-n", 1, "--", "true", *["word"] * 900], "900 arguments"),
            (["generate", "scheduling", "-n", 99999999999], "from 1 to 40000"),
            (["generate", "scheduling", "-n", 40000, "-m", 10000], "limit of 1000000"),
        ):
            self.assert_refused(arguments, cause)

    def test_sweeps(self):
        study = self.write_study(ZDT1)
        for settings, cause in (
            (["run.seed=1..99999999999999"], "100,000 cells"),
            (["run.seed=1..1000", "islands.interval=1..1000"], "1000000 cells"),
            ([f"variables.v{i}=binary" for i in range(65)], "64 keys"),
        ):
            self.assert_refused(["sweep", study, *(f"--set=sweep.{s}" for s in settings)], cause)
        self.assert_refused(["sweep", *[study] * 401], "400 studies")


class Files(CappedTest):
    def test_that_never_end(self):
        for name, line in (("/dev/zero", None), ("/dev/stdin", "0 1")):

            def source(line=line):
                return {"stdin": self.endless(line)} if line else {}

            self.assert_refused(["run", name], "32 MiB", **source())
            self.assert_study_refused(ZDT1 | {"islands.topology": name}, "32 MiB", **source())
            self.assert_study_refused(SCHEDULING | {"problem.instance": name}, "32 MiB", **source())
            hosts = ["launch", self.write_study(ZDT1), "--hostfile", name]
            self.assert_refused(hosts, "32 MiB", **source())
        self.assert_study_refused(ZDT1 | {"algorithm.start": "/dev/zero"}, "zero bytes")
        self.assert_refused(["rank", "/dev/zero"], "zero bytes")

    def test_table_that_never_ends(self):
        stdin = self.endless("1," * 1000)
        self.assert_refused(["rank", "-"], "1 GiB", memory=1200 * MIB, stdin=stdin)

    def test_rows_and_columns(self):
        self.assert_refused(["rank", self.write("wide.csv", "1,", 200001)], "200000 cells")
        tall = self.write("tall.csv", "1\n", 10000101)
        self.assert_refused(["rank", tall], "10 million rows", memory=600 * MIB)

    def test_short_rows_of_wide_designs(self):
        words = self.write("words.csv", "0x61\n", 100000, head="word\n")
        self.assert_study_refused(WIDE_WORD | {"algorithm.start": words}, "100000 designs, but")
        self.assert_refused(["eval", self.write_study(WIDE_WORD), words], "500 million", words)

    def test_links(self):
        links = self.write("all.edges", "0 1\n", 2**20 + 1)
        self.assert_study_refused(ZDT1 | {"islands.topology": links}, "1048576 links")

    def test_values_of_an_instance(self):
        for piece, count in (("0,", 3000000), ("[" * 999 + "]" * 999 + ",", 10000)):
            self.write("tasks.json", piece, count, head="[")
            self.assert_study_refused(SCHEDULING, "limit of 1000000")

    def test_inputs(self):
        self.write("a", "")
        self.assert_study_refused(OWN | {"problem.inputs": "a " * 10001}, "limit is 10000")


class Output(CappedTest):
    """A flood fails its evaluation, and fills neither the memory nor the log."""

    def assert_fails(self, problem, cause):
        self.run_count += 1
        folder = self.scratch / f"run-{self.run_count}"
        study = {key: value for key, value in OWN.items() if key != "problem.command"}
        study |= {f"problem.{key}": value for key, value in problem.items()}
        with self.subTest(problem):
            path = self.write_study(study | {"stop.evaluations": 1})
            self.assert_error(self.capped("run", path, "--out", folder), FAILED, cause)
            self.assertIn("garbled", (folder / "failures.csv").read_text())
            self.assertLess((folder / "logs/rank-0.log").stat().st_size, 6 * MIB)
        return folder

    def test_endless_line(self):
        (self.scratch / "model.py").write_text(
            "def evaluate(x):\n    while True:\n        print('x' * 65536, end='')\n"
        )
        for problem in (
            {"command": "cat /dev/zero"},
            {"command": "read x; cat /dev/zero >&2"},
            {"command": "read x; cat /dev/zero", "answer_prefix": "RESULT"},
            {"command": "cat /dev/zero; : {{x}}"},
            {"command": "cat /dev/zero >&2; : {{x}}"},
            {"python": "model.py"},
        ):
            self.assert_fails(problem, "a line of over 16 MiB")
        self.assert_fails({"command": "read x; cat /dev/zero"}, "a line of over 1 MiB")

    def test_the_limit_of_a_line_is_exact(self):
        for size, failures in {16 * MIB: 0, 16 * MIB + 1: 3}.items():
            line = f"head -c {size} /dev/zero >&2; echo >&2; echo {{{{x}}}}"
            run = self.attempt(echo(line) | {"stop.evaluations": 3})
            self.assertEqual(run.summary["failed_evaluations"], failures)

    def test_endless_lines(self):
        chatter = {"answer_prefix": "RESULT"}
        run = self.assert_fails(chatter | {"command": "read x; yes"}, "over 5 million lines")
        self.assertIn("output is left out", (run / "logs/rank-0.log").read_text())
        self.assert_fails(chatter | {"command": f"read x; yes {'y' * 5000} >&2"}, "over 256 MiB")

    def test_result_file(self):
        problem = {"command": "truncate -s 200M out; : {{x}}", "result_file": "out"}
        self.assert_fails(problem, "32 MiB")

    def test_each_design_has_the_whole_allowance(self):
        """Together they print more than one line may hold, and more than the log takes for one."""
        command = "while read x; do head -c 3000000 /dev/zero >&2; echo $x; done"
        run = self.optimise(echo(command) | {"stop.evaluations": 7})
        self.assertEqual(run.summary["failed_evaluations"], 0)
        self.assertNotIn("left out", run.text("logs/rank-0.log"))


if __name__ == "__main__":
    unittest.main()
