"""Standard streams that are closed, full or cut short, and a cap on memory."""

import os
import subprocess
import sys

import pytest

from fol_genre.resources import DATA

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses a shell, its limits and /dev/full")


@pytest.fixture
def shell(tmp_path):
    def run(line, **variables):
        names = {"PYTHON": sys.executable, "STARTER": str(DATA / "starter.csv")}
        script = f'fg() {{ "$PYTHON" -m fol_genre "$@"; }}; {line}'
        return subprocess.run(
            ["bash", "-c", script],
            cwd=tmp_path,
            env=os.environ | names | variables,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", ["export --to html", 'chords "$STARTER" --json'])
def test_output_that_is_cut_short_is_a_failure(shell, command, unbuffered):
    ended = shell(f"ulimit -f 4; fg {command} > out", PYTHONUNBUFFERED=unbuffered)
    assert (ended.returncode, ended.stderr) == (1, "error: stdout: File too large\n")


@pytest.mark.parametrize("command", ["show", "--help", "--version", "completion bash"])
@pytest.mark.parametrize("redirection", [">&-", "> /dev/full"])
def test_a_stdout_that_takes_nothing_is_a_failure(shell, command, redirection):
    ended = shell(f"fg {command} {redirection}")
    assert ended.returncode == 1 and ended.stderr.startswith("error: ") and ended.stderr.count("\n") == 1


def test_a_file_is_written_though_nobody_reads_the_notices(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "fol_genre", "train", "--preset", "paper", "-o", tmp_path / "model.json"]
    ended = subprocess.run(command, stdout=writing, stderr=writing)
    os.close(writing)
    assert ended.returncode == 0 and (tmp_path / "model.json").exists()


def test_lost_notices_fail_the_run_but_not_the_work(shell, tmp_path):
    assert shell("fg chords --chords C -o out.csv 2> /dev/full").returncode == 1
    assert (tmp_path / "out.csv").exists()


def test_reading_a_closed_stdin_is_bad_input(shell):
    ended = shell("fg chords - <&-")
    assert (ended.returncode, ended.stderr) == (1, "error: stdin: cannot be read: Bad file descriptor\n")


@pytest.mark.parametrize("closed", ["<&-", "2>&-", "<&- 2>&-"])
def test_workers_run_with_streams_closed(shell, closed):
    ended = shell(f'fg predict "$STARTER" {closed}')
    assert ended.returncode == 0 and "baroque-01" in ended.stdout


def test_a_program_with_no_streams_can_use_workers(shell):
    program = "import fol_genre as fg; fg.default_model().predict(fg.starter_corpus())"
    assert shell(f'"$PYTHON" -c "{program}" <&- >&- 2>&-').returncode == 0


@pytest.mark.parametrize("limits", ["-v 45000", "-v 70000", "-v 120000", "-v 1000000 -s 2000000"])
def test_a_cap_on_memory_gives_a_message(shell, limits):
    ended = shell(f'ulimit {limits}; fg train "$STARTER"')
    assert ended.returncode == 1 and "memory" in ended.stderr.lower() and "Traceback" not in ended.stderr
