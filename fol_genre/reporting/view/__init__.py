"""What is shown of a model, a verdict or a result. Nothing here depends on the kind of model."""
