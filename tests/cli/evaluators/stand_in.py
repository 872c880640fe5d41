"""Stands in for a rank under polydeme launch: runs the Python in its argument, which can speak as
the library's beacon does."""

import os
import signal
import sys
import time

rank = int(os.environ["PMI_RANK"])
attempt = int(os.environ["POLYDEME_ATTEMPT"])


def flash(text):
    os.write(int(os.environ["POLYDEME_BEACON"].split()[0]), text.encode())


def secured(amount):
    flash(f"s{amount}")


def end(status, message=""):
    flash(f"e{status} {message}")


def pulse(seconds, working):
    for _ in range(round(seconds * 10)):
        flash("w" if working else "i")
        time.sleep(0.1)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def enter_mpi_init():
    os.write(int(os.environ["PMI_FD"]), b"cmd=init pmi_version=1 pmi_subversion=1\n")
    hang()


def mpi_abort(code):
    os.write(int(os.environ["PMI_FD"]), f"cmd=abort exitcode={code}\n".encode())
    hang()


def hang():
    open(f"{os.environ.get('POLYDEME_ORIGIN', '.')}/hangs-{attempt}-{rank}", "w").close()
    time.sleep(600)


exec(sys.argv[1])
