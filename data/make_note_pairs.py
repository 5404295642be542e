"""Writes MIDI files with their true chords, for fitting and scoring the recogniser:

    python data/make_note_pairs.py CLONES CORPUS.csv PAIRS

CLONES holds git clones of the six DCML corpora and of POP909-CL, and CORPUS.csv has jazz charts, as
`fol-genre corpus fetch` writes them. Needs MMA, and `pip install symusic`.
docs/recognition-method.md credits the data.
"""

import csv
import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import cycle, groupby, pairwise
from pathlib import Path

import click
import symusic
from msgspec.structs import replace

import fol_genre
from fol_genre.datasets.clones import Clones
from fol_genre.datasets.sources import CorpusSource, load_sources
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import reader
from fol_genre.harmony.notes import Note
from fol_genre.recognition.vocabulary import NO_CHORD, QUALITIES, state_of

#: A start and an end in ticks, and a Harte label.
Label = tuple[int, int, str]
#: A name, a MIDI file and its labels.
Pair = tuple[str, bytes, list[Label]]

DCML = "corelli|bach-en-fr-suites|mozart-piano|beethoven-piano|chopin-mazurkas|grieg-lyric"
DCML_QUALITIES = {
    "M": "maj", "m": "min", "o": "dim", "+": "aug", "Mm7": "7", "MM7": "maj7", "mm7": "min7",
    "%7": "hdim7", "o7": "dim7",
}  # fmt: skip
#: By the bass's distance from the root, in fifths.
INVERSIONS = {4: "/3", -3: "/b3", 1: "/5", -6: "/b5", 8: "/#5", 5: "/7", -2: "/b7", -9: "/bb7"}
POP909 = CorpusSource(
    "pop909",
    "https://github.com/AndyWeasley2004/POP909-CL-Dataset",
    "be9094392903c471a930519e1c0bacf8b6be5d62",
    "MIT",
    "POP909-CL",
    "midi",
    "popular",
    # The songs whose number ends in 0 are left unseen.
    files=r"POP909_processed/(\d\d[1-9])\.mid",
)
GROOVES = (
    "Swing Swing1 Swing2 SwingWalk EasySwing FastSwing Bebop BossaNova BossaNovaSus JazzCombo JazzGuitar "
    "ModernJazz SlowJazz MellowJazz NiteJazz GypsyJazz Dixie BigBand Ballad Foxtrot Rhumba Evansish"
)
MMA_QUALITIES = {
    "maj": "",
    "min": "m",
    "dim": "mb5",
    "maj6": "6",
    "min6": "m6",
    "min7": "m7",
    "hdim7": "m7b5",
}
JAZZ_PIECES = 330
TICKS, MMA_TICKS = 480, 192


def academic(clones: Clones) -> Iterator[Pair]:
    for source in load_sources():
        if re.search(DCML, source.name):
            files = clones.files(replace(source, files=r"(notes|harmonies)/(.+)\.tsv"))
            for path in filter(re.compile("harmonies/").match, sorted(files)):
                harmonies, notes = (
                    timed_rows(files[path.replace("harmonies", kind)]) for kind in ("harmonies", "notes")
                )
                name = f"{source.name.removeprefix('dcml-')}-{Path(path).name.split('.')[0]}"
                score = dcml_score(notes)
                labelled = [(start, dcml_label(row)) for start, row in harmonies if row["chord"]]
                spans = pairwise([*labelled, (score.end(), "")])
                yield name, score.dumps_midi(), [(start, end, label) for (start, label), (end, _) in spans]


def timed_rows(table: bytes) -> list[tuple[int, dict[str, str]]]:
    """Each row with its time in ticks. The rows of first endings have none."""
    rows = csv.DictReader(table.decode().splitlines(), delimiter="\t")
    return [(round(Fraction(row["quarterbeats"]) * TICKS), row) for row in rows if row["quarterbeats"]]


def dcml_score(rows: list[tuple[int, dict[str, str]]]) -> symusic.Score:
    score, track = symusic.Score(TICKS), symusic.Track()
    for metre, run in groupby(rows, lambda timed: timed[1]["timesig"]):
        score.time_signatures.append(symusic.TimeSignature(next(run)[0], *map(int, metre.split("/"))))
    notes: list[list[int]] = []
    latest: dict[int, list[int]] = {}
    for start, row in rows:
        pitch, length = int(row["midi"]), round(float(row["duration_qb"]) * TICKS)
        if row.get("tied") in ("0", "-1") and pitch in latest:
            latest[pitch][1] = start + length - latest[pitch][0]
        elif length:
            latest[pitch] = [start, length, pitch, 80]
            notes.append(latest[pitch])
    track.notes = [symusic.Note(*note) for note in notes]
    score.tracks.append(track)
    return score


