"""`fol-genre corpus`: real pieces to learn from."""

import json

import click

from fol_genre.cli.console import example
lazy from fol_genre.datasets import PAPER_SAMPLE, fetch_corpus, load_sources, summary


@click.group()
def corpus() -> None:
    """Build a real corpus from its public sources."""


@corpus.command(epilog=example("corpus fetch --sample -o corpus.csv", "reproduce corpus.csv"))
@click.option(
    "-o", "--output", default="corpus.csv", show_default=True, metavar="FILE", help="The table to write."
)
@click.option(
    "--sample", is_flag=True, help="Draw the paper's 235 academic, 338 jazz and 283 popular pieces."
)
@click.option("--seed", default=0, show_default=True, metavar="N", help="Which sample to draw.")
@click.option("--clones", metavar="DIR", help="Read git clones in this folder, and download nothing.")
@click.option("--cache", metavar="DIR", help="Where downloads are kept.  [default: the user's cache folder]")
@click.option("--without", multiple=True, metavar="SOURCE", help="Leave a source out. Repeatable.")
@click.option("--sources", "sources_file", metavar="FILE", help="Your own list of sources, in TOML.")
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
    sources_file: str | None,
    only_list: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Download about 6,000 academic, jazz and popular pieces, and write them as one table.

    The pieces belong to their sources. Some are for non-commercial use only, and some state no licence.
    """
    sources = load_sources(sources_file)
    names = [source.name for source in sources]
    if unknown := [name for name in without if name not in names]:
        raise click.BadParameter(f"{unknown[0]!r} is none of {', '.join(names)}", param_hint="--without")
    sources = [source for source in sources if source.name not in without]
    data: object
    if only_list:
        data, text = list(map(summary.terms_data, sources)), summary.credits_text(sources, {}).rstrip()
    else:
        built = fetch_corpus(
            output,
            sources=sources,
            clones=clones,
            cache=cache,
            sample=PAPER_SAMPLE if sample else None,
            seed=seed,
            force=force,
            notify=lambda notice: click.echo(notice, err=True),
        )
        data, text = summary.summary_data(built, output), summary.summary_text(built, output)
    click.echo(json.dumps(data, indent=2) if as_json else text)
