"""Run by `.ci/windows` with Windows' Python, in a folder that holds a corpus and what Linux made of it."""

import _winapi
import gzip
import json
import re
import subprocess
import sys
import unittest
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from fol_genre import read_pieces
from fol_genre.logic.parallel.pool import Job, WorkerPool
from fol_genre.logic.parallel.shards import SHARD_SIZE, even_shards, piece_size

CORPUS = "pièces à lire.csv"
#: Prints its worker's process id and keeps that worker busy. At the end of its input it presses Ctrl-C.
#: Workers import numpy while that input is being read: sharing it would hang Windows, though not Wine.
BUSY_CALLER = """
import ctypes, os, sys, threading, time
from fol_genre.logic.parallel.pool import Job, Resources, WorkerPool

def press_ctrl_c():
    sys.stdin.read()
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)

with WorkerPool(Resources(jobs=2)) as pool:
    threading.Thread(target=press_ctrl_c).start()
    list(pool.run([Job(eval, ("__import__('numpy').pi",))] * 2))
    print(*pool.run([Job(os.getpid, ())]), flush=True)
    try:
        next(pool.run([Job(time.sleep, (60,))]))
    except KeyboardInterrupt:
        print(*pool.run([Job(str, ("interrupted",), worker=1)]))
"""


def fol_genre(*arguments, status=0):
    done = subprocess.run([sys.executable, "-E", "-m", "fol_genre", *arguments], capture_output=True)
    assert done.returncode == status, done.stderr
    return done


def text(path):
    """A file's text, without software versions, and with gzip unpacked since its header names the system."""
    whole = re.sub(r'"\d+\.\d+\.\d+[\w.]*"', '""', Path(path).read_text(encoding="utf-8"))
    return re.sub(r"H4sI[\w+/=]+", lambda packed: gzip.decompress(b64decode(packed[0])).decode(), whole)


class Commands(unittest.TestCase):
    def test_two_workers_learn_the_models_that_linux_learns(self):
        self.assertEqual(len(even_shards(read_pieces(CORPUS), piece_size, SHARD_SIZE, 2)), 2)
        for kind in ("tree", "rules", "forest"):
            with self.subTest(kind):
                options = f"--kind {kind} --rules 5 --trees 4 --jobs 2".split()
                fol_genre("train", CORPUS, *options, "-o", f"modèle {kind}.json")
                self.assertEqual(text(f"modèle {kind}.json"), text(f"linux-{kind}.json"))

    def test_predictions_are_those_of_linux(self):
        done = fol_genre("predict", CORPUS, "--model", "linux-forest.json", "--json")
        self.assertEqual(json.loads(done.stdout), json.loads(text("linux-predictions.json")))

    def test_exports_are_those_of_linux(self):
        for to in ("prolog", "svg", "html"):
            with self.subTest(to):
                fol_genre("export", "linux-tree.json", "--to", to, "-o", f"modèle exporté.{to}")
                self.assertEqual(text(f"modèle exporté.{to}"), text(f"linux.{to}"))

    def test_an_endless_rule_is_stopped(self):
        Path("règle sans fin.lp").write_text("n(P, 0) :- piece(P).\nn(P, N + 1) :- n(P, N).\n")
        done = fol_genre("train", "--background", "règle sans fin.lp", "--time-limit", "1", status=1)
        self.assertIn(b"sans fin.lp: grounding was stopped at the limit of 1 s", done.stderr)


class Workers(unittest.TestCase):
    @contextmanager
    def busy_caller(self):
        """The caller, on a console of its own. Its worker must end with it."""
        with subprocess.Popen(
            [sys.executable, "-E", "-c", BUSY_CALLER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            creationflags=subprocess.CREATE_NO_WINDOW,
        ) as caller:
            worker = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(caller.stdout.readline()))
            self.assertEqual(_winapi.WaitForSingleObject(worker, 500), _winapi.WAIT_TIMEOUT)
            yield caller
            self.assertEqual(_winapi.WaitForSingleObject(worker, 10_000), _winapi.WAIT_OBJECT_0)

    def test_ctrl_c_interrupts_the_caller_alone_and_leaves_no_worker(self):
        with self.busy_caller() as caller:
            output, _ = caller.communicate(b"", timeout=20)
            self.assertEqual(output.split(), [b"interrupted"])

    def test_a_killed_caller_leaves_no_worker(self):
        with self.busy_caller() as caller:
            caller.kill()

    def test_the_module_path_may_be_longer_than_a_command_line(self):
        path = [*sys.path, *(f"C:\\{'é' * 100}{number}" for number in range(400))]
        with patch.object(sys, "path", path), WorkerPool() as pool:
            self.assertEqual(next(pool.run([Job(eval, ("__import__('sys').path",))])), path)


if __name__ == "__main__":
    unittest.main()
