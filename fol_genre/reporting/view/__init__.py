"""What is shown of a model, a verdict or a result. It holds all that a renderer may ask of a classifier."""
