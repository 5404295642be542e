"""Scorecards: rules with points, found by boosting."""
