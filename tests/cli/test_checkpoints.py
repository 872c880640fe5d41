"""The files that a run is resumed from: which are kept, and what damage to them costs."""

import resource
import shutil
import unittest

from resuming import RECORDED, ResumeTest, contents, flip_a_bit
from support import BAD_INPUT, FAILED, HERE, built_in, comes_true, echo

FIXTURE = HERE.parent / "data" / "run"
HEADER, RECORD = 32, 56  # bytes of a journal of the beam


class Keeping(ResumeTest):
    def numbers(self, study):
        return [int(path.stem) for path in self.checkpoints(self.optimise(study))]

    def test_the_start_and_the_last_few(self):
        self.assertEqual(self.numbers(RECORDED), [0, 6, 9, 12])
        self.assertEqual(self.numbers(RECORDED | {"checkpoint.keep": 1}), [0, 12])
        self.assertEqual(self.numbers(built_in("zdt1")), [0, 250])
        self.assertEqual(self.numbers(built_in("zdt1") | {"stop.evaluations": 255}), [0, 20])
        self.assertEqual(self.numbers(built_in("zdt1") | {"checkpoint.seconds": "none"}), [0])

    def test_by_time(self):
        slow = echo("while read -r x; do sleep 0.001; echo $x; done") | {"stop.generations": 9}
        for mode in ("sync", "async"):
            study = slow | {"checkpoint.seconds": 0.001, "islands.count": 2, "islands.mode": mode}
            self.assertEqual(len(self.numbers(study)), 4)

    def test_journal_is_for_simulators(self):
        self.assertIn("journal", self.optimise(echo()).files())
        self.assertNotIn("journal", self.optimise(built_in("zdt1")).files())


class Damage(ResumeTest):
    def setUp(self):
        super().setUp()
        self.expected = self.optimise(RECORDED)
        self.dead = self.die(RECORDED, "at=evaluation call=305")
        self.take_questions()

    def assert_mended(self, run, notes, questions=360 - 304):
        run = self.resume(run, ranks=2)
        self.assert_ends_as(self.expected, run)
        self.assertEqual(run.stderr.count("note:"), len(notes), run.stderr)
        for note in notes:
            self.assertIn(note, run.stderr)
        self.assertEqual(self.take_questions().total(), questions)

    def test_checkpoint_is_named_and_the_one_before_is_used(self):
        for harm in (
            lambda path: flip_a_bit(path, 900),
            lambda path: path.write_bytes(path.read_bytes()[:-9]),
            lambda path: path.write_bytes(b""),
            lambda path: shutil.copy(self.expected.folder / "checkpoints" / path.name, path),
        ):
            run = self.copy_of(self.dead)
            latest = self.checkpoints(run)[-1]
            harm(latest)
            self.assert_mended(run, [str(latest)])
            self.assertIn("resuming after generation 6,", run.text("logs/rank-0.log"))

    def test_all_but_one(self):
        for spared in (0, -1):
            run = self.copy_of(self.dead)
            paths = self.checkpoints(run)
            del paths[spared]
            for path in paths:
                flip_a_bit(path, 100)
            self.assert_mended(run, [path.name for path in (paths if spared == 0 else paths[:1])])

    def test_all(self):
        for path in self.checkpoints(self.dead):
            flip_a_bit(path, 100)
        before = contents(self.dead.folder)
        self.assert_error(self.resume(self.dead, ranks=2), BAD_INPUT, "no checkpoint")
        self.assertEqual(contents(self.dead.folder), before)

    def test_torn_last_record(self):
        for name in ("rank-0.journal", "run.journal"):
            path = self.dead.folder / "journal" / name
            path.write_bytes(path.read_bytes()[:-5])
        self.assert_mended(self.dead, [], questions=360 - 303)
        size = (self.dead.folder / "journal" / "run.journal").stat().st_size
        self.assertEqual((size - HEADER) % RECORD, 0)

    def test_record_in_the_middle(self):
        flip_a_bit(self.dead.folder / "journal" / "rank-0.journal", HEADER + 301 * RECORD + 20)
        self.assert_mended(self.dead, ["1 damaged record"], questions=360 - 303)

    def test_table_that_was_removed(self):
        (self.dead.folder / "history.csv.part").unlink()
        self.assert_mended(self.dead, ["history.csv"] * 3)

    def test_tables_that_were_edited_are_kept(self):
        (self.dead.folder / "history.csv.changed").write_text("from an earlier time")
        edited = {}
        for name, row, kept in (("evaluations", 200, "changed"), ("history", 7, "changed-2")):
            table = self.dead.folder / f"{name}.csv.part"
            text = edited[f"{name}.csv.{kept}"] = table.read_text().replace(f"\n{row},", "\nbest,")
            table.write_text(text)
        run = self.resume(self.dead)
        self.assert_ends_as(self.expected, run)
        for name, text in edited.items():
            self.assertIn(name, run.stderr)
            self.assertEqual(run.text(name), text)
        self.assertEqual(run.text("history.csv.changed"), "from an earlier time")

    def test_journals_that_were_removed(self):
        shutil.rmtree(self.dead.folder / "journal")
        self.assert_mended(self.dead, ["run.journal is gone"], questions=90)

    def test_journal_is_read_even_if_no_more_is_to_be_written(self):
        self.assert_ends_as(self.expected, self.resume(self.dead, {"checkpoint.journal": "no"}))
        self.assertEqual(self.take_questions().total(), 360 - 304)

    def test_summary_is_that_of_the_files(self):
        run = self.optimise(built_in("zdt1") | {"stop.generations": 5000})
        flip_a_bit(self.checkpoints(run)[-1], 100)
        run = self.resume(run, {"stop.seconds": 0.001})
        self.assertEqual(run.summary["stop_reason"], "seconds")
        self.assertEqual(run.summary["evaluations"], len(run.table("evaluations.csv")))


