"""Building a corpus of three genres on the user's machine, from public repositories at pinned commits."""

from fol_genre.datasets.building import PAPER_SAMPLE, Corpus, Tally, fetch_corpus
from fol_genre.datasets.origins import Origin, load_origins

__all__ = ["PAPER_SAMPLE", "Corpus", "Origin", "Tally", "fetch_corpus", "load_origins"]
