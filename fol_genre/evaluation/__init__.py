"""Judging a learner: folds, metrics, and the paper's tables."""