class Guards(ResumeTest):
    def start_held(self, study, *arguments):
        """Returns the job and its rank, once the evaluator waits for the file go."""
        gate = "touch $PPID.rank; until [ -e go ]; do sleep 0.01; done; cat"
        self.write_study(echo(gate) | study)
        (self.scratch / "go").unlink(missing_ok=True)
        for path in self.scratch.glob("*.rank"):
            path.unlink()
        job = self.start(*arguments)
        self.assertTrue(comes_true(lambda: any(self.scratch.glob("*.rank"))))
        return job

    def let_finish(self, job):
        (self.scratch / "go").touch()
        run = self.finish(job)
        run.folder = self.scratch / "run"
        return run

    def test_second_job_is_kept_out(self):
        job = self.start_held({}, "run", "study.ini", "--out", "run")
        shutil.rmtree(self.scratch / "run" / "logs")
        self.assert_error(self.polydeme("resume", "run", ranks=2), BAD_INPUT, "another job", "run")
        run = self.let_finish(job)
        self.assert_ends_as(self.optimise("study.ini"), run)

    def test_full_disk_leaves_the_last_checkpoint_alone(self):
        study = {"algorithm.population": 300, "checkpoint.journal": "no", "checkpoint.keep": 1}
        study |= {"stop.generations": 2, "output.evaluations": "no"}
        first = self.let_finish(self.start_held(study, "run", "study.ini", "--out", "run"))
        good = self.checkpoints(first)[-1]
        data = good.read_bytes()
        more = ("--set=stop.generations=6", "--set=checkpoint.generations=1")
        job = self.start_held(study, "resume", "run", *more)
        resource.prlimit(job.pid, resource.RLIMIT_FSIZE, (len(data) // 2,) * 2)
        run = self.let_finish(job)
        self.assert_error(run, FAILED, "cannot write run/checkpoints/", "polydeme resume run")
        self.assertEqual(run.summary["status"], "failed")
        self.assertEqual(sorted(good.parent.glob("0*"))[1:], [good])
        self.assertEqual(good.read_bytes(), data)
        self.assert_done(self.resume(run))
        self.assertEqual(run.text("front.csv"), self.optimise("study.ini", *more).text("front.csv"))


class Formats(ResumeTest):
    def test_version_1(self):
        """tests/data/README.md says how this run died."""
        folder = shutil.copytree(FIXTURE, self.scratch / "old")
        expected = self.optimise(folder / "study.ini", "--set=output.reference=auto")
        run = self.polydeme("resume", folder, ranks=2)
        run.folder = folder
        self.assert_ends_as(expected, run)
        self.assertNotIn("note:", run.stderr)
        self.assertIn("after generation 4, with 12 journalled", run.text("logs/rank-0.log"))
        self.assertEqual(run.summary["earlier_evaluations"], 44)

    def test_every_algorithms_memory_and_the_inline_forms_of_version_1(self):
        further = "--set=stop.generations=9"
        for name, evaluations in {"algorithms": 168, "fronts": 96, "scheduling": 24}.items():
            folder = shutil.copytree(FIXTURE.with_name(name), self.scratch / name)
            expected = self.optimise(folder / "study.ini", further, "--set=output.reference=auto")
            run = self.polydeme("resume", folder, further)
            run.folder = folder
            self.assert_done(run)
            self.assertIn("resuming after generation 4", run.text("logs/rank-0.log"))
            self.assertEqual(run.summary["earlier_evaluations"], evaluations)
            self.assertEqual(run.text("population.csv"), expected.text("population.csv"))

    def test_outage_of_version_1(self):
        folder = shutil.copytree(FIXTURE.with_name("outage"), self.scratch / "old")
        expected = self.optimise(folder / "study.ini", "--set=output.reference=auto")
        run = self.polydeme("resume", folder, ranks=2)
        run.folder = folder
        self.assert_ends_as(expected, run)
        self.assertEqual(run.text("failures.csv"), expected.text("failures.csv"))
        self.assertEqual(run.summary["earlier_evaluations"], 11)


if __name__ == "__main__":
    unittest.main()
