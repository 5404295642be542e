"""Models in the languages of other programs."""

#: For each format, the function that writes it, which is imported late, and what it takes besides the model.
EXPORTS = {
    "prolog": ("exports.prolog.program:to_prolog", ["pieces", "resources"]),
    "asp": ("exports.asp:to_asp", ["pieces", "resources"]),
    "dot": ("exports.graphs:to_dot", []),
    "graphml": ("exports.graphs:to_graphml", []),
    "svg": ("reporting.svg.figure:to_svg", []),
    "html": ("reporting.page.models:model_page", ["pieces", "resources"]),
}
