"""What is timed. A job is a command line and, where there is one, the Python that does the same."""

from typing import NamedTuple

from fol_genre.exports import EXPORTS
from fol_genre.exports.tasks import TASKS
from fol_genre.logic.background.files import vocabularies


class Job(NamedTuple):
    #: `{}` stands for the corpus; in Python, `fg` is the package and `pieces` streams the corpus.
    arguments: str
    python: str = ""


def _with_model(kind: str) -> list[Job]:
    model = f"fg.load_model('{kind}.json')"
    return [
        Job(f"train {{}} --kind {kind}", f"fg.train(pieces, fg.Settings(kind='{kind}'))"),
        Job(f"predict {{}} --model {kind}.json", f"for _ in {model}.stream(pieces): pass"),
    ]


_TREE = "fg.load_model('tree.json')"
COMMANDS = [
    Job("chords {} --summary", "fg.summarise(pieces)"),
    Job("chords {} -o out.csv", "fg.write_table(pieces, 'out.csv')"),
    Job("train {} --preset paper", "fg.train(pieces, fg.Settings('paper'))"),
    *(job for kind in ("tree", "rules", "forest") for job in _with_model(kind)),
    Job("evaluate {}", "fg.evaluate(pieces)"),
    Job("evaluate {} --preset paper", "fg.evaluate(pieces, fg.Settings('paper'))"),
    Job("evaluate {} --model tree.json", f"fg.score({_TREE}, pieces)"),
    Job("reproduce {}", "fg.reproduce(pieces)"),
    Job("explain {} --model tree.json", f"for _ in {_TREE}.stream(pieces, explain=True): pass"),
    Job("query 'Dm7 G7 Cmaj7' {}", "fg.query('Dm7 G7 Cmaj7', pieces)"),
    Job("query 'ii7 V7 I' {}", "fg.query('ii7 V7 I', pieces)"),
    Job("contrast {}", "fg.contrast(pieces)"),
    Job("contrast {} --preset numerals", "fg.contrast(pieces, fg.Settings('numerals'))"),
    Job("train {} --preset numerals", "fg.train(pieces, fg.Settings('numerals'))"),
    Job("train {} --split 24", "fg.train(fg.split_pieces(pieces, 24))"),
    Job("train {} --preset any_key", "fg.train(pieces, fg.Settings('any_key'))"),
    Job("train {} --preset portable", "fg.train(pieces, fg.Settings('portable'))"),
    Job("train {} --renotations 2", "fg.train(pieces, fg.Settings(renotations=2))"),
    Job("train {} --exact 3", "fg.train(pieces, fg.Settings(exact=3))"),
    *(Job(f"task {{}} --to {to} -o {to} --force", f"fg.task(pieces, '{to}')") for to in TASKS),
    Job("predict {}", "for _ in fg.default_model().stream(pieces): pass"),
    Job("evaluate {} --html out.html"),
    Job("candidates {}", "fg.candidates(pieces)"),
    Job("facts {}", "fg.facts(list(pieces)[0])"),
    *(
        Job(f"export tree.json --to {to} --with {{}}", f"fg.export({_TREE}, '{to}', pieces)")
        for to in ("prolog", "asp", "html")
    ),
]
VOCABULARIES = [
    Job(f"check {name} {{}} --preset paper", f"fg.check('{name}', pieces, fg.Settings('paper'))")
    for name in vocabularies()
]
WITHOUT_CORPUS = [
    Job("--help"),
    Job("bias"),
    Job("train", "fg.train(fg.starter_corpus())"),
    Job(
        "predict --chords 'Dm7 G7 Cmaj7'", "fg.default_model().predict([fg.piece_from_text('Dm7 G7 Cmaj7')])"
    ),
    Job("show tree.json", f"fg.describe({_TREE})"),
    Job("show forest.json", "fg.describe(fg.load_model('forest.json'))"),
    *(Job(f"export tree.json --to {to}", f"fg.export({_TREE}, '{to}')") for to in EXPORTS),
]
#: The jobs with a target, in yardsticks, on the reference files.
TARGETS = {
    "evaluate changes856.csv --preset paper --fold-column fold": 0.4,
    "reproduce changes856.csv": 2,
    "train genres856.csv": 1,
    "train genres856.csv --kind rules": 3,
    "train genres856.csv --kind forest": 10,
    "evaluate genres856.csv --kind forest": 6,
    "train genres5011.csv --label subgenre --kind rules": 2.5,
    "train genres5011.csv --label subgenre --kind forest": 8,
    "contrast genres856.csv": 2,
    "predict midi": 2,
    "predict --chords 'Dm7 G7 Cmaj7'": 0.15,
    "predict genres5011.csv --model tree.json": 1.5,
    "check idioms genres856.csv": 1,
    "query 'Dm7 G7 Cmaj7' genres856.csv": 1,
    "candidates genres856.csv": 1,
}
#: The same on a table of 680,000 songs in the form of Chordonomicon's. The first job makes the model.
LARGE_TARGETS = {
    "train big.csv --label main_genre -o big.json": 100,
    "predict big.csv --model big.json": 100,
    "contrast big.csv --label main_genre": 100,
}
