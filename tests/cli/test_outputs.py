"""What an output may replace, and what it keeps of the file that it replaces."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

import fol_genre
from fol_genre.cli.main import main
from fol_genre.errors import InputError
from fol_genre.exports import EXPORTS
from fol_genre.formats.outputs import kind_of
from fol_genre.resources import DATA
from fol_genre.saving import write_atomically

COMMAND = [sys.executable, "-m", "fol_genre"]
CORPUS = (DATA / "starter.csv").read_text(encoding="utf-8")
WRITERS = {
    "model": "train --preset paper --mc 40 -o",
    "table": "chords --chords C -o",
    "program": "facts --chords C --program -o",
    "page": "evaluate --model default --html",
    **{name: f"export --to {name} -o" for name in EXPORTS if name != "html"},
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX links, modes or descriptors")


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("corpus.csv").write_text(CORPUS, encoding="utf-8")
    return tmp_path / "corpus.csv"


def run(line, status=0):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.mark.parametrize("command", [*WRITERS.values(), "export --to html -o", "reproduce absent --html"])
def test_a_users_file_is_refused_before_any_work(corpus, command):
    (message,) = run(f"{command} corpus.csv", status=1).stderr.splitlines()
    assert message.startswith("error: corpus.csv: exists, and is not") and "--force" in message
    assert corpus.read_text(encoding="utf-8") == CORPUS


@pytest.mark.parametrize("kind", WRITERS)
def test_force_replaces_any_file_and_a_rerun_needs_none(corpus, kind):
    run(f"{WRITERS[kind]} corpus.csv --force")
    assert kind_of(corpus) == kind
    run(f"{WRITERS[kind]} corpus.csv")
    run(f"{WRITERS['table' if kind == 'model' else 'model']} corpus.csv", status=1)


def test_an_empty_file_is_replaced():
    Path("empty").touch()
    run("chords corpus.csv -o empty")
    assert kind_of(Path("empty")) == "table"


@pytest.mark.parametrize(
    "table",
    [
        "id,genre,chords\n1,jazz,Dm7 G7\n",
        "id,genre,subgenre,title,key,chords\n1,jazz,bebop,,,Dm7 G7\n",
        "id,genre,title,key,chords\r\n1,jazz,,,Dm7 G7\r\n",
        "\ufeffid,genre,title,key,chords\n1,jazz,,,Dm7 G7\n",
        "id,genre,title,key,chords\n1,jazz,,,Dm7 G7",
        'id,genre,title,key,chords\n1,jazz,"One",,Dm7 G7\n',
        "id,genre,title,key,chords\n1,jazz,,,D-7 G7\n",
        "id,genre,title,key,chords\n1,jazz,,,Dm7 | G7\n",
        "id,genre,title,key,chords\n1,jazz,,,to do\n",
        "id,genre,title,key,chords\n,jazz,,,Dm7 G7\n",
        "id,genre,title,key,chords\n1,jazz,,,Dm7 G7\n\n",
    ],
)
def test_a_table_that_was_typed_or_saved_elsewhere_is_not_ours(corpus, table):
    corpus.write_bytes(table.encode())
    run("chords --chords C -o corpus.csv", status=1)


@pytest.mark.parametrize("label", ["genre", "id", "key", "title", "style, broadly"])
def test_a_written_table_is_ours_whatever_its_column_of_labels(label):
    fol_genre.write_table(fol_genre.starter_corpus(), "all.csv", label)
    assert kind_of(Path("all.csv")) == "table"


def test_a_table_converted_from_real_files_is_ours(shared):
    fol_genre.write_table(fol_genre.read_pieces(shared / "formats", skip_bad=True), "all.csv")
    assert kind_of(Path("all.csv")) == "table"


@posix_only
@pytest.mark.parametrize("inputs", ["link.csv", "songs", "linked", "--chords C --labels link.csv"])
def test_an_input_behind_a_link_is_kept_even_with_force(corpus, inputs):
    Path("songs").mkdir(), Path("linked").mkdir()
    Path("link.csv").symlink_to(corpus)
    Path("songs/a.csv").symlink_to(corpus)
    Path("linked/jazz").symlink_to("../songs")
    assert "is an input too" in run(f"chords {inputs} -o corpus.csv --force", status=2).stderr
    assert corpus.read_text(encoding="utf-8") == CORPUS


def test_the_file_on_standard_input_is_kept_even_with_force(corpus):
    with corpus.open() as stdin:
        ended = subprocess.run(
            [*COMMAND, "train", "-", "-o", corpus, "--force"], stdin=stdin, capture_output=True
        )
    assert b"is an input too" in ended.stderr and corpus.read_text(encoding="utf-8") == CORPUS


def test_the_api_has_the_same_rule(corpus):
    model, pieces = fol_genre.default_model(), fol_genre.starter_corpus()
    for save, value in ((fol_genre.save_model, model), (fol_genre.write_table, pieces)):
        before = corpus.read_bytes()
        with pytest.raises(InputError, match="exists, and is not"):
            save(value, corpus)
        assert corpus.read_bytes() == before
        save(value, corpus, force=True)
        save(value, corpus)


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_links(corpus, mode):
    corpus.chmod(mode)
    Path("link").symlink_to(corpus)
    write_atomically("link", "new")
    assert (corpus.read_text(), stat.S_IMODE(corpus.stat().st_mode)) == ("new", mode)


def test_a_read_only_file_is_kept_even_with_force(corpus):
    corpus.chmod(0o444)
    assert "it is read-only" in run("train -o corpus.csv --force", status=1).stderr
    assert corpus.read_text(encoding="utf-8") == CORPUS


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/dev/stderr"])
def test_a_redirected_stream_is_added_to(name):
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        subprocess.run([*COMMAND, "chords", "--chords", "C", "-o", name], stdout=log, stderr=log, check=True)
    assert Path("log").read_text().startswith("earlier\nid,genre,title,key,chords\ntyped,")


def test_threads_that_save_to_one_path_leave_one_whole_file(tmp_path):
    texts = [str(number) * 100_000 * number for number in range(1, 9)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda text: write_atomically("saved", text), texts * 5))
    assert Path("saved").read_text() in texts
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus.csv", "saved"]


@pytest.mark.parametrize("command", ["evaluate --model default", "reproduce corpus.csv --folds 2"])
def test_a_page_on_standard_output_stands_alone(command):
    assert run(f"{command} --html -").stdout.rstrip().endswith("</html>")
