"""Reading an instance, as users have it and as they get it wrong."""

import json
import unittest

from support import BAD_INPUT, CommandTest

STUDY = {"problem.name": "scheduling", "problem.instance": "tasks.json"}
CLEAN = (
    '{"meta":{"n":2,"m":2,"k":1},"cpudata":{"nb_p":[1,2],"t1":[40,25],"t2":[30,18]},'
    '"gpudata":{"t1":12,"t2":20}}'
)
FAULTS = [
    ('"n":2', '"n":3', "meta.n is 3, but cpudata has 2 tasks; t3 is missing"),
    ('"n":2', '"n":1', "meta.n is 1, but cpudata has 2 tasks"),
    ('"n":2', '"n":0', "meta.n, the number of tasks, must be a whole number from 1 to 40000"),
    ('"n":2', '"n":99999999999999999999', "from 1 to 40000, not 1e+20"),
    ('"n":2,', "", "meta.n, the number of tasks, is missing"),
    ('"m":2', '"m":2.5', "meta.m, the number of cores, must be a whole number"),
    ('"m":2', '"m":1', "cpudata.nb_p, given meta.m, must be a whole number from 1 to 1, not 2"),
    ('"k":1', '"k":-1', "meta.k, the number of GPUs, must be"),
    ('"k":1', '"k":"1"', 'not "1"'),
    ('"t1":[40,25],', "", "t1 is in gpudata, but is missing from cpudata"),
    (',"t2":20', "", "t2 is missing from gpudata"),
    ("[30,18]", "[30]", "cpudata.t2 has the length 1, but cpudata.nb_p has 2"),
    ("[30,18]", "30", "cpudata.t2 has the length 1"),
    ("[30,18]", "[30,18,9]", "cpudata.t2 has the length 3"),
    ("[30,18]", "[30,-18]", "cpudata.t2: the time -18 is negative"),
    ("[30,18]", '[30,"NA"]', 'cpudata.t2: the time "NA" is not a number'),
    ("[30,18]", "[30,1e300]", "cpudata.t2: the time 1e+300 is past the limit"),
    (":20", ":-0.5", "gpudata.t2: the time -0.5 is negative"),
    (":20", ":null", "gpudata.t2: the time null is not a number"),
    (":20", ":[20,10]", "gpudata.t2 has the length 2"),
    (":20", ":NaN", "tasks.json:1: this is not valid JSON"),
    (',"t2":20', '\n,"t1":20', "tasks.json:2: ", "duplicate"),
    ("[1,2]", "[2,2]", "cpudata.nb_p lists 2 twice"),
    ("[1,2]", "[]", "cpudata.nb_p, the numbers of cores that a task may take, is empty"),
    ('"nb_p":[1,2],', "", "cpudata.nb_p, the numbers of cores that a task may take, is missing"),
    ('"t2"', r'"t\n2"', "is no name for a task"),
    ('"gpudata"', '"gpu"', '"gpudata" is missing'),
    (CLEAN, "[]", '"meta" is missing'),
    (CLEAN, "", "tasks.json:1: this is not valid JSON"),
    ("[30,18]", "[" + "0," * 2_000_000 + "0]", "past the limit of 1000000 times"),
]


class Instances(CommandTest):
    def check(self, text, changes=None):
        (self.scratch / "tasks.json").write_bytes(text.encode())
        return self.polydeme("check", self.write_study(STUDY | (changes or {})))

    def resolved(self, text):
        outcome = self.check(text)
        self.assert_done(outcome)
        return outcome.stdout

    def test_the_resolved_study_holds_the_instance(self):
        (line,) = (line for line in self.resolved(CLEAN).splitlines() if "instance" in line)
        self.assertEqual(json.loads(line.removeprefix("instance = ")), json.loads(CLEAN))

    def test_other_spellings_give_the_same_study(self):
        expected = self.resolved(CLEAN)
        for text in (
            "\ufeff" + json.dumps(json.loads(CLEAN), indent="\t").replace("\n", "\r\n") + "\r\n",
            '{"gpudata":{"t2":[20],"t1":[1.2e1]},"note":"x","meta":{"k":[1],"m":[2.0],"n":[2]},'
            '"cpudata":{"t2":[18,30],"t1":[25,40],"nb_p":[2,1]}}',
        ):
            self.assertEqual(self.resolved(text), expected)

    def test_bare_numbers_and_no_gpu(self):
        start = '{"meta":{"n":1,"m":1,"k":0},"cpudata":'
        expected = self.resolved(start + '{"nb_p":[1],"t1":[5]},"gpudata":{"t1":1}}')
        self.assertIn("makespan = 5", expected)
        for end in ("}", ',"gpudata":[]}', ',"gpudata":null}'):
            self.assertEqual(self.resolved(start + '{"nb_p":1,"t1":5}' + end), expected)

    def test_faults_are_named(self):
        for old, new, *causes in FAULTS:
            with self.subTest(causes[0]):
                outcome = self.check(CLEAN.replace(old, new))
                self.assert_error(outcome, BAD_INPUT, "tasks.json", *causes)

    def test_faults_name_their_line(self):
        """In a file with a line for each value, where keys of the same name come earlier."""
        note = {"note": {"cpudata": {"t2": 'a "t2": ]}'}, "meta": [[1], {"n": 1}]}}
        text = json.dumps(note | json.loads(CLEAN), indent=1).replace("\n", "\r\n")
        for old, new in (
            ('"n": 2', '"n": 3'),
            ('"m": 2', '"m": "two"'),
            ('"k": 1', '"k": -1'),
            ("   2\r", "   1.5\r"),
            ("   18\r", "   -18\r"),
            ('"t2": [', '"\\u0074\\u0032": [7,'),
            ('"t2": 20', '"t2": null'),
            ('"t2": 20', '"t9": 20'),
            ('"gpudata": {\r\n  "t1": 12,', '"gpudata": {'),
        ):
            with self.subTest(new):
                line = text[: text.index(old)].count("\n") + 1
                outcome = self.check("\ufeff" + text.replace(old, new))
                self.assert_error(outcome, BAD_INPUT, f"tasks.json:{line}: ")

    def test_faults_of_the_study(self):
        for changes, cause in (
            ({"problem.instance": "no.json"}, "study.ini:3: problem.instance = no.json: cannot"),
            ({"problem.instance": '{"meta":1}'}, '"meta" is not an object'),
            ({"problem.variables": 5}, "scheduling takes its size from problem.instance"),
            ({"problem.name": "zdt1"}, "goes with problem.name = scheduling only"),
            ({"problem.gpu_power": -1}, "problem.gpu_power = -1: it must be a number from 0"),
            ({"objectives.cost": "minimize"}, "scheduling has its own objectives"),
        ):
            self.assert_error(self.check(CLEAN, changes), BAD_INPUT, cause)
        lacking = self.polydeme("check", self.write_study({"problem.name": "Scheduling"}))
        self.assert_error(lacking, BAD_INPUT, "it needs problem.instance")

    def test_the_path_is_relative_to_the_study(self):
        (self.scratch / "far").mkdir()
        (self.scratch / "far" / "tasks.json").write_text(CLEAN)
        self.assert_done(self.polydeme("check", self.write_study(STUDY, "far/study.ini")))


if __name__ == "__main__":
    unittest.main()
