import io
import sys
import threading

from fol_genre.cli.progress_bar import progress
from fol_genre.progress import listener, report_progress
from fol_genre.reporting.terminal.layout import Table, terminal_lines, width_of

WORDS = "[bold]up a fourth[/bold] :smile: then 和音 down a fifth, and later [/nothing] up a second"
TABLE = Table("", ["rule", "pieces", "if it has"], [["1", "1,234", WORDS], ["2", "56", "x"]], ">><")


def test_a_wide_table_is_folded_to_the_terminal_and_its_text_stays_text():
    lines = list(terminal_lines([TABLE], table_width=40))
    assert max(map(width_of, lines)) <= 40
    assert lines[0] == "rule  pieces  if it has"
    assert " ".join(lines[1:-1]).split() == ["1", "1,234", *WORDS.split()]


def test_a_pipe_gets_one_line_for_each_row():
    assert list(terminal_lines([TABLE], 40))[1] == f"   1   1,234  {WORDS}"


def test_numbers_are_never_broken_to_make_a_table_fit():
    table = Table("", list("abcdef"), [["0.123456"] * 6], ">" * 6)
    assert list(terminal_lines([table], table_width=20)) == list(terminal_lines([table]))


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.shows_share = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "25%" in text:
            self.shows_share.set()
        return super().write(text)


def test_a_terminal_is_shown_the_step_and_the_share_done(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress("Learning"):
        report_progress("Reading [/red].csv", 1, 4)
        assert terminal.shows_share.wait(60)
    assert "Reading [/red].csv" in terminal.getvalue()
    assert listener.get() is None
