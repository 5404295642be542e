"""Reading pieces for a saved model."""

from fol_genre.cli.options import Reading, given
from fol_genre.learning.settings import Settings
lazy from fol_genre.learning.model import Model


def labelled_for(source: Model | Settings | None, reading: Reading) -> Reading:
    """With a model, the labels come from the column that it learned, unless `--label` names another."""
    if source is None or isinstance(source, Settings) or given("label"):
        return reading
    return reading._replace(label=source.label_column or reading.label)
