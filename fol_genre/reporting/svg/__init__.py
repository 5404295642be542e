"""A model as a figure."""
