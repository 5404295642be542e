"""`fol-genre corpus`: real pieces to learn from."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from fol_genre.datasets import Corpus, Origin


@click.group()
def corpus() -> None:
    """Build a real corpus from its public sources."""


@corpus.command(
    epilog="\b\nExample:\n  fol-genre corpus fetch --sample -o corpus.csv\n  fol-genre reproduce corpus.csv"
)
@click.option(
    "-o", "--output", default="corpus.csv", show_default=True, metavar="FILE", help="The table to write."
)
@click.option(
    "--sample", is_flag=True, help="Draw the paper's 235 academic, 338 jazz and 283 popular pieces."
)
@click.option("--seed", default=0, show_default=True, metavar="N", help="Which sample to draw.")
@click.option("--clones", metavar="DIR", help="Read git clones in this folder, and download nothing.")
@click.option("--cache", metavar="DIR", help="Where downloads are kept.  [default: ~/.cache/fol-genre]")
@click.option("--without", multiple=True, metavar="SOURCE", help="Leave a source out. Repeatable.")
@click.option("--sources", metavar="FILE", help="Your own list of sources, in TOML.")
@click.option("--list", "only_list", is_flag=True, help="Show the sources, licences and credits, and stop.")
@click.option("--force", is_flag=True, help="Replace the output even if this command did not write it.")
@click.option("--json", "as_json", is_flag=True, help="Report in JSON, with every notice of the readers.")
def fetch(
    output: str,
    sample: bool,
    seed: int,
    clones: str | None,
    cache: str | None,
    without: tuple[str, ...],
    sources: str | None,
    only_list: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Download about 6,000 academic, jazz and popular pieces, and write them as one table.

    The pieces belong to their sources. Some are for non-commercial use only, and some state no licence.
    """
    from fol_genre import datasets as fetching

    origins = fetching.load_origins(sources)
    names = [origin.name for origin in origins]
    if unknown := [name for name in without if name not in names]:
        raise click.BadParameter(f"{unknown[0]!r} is none of {', '.join(names)}", param_hint="--without")
    origins = [origin for origin in origins if origin.name not in without]
    if only_list:
        click.echo(
            json.dumps(list(map(_terms, origins)), indent=2) if as_json else _credits(origins, {}).rstrip()
        )
        return
    built = fetching.fetch_corpus(
        output,
        origins=origins,
        clones=clones,
        cache=cache,
        sample=fetching.PAPER_SAMPLE if sample else None,
        seed=seed,
        force=force,
        notify=lambda notice: click.echo(notice, err=True),
    )
    for tally in built.tallies:
        for fault in tally.unreadable:
            click.echo(fault._replace(cause=f"skipped: {fault.cause}"), err=True)
    click.echo(json.dumps(_report(built, output), indent=2) if as_json else _summary(built, output))


def _terms(origin: "Origin") -> dict[str, object]:
    return {name: getattr(origin, name) for name in ("name", "genre", "url", "commit", "licence", "credit")}


def _genres(built: "Corpus") -> dict[str, int]:
    return dict(sorted(Counter(piece.label or "" for piece in built.pieces).items()))


def _report(built: "Corpus", output: str) -> dict[str, object]:
    sources = [
        _terms(tally.origin)
        | {"pieces": tally.pieces, "short": tally.short, "duplicates": tally.duplicates}
        | {"unreadable": list(map(str, tally.unreadable)), "notices": list(map(str, tally.notices))}
        for tally in built.tallies
    ]
    return {"output": output, "pieces": len(built.pieces), "genres": _genres(built), "sources": sources}


def _credits(origins: Sequence["Origin"], counts: Mapping[str, int]) -> str:
    """The sources, under the terms that they share."""
    width = max((len(origin.name) for origin in origins), default=0)
    lines = []
    for (credit, licence), group in groupby(origins, key=lambda origin: (origin.credit, origin.licence)):
        lines += [credit, f"Licence: {licence}"]
        for origin in group:
            count = f"{counts[origin.name]:>6,}" if counts else ""
            lines.append(f"  {origin.name:<{width}}  {origin.genre:<8}{count}  {origin.url}")
        lines.append("")
    return "\n".join(lines)


def _summary(built: "Corpus", output: str) -> str:
    tallies = built.tallies
    counts = {tally.origin.name: tally.pieces for tally in tallies}
    genres = ", ".join(f"{count:,} {genre}" for genre, count in _genres(built).items())
    return (
        f"{_credits([tally.origin for tally in tallies], counts)}\n"
        f"Left out: {sum(tally.duplicates for tally in tallies):,} duplicates, "
        f"{sum(tally.short for tally in tallies):,} too short, "
        f"{sum(len(tally.unreadable) for tally in tallies):,} unreadable. "
        f"The readers gave {sum(len(tally.notices) for tally in tallies):,} notices; --json lists them.\n"
        "Source nearly equals genre, so a model may learn the habits of a source as well as its music.\n"
        f"Wrote {len(built.pieces):,} pieces to {output}: {genres}."
    )
