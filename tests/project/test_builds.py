"""Other builds of the same source give the same bytes, and an installed library can be used."""

import os
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
THIS_MPI = [f"-D{name}={os.environ[name.upper()]}" for name in ("mpi", "pkg_config_path")]
TABLES = ["front.csv", "population.csv", "history.csv"]
PROBLEMS = ["zdt3", "zdt4", "zdt6", "dtlz4", "dtlz6", "dtlz7", "tnk", "welded_beam"]
STUDIES = [[f"problem.name={name}"] for name in PROBLEMS]
STUDIES.append(["problem.name=dtlz2", "problem.objectives=8"])

# The other algorithms and genomes. cat returns a design as its results.
SHORT = ["islands.count=3", "algorithm.population=7", "stop.evaluations=300"]
MIXTURE = ["problem.command=cat", "variables.a=real 0.1 1 log", "variables.b=integer 0 9"]
MIXTURE += ["variables.c=choice 1 2 4", "variables.d=binary", "variables.e[3]=permutation"]
MIXTURE += ["objectives.f=max", "behaviours.g[6]=grid 0 4 2", *SHORT]
SUBTASKS = ["objectives.f[2]=max", "behaviours.g[5]=real", "algorithm.name=cmoea"]
STUDIES += [
    ["problem.name=rosenbrock", "algorithm.name=cmaes", *SHORT],
    [*MIXTURE, "algorithm.name=mapelites+auto+nsga2+nsga3+moead+smsemoa+gde3", "islands.count=7"],
    [*MIXTURE, *SUBTASKS],
]
SETTINGS = ["islands.count=7", "algorithm.population=21", "stop.evaluations=8000"]
SETTINGS.append("algorithm.name=nsga2+auto+nsga3+moead+smsemoa+gde3")


def call(*command, **environment):
    done = subprocess.run(
        [str(word) for word in command],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def tables_of(launch, study):
    with tempfile.TemporaryDirectory() as out:
        call(*launch, "run", os.devnull, "--out", out, *[f"--set={s}" for s in SETTINGS + study])
        return [Path(out, name).read_bytes() for name in TABLES]


def tables_of_all(program, *settings):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda study: tables_of([program], [*study, *settings]), STUDIES))


class Builds(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.expected = tables_of_all(os.environ["POLYDEME"])

    def require(self, found, what):
        if not found:
            self.assertFalse(os.environ.get("POLYDEME_TEST_NO_SKIP"), f"{what} is missing")
            self.skipTest(f"{what} is missing")

    def set_up(self, compiler, *options):
        self.require(shutil.which(compiler), compiler)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        places = [f"--prefix={folder}/prefix", "--libdir=lib"]
        options = ["--werror", "-Dauto_features=disabled", *places, *THIS_MPI, *options]
        call("meson", "setup", folder, SOURCE, *options, CC=compiler)
        return folder

    def expect_same_bytes(self, program):
        for simd in ["auto", "portable"]:
            found = tables_of_all(program, f"run.simd={simd}")
            for study, tables, expected in zip(STUDIES, found, self.expected, strict=True):
                with self.subTest(study=study, simd=simd):
                    self.assertTrue(tables == expected)
        for ranks in [2, 3, 7, 16]:
            with self.subTest(ranks=ranks):
                tables = tables_of([os.environ["MPIEXEC"], "-n", ranks, program], STUDIES[0])
                self.assertTrue(tables == self.expected[0])

    def test_gcc_without_optimisation(self):
        folder = self.set_up("gcc", "-Doptimization=0")
        call("ninja", "-C", folder, "polydeme")
        self.expect_same_bytes(folder / "polydeme")

    def test_clang_tuned_for_this_processor_and_a_program_on_the_installed_library(self):
        folder = self.set_up("clang", "-Doptimization=3", "-Dc_args=-march=native")
        call("meson", "install", "-C", folder)
        prefix = folder / "prefix"
        self.expect_same_bytes(prefix / "bin/polydeme")
        found = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig:{os.environ['PKG_CONFIG_PATH']}"}
        flags = call("pkg-config", "--cflags", "--libs", "polydeme", **found)
        call("clang", SOURCE / "examples/library.c", "-o", prefix / "example", *flags.split())
        outputs = [
            call(
                os.environ["MPIEXEC"], "-n", n, prefix / "example", LD_LIBRARY_PATH=f"{prefix}/lib"
            )
            for n in (1, 3)
        ]
        self.assertGreater(len(outputs[0].splitlines()), 20)
        self.assertEqual(outputs[0], outputs[1])


if __name__ == "__main__":
    unittest.main(verbosity=2)
