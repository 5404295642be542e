"""One worker process: both ends of its connection.

`multiprocessing` carries the messages, but does not start the process. Its own children run the caller's
script again, cannot be started from a daemon such as a Dask worker, and share the caller's Ctrl-C.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from importlib import import_module
from multiprocessing import connection
from typing import Any

from fol_genre.errors import FolGenreError, is_out_of_memory
from fol_genre.logic.parallel.limits import passed_limit
from fol_genre.logic.parallel.resources import Resources

_CHECK_SECONDS = 0.05
_CRASHES: dict[int, str] = {
    signal.SIGFPE: "clingo cannot work out a division or a remainder in a rule, such as -2147483648 / -1",
    signal.SIGSEGV: "a term is nested too deeply for clingo, or it ran out of memory",
}


class WorkerDiedError(FolGenreError):
    """A worker process crashed, or was killed from outside."""


class WorkerProcess:
    """It answers one call at a time, and ends when its connection closes, however the caller ends."""

    def __init__(self, resources: Resources) -> None:
        self._connection, theirs = _pipe()
        kind = type(theirs).__name__
        start = (
            f"import sys; from multiprocessing.connection import {kind}; caller = {kind}({theirs.fileno()}); "
            f"sys.path[:] = caller.recv(); from {__name__} import serve; serve(caller, caller.recv())"
        )
        with theirs:
            self._process = subprocess.Popen(
                # -P: a file in the current folder must not stand in for a standard module.
                [sys.executable, "-P", "-c", start],
                # On Windows, numpy's import hangs on an input pipe that anyone is reading.
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                # A call's errors come back as replies; all else is the noise of running out of memory.
                stderr=subprocess.DEVNULL,
                **_detached(theirs.fileno()),
            )
        # A long `sys.path` would not fit on a Windows command line. The first call reports a dead worker.
        with suppress(OSError):
            self._connection.send(list(map(str, sys.path)))
            self._connection.send(resources)

    def call(self, request: bytes) -> bytes:
        """Run a pickled function with its arguments. The reply is its pickled result, or its exception."""
        try:
            self._connection.send_bytes(request)
            reply: bytes = self._connection.recv_bytes()
            return reply
        except EOFError, OSError:
            status = self._process.wait()
            cause = _CRASHES.get(-status, "it was killed, or it ran out of memory")
            raise WorkerDiedError(
                f"the engine's process ended unexpectedly (status {status}); {cause}"
            ) from None

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


def _pipe() -> tuple[Any, Any]:
    """Neither end takes the descriptor of a closed standard stream, which a new process would replace."""
    unusable: list[Any] = []
    ends = connection.Pipe()
    while min(end.fileno() for end in ends) <= 2:
        unusable += ends
        ends = connection.Pipe()
    for end in unusable:
        end.close()
    return ends


def _detached(handle: int) -> dict[str, Any]:
    """How to start a process that inherits this handle, and that Ctrl-C does not reach."""
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        inheriting = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]})
        return {"startupinfo": inheriting, "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"pass_fds": [handle], "start_new_session": True}


def serve(caller: connection.Connection[Any, Any], resources: Resources) -> None:
    """The life of a worker process."""
    # The main thread keeps this lock except while it runs a call; only then may the watcher act.
    idle = threading.Lock()
    idle.acquire()
    threading.Thread(target=_watch, args=(caller, resources, idle), daemon=True).start()
    # Calls make millions of small tuples and few cycles.
    gc.set_threshold(200_000)
    # Nearly every call needs the grounder, and the caller is still reading pieces.
    import_module("fol_genre.logic.engine.matching")
    try:
        while True:
            request = caller.recv_bytes()
            idle.release()
            reply = _reply(request)
            idle.acquire()
            caller.send_bytes(reply)
    finally:
        os._exit(0)


def _reply(request: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps(function(*arguments))
    except FolGenreError as error:
        return pickle.dumps(error)
    except Exception as error:
        if is_out_of_memory(error):
            return pickle.dumps(MemoryError())
        return pickle.dumps(RuntimeError(f"the engine failed:\n{traceback.format_exc()}"))


def _watch(caller: connection.Connection[Any, Any], resources: Resources, idle: threading.Lock) -> None:
    """End the process in mid-call if it passes a limit, or if the caller has gone."""
    try:
        while True:
            time.sleep(_CHECK_SECONDS)
            with idle:
                # The caller sends nothing during a call, so a readable connection is a closed one.
                if caller.poll():
                    os._exit(1)
                if error := passed_limit(resources):
                    caller.send(error)
                    os._exit(1)
    finally:
        os._exit(1)
