"""Echoes each line, with one fault. Usage: faulty.py FAULT GOOD_ANSWERS [ARGUMENT]

Of several copies in one folder, only the first to get that far commits the fault. Each copy has two
children that ignore SIGTERM, one in a process group of its own, and all leave a file PID.pid."""

import os
import signal
import sys
import time

# Longer than any test waits, yet a test that fails leaves nothing for good.
LONG = 300


def note(pid):
    os.close(os.open(f"{pid}.pid", os.O_CREAT))


def start_child():
    pid = os.fork()
    if pid == 0:
        time.sleep(LONG)
        os._exit(0)
    note(pid)
    return pid


def is_first():
    try:
        os.mkdir(f"culprit-{os.environ.get('ROUND', '')}")
    except FileExistsError:
        return False
    return True


def commit(fault, line, argument):
    if fault == "exit":
        print("the mesh is tangled", end="", file=sys.stderr, flush=True)
        sys.exit(int(argument))
    elif fault == "signal":
        os.kill(os.getpid(), int(argument))
    elif fault == "say":
        print(argument, flush=True)
    elif fault == "repeat":
        print(line + line, end="", flush=True)
    elif fault == "ramble":
        while True:
            print("1" * 4096, end="", flush=True)
    elif fault == "hang":
        os.mkdir("hanging")
        time.sleep(LONG)
    else:
        print(line, end="", flush=True)


def main(fault, good_answers, argument=""):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    note(os.getpid())
    start_child()
    os.setpgid(start_child(), 0)
    for count, line in enumerate(sys.stdin):
        commit(fault if count == int(good_answers) and is_first() else None, line, argument)
    if fault == "linger":
        time.sleep(LONG)


if __name__ == "__main__":
    main(*sys.argv[1:])
