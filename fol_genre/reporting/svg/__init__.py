"""Models and contrasts as figures."""
