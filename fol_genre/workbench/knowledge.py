"""A workbench tool takes its background knowledge from a model, or from settings."""

from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.knowledge import Knowledge


def knowledge_for(source: Settings | Model | None) -> Knowledge:
    return source.knowledge if isinstance(source, Model) else (source or Settings()).knowledge()
