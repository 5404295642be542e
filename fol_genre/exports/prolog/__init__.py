"""A model as a program for SWI-Prolog."""
