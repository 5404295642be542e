"""Grounding pieces, and finding, scoring and matching patterns with the files of `asp/engine/`."""
