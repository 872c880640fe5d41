"""polydeme generate scheduling: its laws, its flags and its refusals."""

import json
import math
import re
import statistics
import unittest

from support import BAD_INPUT, FAILED, CommandTest

DEFAULTS = {
    "sfrac_min": 0,
    "sfrac_max": 0.5,
    "min_seq_time": 10,
    "max_seq_time": 100,
    "gpu_min_factor": 0.1,
    "gpu_max_factor": 1.5,
    "gpu_mean_factor": 0.5,
    "gpu_sd_factor": 0.5,
}
TASKS = 4000


def beta_3_5(x):
    """The integral of the density 105 x^2 (1 - x)^4."""
    return 105 * sum(math.comb(4, j) * (-1) ** j * x ** (j + 3) / (j + 3) for j in range(5))


class Generator(CommandTest):
    def generate(self, *flags, **options):
        return self.polydeme("generate", "scheduling", *flags, **options)

    def draws(self, changes):
        """Each task's time on one core, sequential fraction and GPU factor."""
        flags = (f"--{name}={value}" for name, value in changes.items())
        instance = json.loads(self.generate("-s", 1, "-n", TASKS, "-m", 4, *flags).stdout)
        rows = []
        for name, on_gpu in instance["gpudata"].items():
            times = instance["cpudata"][name]
            fraction = 2 * times[1] / times[0] - 1
            for cores, time in enumerate(times, 1):
                self.assertAlmostEqual(time / times[0], fraction + (1 - fraction) / cores)
            rows.append((times[0], fraction, on_gpu / times[-1]))
        return list(zip(*rows, strict=True))

    def assert_follows(self, values, least, most, law):
        """Kolmogorov and Smirnov's test, at a level of 1e-5. `law` may lack its scale and shift."""
        self.assertTrue(least - 1e-12 <= min(values) and max(values) <= most + 1e-12)
        shares = [(law(x) - law(least)) / (law(most) - law(least)) for x in sorted(values)]
        distance = max(abs(share - (i + 0.5) / TASKS) for i, share in enumerate(shares))
        self.assertLess(distance * math.sqrt(TASKS), 2.5)

    def assert_laws(self, changes):
        given = DEFAULTS | changes
        times, fractions, factors = self.draws(changes)
        least, most = given["min_seq_time"], given["max_seq_time"]
        self.assert_follows(times, least, most, lambda x: beta_3_5((x - least) / (most - least)))
        self.assert_follows(fractions, given["sfrac_min"], given["sfrac_max"], lambda x: x)
        normal = statistics.NormalDist(given["gpu_mean_factor"], given["gpu_sd_factor"])
        self.assert_follows(factors, given["gpu_min_factor"], given["gpu_max_factor"], normal.cdf)
        for pair in ((times, fractions), (times, factors), (fractions, factors)):
            self.assertLess(abs(statistics.correlation(*pair)) * math.sqrt(TASKS), 4.5)

    def test_each_flag_shapes_its_law(self):
        for changes in (
            {},
            {"sfrac_min": 0.2},
            {"sfrac_max": 0.9},
            {"min_seq_time": 50},
            {"max_seq_time": 20},
            {"gpu_min_factor": 0.6},
            {"gpu_max_factor": 0.7},
            {"gpu_mean_factor": 1.2},
            {"gpu_sd_factor": 0.01},
            {"gpu_sd_factor": 1000},
            {"gpu_mean_factor": -2.5},
            {"gpu_min_factor": 1, "gpu_max_factor": 1.000001},
        ):
            with self.subTest(changes):
                self.assert_laws(changes)

    def test_limits_that_leave_one_value(self):
        fixed = {"min_seq_time": 100, "sfrac_min": 0.5}
        for changes, factor in (({"gpu_sd_factor": 0}, 0.5), ({"gpu_min_factor": 1.5}, 1.5)):
            self.assertEqual([*map(set, self.draws(fixed | changes))], [{100}, {0.5}, {factor}])

    def test_sizes(self):
        for flags, (n, m, k) in (
            ((), (10, 8, 1)),
            (("-n", 1, "-m", 1, "-k", 0), (1, 1, 0)),
            (("--ntasks", 3, "--mcores=5", "--kgpus", 7), (3, 5, 7)),
        ):
            instance = json.loads(self.generate(*flags).stdout)
            names = [f"t{i + 1}" for i in range(n)]
            self.assertEqual(instance["meta"], {"n": n, "m": m, "k": k})
            self.assertEqual(instance["cpudata"].pop("nb_p"), list(range(1, m + 1)))
            self.assertEqual((list(instance["cpudata"]), list(instance["gpudata"])), (names, names))
            self.assertEqual({len(times) for times in instance["cpudata"].values()}, {m})

    def test_a_drawn_seed_is_printed_and_repeats_the_file(self):
        drawn = [self.generate(), self.generate("-s", -1), self.generate("--seed=-1", ranks=2)]
        self.assertEqual(len({outcome.stdout for outcome in drawn}), 3)
        for outcome in drawn:
            again = self.generate("--seed", re.fullmatch(r".* (\d+)\n", outcome.stderr)[1])
            self.assertEqual((again.stdout, again.stderr), (outcome.stdout, ""))

    def test_writing_a_file(self):
        for seed, flag in enumerate(("-o", "--outpath")):
            self.assertEqual(self.generate("-s", seed, flag, "a.json").stdout, "")
            self.assertEqual(
                (self.scratch / "a.json").read_text(), self.generate("-s", seed).stdout
            )
        self.assertEqual([path.name for path in self.scratch.iterdir()], ["a.json"])
        self.assert_error(self.generate("-o", "no/a.json"), BAD_INPUT, "cannot write no/a.json")
        with open("/dev/full", "w") as full:
            self.assert_error(self.generate(stdout=full), FAILED, "standard output")

    def test_refusals(self):
        for flags, cause in (
            ("-n 0", "--ntasks takes a whole number from 1 to 40000"),
            ("-n 2.5", "--ntasks takes a whole number"),
            ("-m 0", "--mcores takes"),
            ("-k -1", "--kgpus takes"),
            ("-s -2", "--seed takes"),
            ("-n 40000 -m 26", "--ntasks times --mcores is past the limit"),
            ("--sfrac_max 1.5", "--sfrac_max takes a number from 0 to 1"),
            ("--sfrac_max 0,4", "decimals take a point"),
            ("--sfrac_min 0.6", "--sfrac_min (0.6) is above --sfrac_max (0.5)"),
            ("--max_seq_time 5", "--min_seq_time (10) is above --max_seq_time (5)"),
            ("--min_seq_time -1", "--min_seq_time takes"),
            ("--gpu_min_factor 2", "--gpu_min_factor (2) is above --gpu_max_factor (1.5)"),
            ("--gpu_sd_factor -1", "--gpu_sd_factor takes"),
            ("--gpu_mean_factor nan", "--gpu_mean_factor takes"),
            ("--gpu_mean_factor 50", "no draw would lie between"),
            ("--gpu_mean_factor 2 --gpu_sd_factor 0", "no draw would lie between"),
            ("--ntask 5", "unknown flag --ntask"),
            ("-x", "unknown flag -x"),
            ("-n", "--ntasks needs a value"),
            ("-o --seed", "--outpath needs a value"),
            ("50", '"50" belongs to no flag'),
        ):
            with self.subTest(flags):
                self.assert_error(self.generate("-o", "a.json", *flags.split()), BAD_INPUT, cause)
                self.assertEqual(list(self.scratch.iterdir()), [])
        self.assert_error(self.polydeme("generate"), BAD_INPUT, "generate scheduling")
        self.assert_error(self.polydeme("generate", "tsp"), BAD_INPUT, 'cannot generate "tsp"')

    def test_help_gives_each_flag_and_default(self):
        text = self.generate("--help").stdout
        for name, value in (DEFAULTS | {"ntasks": 10, "mcores": 8, "kgpus": 1}).items():
            self.assertRegex(text, rf"--{name}[ ,].* Default: {value}\.\n")
        self.assertEqual(self.polydeme("help", "generate").stdout, text)


if __name__ == "__main__":
    unittest.main()