def dcml_label(row: dict[str, str]) -> str:
    """Analysts disagree on the root of a cadential six-four or an augmented sixth, so those are `X`."""
    if row["chord_type"] not in DCML_QUALITIES or (row["numeral"] == "V" and "64" in row["changes"]):
        return "X"
    tonic = local_tonic(row["globalkey"], row["localkey"])
    root, bass = int(row["root"]), int(row["bass_note"])
    return f"{tonic.transposed(root)}:{DCML_QUALITIES[row['chord_type']]}{INVERSIONS.get(bass - root, '')}"


@cache
def local_tonic(home: str, local: str) -> Note:
    table = Source.of_text("key", f"globalkey\tlocalkey\tnumeral\n{home}\t{local}\tI\n")
    return next(reader("dcml")(table)).chords[0].root


def popular(clones: Clones) -> Iterator[Pair]:
    for path, data in sorted(clones.files(POP909).items()):
        score = symusic.Score.from_midi(data)
        if len(score.tracks) == 2:
            blocks = defaultdict(list)
            for note in score.tracks.pop().notes:
                blocks[note.time].append(note)
            labels = [(time, notes[0].end, block_label(notes)) for time, notes in sorted(blocks.items())]
            yield f"pop909-{Path(path).stem}", score.dumps_midi(), labels


def block_label(notes: list[symusic.Note]) -> str:
    """The name of a chord of the chord track, on its bass if it can be. That data has no sixth chords."""
    pitches = sorted(note.pitch for note in notes)
    for root in pitches:
        for quality in QUALITIES:
            is_same = {(root + 7 * tone) % 12 for tone in quality.tones} == {pitch % 12 for pitch in pitches}
            if is_same and "6" not in quality.chord.extensions:
                bass = next(tone for tone in quality.tones if (root + 7 * tone - pitches[0]) % 12 == 0)
                return f"{Note((7 * root + 4) % 12 - 4)}:{quality.name}{INVERSIONS.get(bass, '')}"
    return "X"


def jazz(corpus: Path, folder: Path) -> Iterator[Pair]:
    charts = [piece for piece in fol_genre.read_pieces(corpus) if piece.label == "jazz" and piece.bars]
    for piece, groove in zip(random.Random(0).sample(charts, JAZZ_PIECES), cycle(GROOVES.split())):
        beats = []
        for _, bar in groupby(zip(piece.bars, piece.chords, strict=True), lambda placed: placed[0]):
            chords = [chord for _, chord in bar]
            beats += [chords[beat * len(chords) // 4] for beat in range(4)]
        symbols, labels = [], []
        for chord in beats:
            state = state_of(chord)
            quality = None if state in (None, NO_CHORD) else QUALITIES[state // 12].name
            root = Note((chord.root.fifths + 4) % 12 - 4) if quality else None
            symbols.append(f"{root}{MMA_QUALITIES.get(quality, quality)}" if quality else "z")
            labels.append(f"{root}:{quality}" if quality else "X")
        bars = (" ".join(symbols[start : start + 4]) for start in range(0, len(symbols), 4))
        script, played = folder / "chart.mma", folder / "chart.mid"
        script.write_text("\n".join(["RndSeed 1", f"Groove {groove}", *bars, ""]))
        subprocess.run(["mma", "-f", played, script], check=True, stdout=subprocess.DEVNULL)
        midi = played.read_bytes()
        script.unlink()
        played.unlink()
        spans = [(beat * MMA_TICKS, (beat + 1) * MMA_TICKS, label) for beat, label in enumerate(labels)]
        yield re.sub(r"\W+", "-", piece.id.lower()), midi, spans


def write(folder: Path, name: str, midi: bytes, labels: list[Label]) -> None:
    (folder / f"{name}.mid").write_bytes(midi)
    score = symusic.Score.from_midi(midi)
    marks = symusic.Score(score.tpq)
    marks.tempos = score.tempos
    ticks = sorted({tick for label in labels for tick in label[:2]})
    marks.markers = [symusic.TextMeta(tick, "") for tick in ticks]
    seconds = dict(zip(ticks, (mark.time for mark in marks.to("second").markers), strict=True))
    ends = [min(label[1], after[0]) for label, after in pairwise(labels)] + [labels[-1][1]]
    rows = (
        f"{seconds[start]:.3f}\t{seconds[end]:.3f}\t{label}\n"
        for (start, _, label), end in zip(labels, ends, strict=True)
        if end > start
    )
    (folder / f"{name}.lab").write_text("".join(rows))


@click.command(help=__doc__)
@click.argument("clones", type=Path)
@click.argument("corpus", type=Path)
@click.argument("pairs", type=Path)
def main(clones: Path, corpus: Path, pairs: Path) -> None:
    found = Clones(clones, click.echo)
    genres = {"academic": academic(found), "popular": popular(found), "jazz": jazz(corpus, pairs)}
    for genre, made in genres.items():
        (pairs / genre).mkdir(parents=True, exist_ok=True)
        for name, midi, labels in made:
            if labels:
                write(pairs / genre, name, midi, labels)


if __name__ == "__main__":
    main()
