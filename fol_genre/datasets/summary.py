"""What was fetched, and under what terms, as text and as data for JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from fol_genre.datasets.fetch import Corpus
from fol_genre.datasets.sources import CorpusSource


def terms_data(source: CorpusSource) -> dict[str, object]:
    return {name: getattr(source, name) for name in ("name", "genre", "url", "commit", "licence", "credit")}


def _genres(corpus: Corpus) -> dict[str, int]:
    return dict(sorted(Counter(piece.label or "" for piece in corpus.pieces).items()))


def summary_data(corpus: Corpus, output: str) -> dict[str, object]:
    sources = [
        terms_data(report.source)
        | {"pieces": report.pieces, "short": report.short, "duplicates": report.duplicates}
        | {"unreadable": list(map(str, report.unreadable)), "notices": list(map(str, report.notices))}
        for report in corpus.reports
    ]
    return {"output": output, "pieces": len(corpus.pieces), "genres": _genres(corpus), "sources": sources}


def credits_text(sources: Sequence[CorpusSource], counts: Mapping[str, int]) -> str:
    """The sources, under the terms that they share."""
    width = max((len(source.name) for source in sources), default=0)
    lines = []
    for (credit, licence), group in groupby(sources, key=lambda source: (source.credit, source.licence)):
        lines += [credit, f"Licence: {licence}"]
        for source in group:
            count = f"{counts[source.name]:>6,}" if counts else ""
            lines.append(f"  {source.name:<{width}}  {source.genre:<8}{count}  {source.url}")
        lines.append("")
    return "\n".join(lines)


def summary_text(corpus: Corpus, output: str) -> str:
    reports = corpus.reports
    counts = {report.source.name: report.pieces for report in reports}
    genres = ", ".join(f"{count:,} {genre}" for genre, count in _genres(corpus).items())
    return (
        f"{credits_text([report.source for report in reports], counts)}\n"
        f"Left out: {sum(report.duplicates for report in reports):,} duplicates, "
        f"{sum(report.short for report in reports):,} too short, "
        f"{sum(len(report.unreadable) for report in reports):,} unreadable. "
        f"The readers gave {sum(len(report.notices) for report in reports):,} notices; --json lists them.\n"
        "Source nearly equals genre, so a model may learn the habits of a source as well as its music.\n"
        f"Wrote {len(corpus.pieces):,} pieces to {output}: {genres}."
    )
