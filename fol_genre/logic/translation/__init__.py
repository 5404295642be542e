"""The parts of the Prolog and ASP exports that read clingo's syntax trees."""
