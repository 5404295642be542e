"""Building a corpus of three genres on the user's machine, from public repositories at pinned commits."""

from fol_genre.datasets.fetch import Corpus, SourceReport, fetch_corpus
from fol_genre.datasets.sampling import PAPER_SAMPLE
from fol_genre.datasets.sources import CorpusSource, load_sources

__all__ = ["PAPER_SAMPLE", "Corpus", "CorpusSource", "SourceReport", "fetch_corpus", "load_sources"]
