"""One module or package for each format. Each has a `read(source)` that yields its pieces."""
