"""Reports as text: paragraphs and tables, for a terminal, a pipe or a document."""
