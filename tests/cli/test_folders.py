"""A run never overwrites anything, and never leaves half a file."""

import resource
import unittest

from support import BAD_INPUT, DONE, FAILED, CommandTest, built_in, comes_true, echo

ODD_NAMES = ["two words", 'it\'s "so"', "a ;b #c", "$HOME `id` %s", "Brücke 桥", " padded "]


def snapshot(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in folder.rglob("*")
    }


class Folders(CommandTest):
    def assert_untouched(self, out, *causes):
        study = self.write_study(echo("touch started; cat") | {"islands.count": 3})
        before = snapshot(self.scratch)
        for ranks in (1, 3):
            outcome = self.polydeme("run", study, "--out", out, ranks=ranks)
            self.assert_error(outcome, BAD_INPUT, *causes)
            self.assertEqual(snapshot(self.scratch), before)

    def test_earlier_run(self):
        earlier = self.optimise(echo()).folder
        self.assert_untouched(earlier, str(earlier), "not empty")

    def test_folder_with_a_hidden_file(self):
        (self.scratch / "notes").mkdir()
        (self.scratch / "notes" / ".draft").write_text("mine")
        self.assert_untouched("notes/", "notes", "not empty")

    def test_file(self):
        (self.scratch / "thesis").write_text("mine")
        self.assert_untouched("thesis", "thesis")
        self.assert_untouched("thesis/run", "thesis")

    def test_no_name(self):
        self.assert_untouched("", "needs a name")

    def test_empty_folder_and_missing_parents_are_welcome(self):
        (self.scratch / "empty").mkdir()
        for out in ("empty", "new/deep/run/"):
            self.assert_done(self.polydeme("run", self.write_study(echo()), "--out", out))
            self.assertTrue((self.scratch / out / "front.csv").exists())

    def test_mistyped_command_does_not_use_up_the_folder(self):
        for ranks in (1, 3):
            out = f"--out=run{ranks}"
            study = self.write_study(echo("./typo") | {"islands.count": 2})
            for flags in ([out], []):
                self.assert_error(self.polydeme("run", study, *flags, ranks=ranks), BAD_INPUT)
            self.assertEqual(list(self.scratch.glob("runs/*")), [])
            self.assert_done(self.polydeme("run", self.write_study(echo()), out, ranks=ranks))

    def test_default_folders_count_up(self):
        study = self.write_study(echo(), "wing.v2.ini")
        for number, ranks in ((1, 1), (2, 3), (3, 1)):
            outcome = self.polydeme("run", study, ranks=ranks)
            self.assertIn(f"runs/wing.v2-00{number}", outcome.stdout)
            self.assertEqual(len(list(self.scratch.glob("runs/*"))), number)
            self.assertEqual(len(list(self.scratch.glob("runs/*/front.csv"))), number)

    def test_runs_started_at_once_get_a_default_folder_each(self):
        study = self.write_study(echo())
        for job in [self.start("run", study) for _ in range(4)]:
            self.assert_done(self.finish(job))
        self.assertEqual(len(list(self.scratch.glob("runs/*/front.csv"))), 4)

    def test_one_of_the_runs_started_at_once_gets_a_named_folder(self):
        study = self.write_study(echo())
        jobs = [self.start("run", study, "--out=run", f"--set=run.seed={i}") for i in range(4)]
        outcomes = [self.finish(job) for job in jobs]
        codes = [outcome.code for outcome in outcomes]
        self.assertCountEqual(codes, [DONE, BAD_INPUT, BAD_INPUT, BAD_INPUT])
        winner = outcomes[codes.index(DONE)]
        winner.folder = self.scratch / "run"
        self.assert_same_results(winner, self.optimise(echo() | {"run.seed": codes.index(DONE)}))

    def test_odd_names_of_studies_and_folders(self):
        for name in ODD_NAMES:
            with self.subTest(name):
                home = self.scratch / name
                home.mkdir()
                (home / "model.sh").write_text("cat\n")
                study = self.write_study(echo("sh model.sh"), f"{name}/{name}.ini")
                first = self.polydeme("run", study, ranks=2)
                self.assert_done(first)
                first.folder = self.scratch / "runs" / f"{name}-001"
                again = self.polydeme("run", first.folder / "study.ini", "--out", home / name)
                self.assert_done(again)
                again.folder = home / name
                self.assert_same_results(first, again)


class FailedWrites(CommandTest):
    def run_with_file_limit(self, study, size, ranks):
        """MPI makes large files as it starts, so the limit comes while the evaluators wait."""
        gate = "touch $PPID.rank; until [ -e go ]; do sleep 0.01; done; cat"
        study = self.write_study(echo(gate) | {"islands.count": 3} | study)
        job = self.start("run", study, "--out", "run", ranks=ranks)
        self.assertTrue(comes_true(lambda: len(list(self.scratch.glob("*.rank"))) == ranks))
        for path in self.scratch.glob("*.rank"):
            resource.prlimit(int(path.stem), resource.RLIMIT_FSIZE, (size, size))
        (self.scratch / "go").touch()
        outcome = self.finish(job)
        outcome.folder = self.scratch / "run"
        return outcome

    def assert_cannot_write(self, name, study, ranks, parts=()):
        study = {"checkpoint.journal": "no", "checkpoint.seconds": "none"} | study
        run = self.run_with_file_limit(study, 8000, ranks)
        self.assert_error(run, FAILED, f"cannot write run/{name}", "File too large")
        self.assertNotIn(name, run.files())
        self.assertEqual([path.name for path in run.folder.glob("*.part")], list(parts))
        self.assertEqual(run.summary["status"], "failed")
        return run

    def test_table_that_grows_ends_the_run_and_keeps_its_rows(self):
        part = "evaluations.csv.part"
        study = {"stop.generations": 10**9, "output.history": 10**6, "output.migrations": "no"}
        run = self.assert_cannot_write("evaluations.csv", study, ranks=3, parts=[part])
        self.assertIn(part, run.stderr)
        self.assertEqual(len(run.text(part)), 8000)

    def test_table_written_at_the_end(self):
        study = {"algorithm.population": 100, "output.evaluations": "no", "stop.generations": 1}
        self.assert_cannot_write("population.csv", study, ranks=1)

    def test_journal(self):
        study = {
            "algorithm.population": 300,
            "output.evaluations": "no",
            "checkpoint.journal": "yes",
        }
        self.assert_cannot_write("journal/rank-0.journal", study, ranks=1)

    def test_standard_output(self):
        with open("/dev/full", "w") as full:
            outcome = self.polydeme("check", self.write_study(built_in("zdt1")), stdout=full)
        self.assert_error(outcome, FAILED, "standard output", "No space left")


if __name__ == "__main__":
    unittest.main()
