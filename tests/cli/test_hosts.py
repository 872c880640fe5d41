"""Several hosts on the loopback addresses, which talk over TCP."""

import re
import unittest

from support import BAD_INPUT, FAILED, CommandTest, beam, built_in, echo

OVER_TCP = {"UCX_TLS": "tcp,self", "UCX_NET_DEVICES": "lo", "HYDRA_LAUNCHER": "fork"}


class Hosts(CommandTest):
    def on_hosts(self, hosts, ranks_each, **env):
        """The options that start a command there."""
        path = self.scratch / "hosts"
        path.write_text("".join(f"127.0.0.{1 + host}:{ranks_each}\n" for host in range(hosts)))
        return {"ranks": hosts * ranks_each, "env": OVER_TCP | {"HYDRA_HOST_FILE": path} | env}

    def test_ranks_are_on_separate_hosts_and_use_tcp(self):
        logging = {"UCX_LOG_LEVEL": "info", "UCX_LOG_FILE": self.scratch / "ucx-%p.log"}
        # The evaluator's parent is a rank, and the rank's is its host's proxy.
        study = echo("cut -d ' ' -f 4 /proc/$PPID/stat > proxy-$PPID; exec cat")
        self.optimise(study | {"islands.count": 4}, **self.on_hosts(2, 2, **logging))
        self.assertEqual(len({path.read_text() for path in self.scratch.glob("proxy-*")}), 2)
        logs = [path.read_text() for path in self.scratch.glob("ucx-*.log")]
        if not logs:
            self.skipTest("this MPI does not use UCX")
        routes = [set(re.findall(r" tag\((?!self)(.*?)\)", log)) for log in logs]
        self.assertEqual(routes, [{"tcp/lo"}] * 4)

    def test_same_bytes_as_one_rank(self):
        for study in (built_in("zdt1") | {"islands.count": 7}, beam() | {"islands.count": 3}):
            study |= {"islands.interval": 3, "stop.evaluations": 1234}
            alone = self.optimise(study)
            for layout in ((2, 2), (4, 4)):
                with self.subTest(islands=study["islands.count"], layout=layout):
                    spread = self.optimise(study, **self.on_hosts(*layout))
                    self.assert_same_results(alone, spread)

    def test_every_job_ends(self):
        """MPI_Finalize hangs by a race, so one job would prove little."""
        for _ in range(20):
            outcome = self.polydeme("--version", **self.on_hosts(2, 2))
            self.assert_done(outcome)
            self.assertRegex(outcome.stdout, r"\Apolydeme \S+\n\Z")

    def test_failures_keep_their_exit_codes(self):
        hosts = self.on_hosts(2, 2)
        self.assert_error(self.attempt(built_in("zdt99"), **hosts), BAD_INPUT, "zdt99")
        self.assert_error(self.attempt(echo("read x; echo tangled"), **hosts), FAILED, "tangled")


if __name__ == "__main__":
    unittest.main()
