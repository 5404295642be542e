"""Models, verdicts and results: one `view` of each, drawn by `terminal`, `json`, `svg` and `page`."""

VIEWS = ("rules", "tree", "table")
TABLE_STYLES = ("markdown", "latex", "csv")
