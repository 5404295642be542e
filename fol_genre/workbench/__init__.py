"""Tools for extending the background knowledge: checking it, querying it, and ranking its tests."""
