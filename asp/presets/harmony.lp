% The default: what chords sound like, how they move, and how much of a piece they make up.
%
% Nothing here reads a spelling, a key, a bar line, a bass note or the length of a piece. So transposing or
% respelling a piece leaves its literals as they are, and repeating it adds only the move back to its start.

#include "../vocabularies/category.lp".
#include "../vocabularies/semitones.lp".
#include "../vocabularies/changes.lp".
#include "../vocabularies/palette.lp".

bias(roots, sounding).         % C# to Db is no change of chord.
bias(shortest_block, 1).
bias(lookahead, 1).            % `change` spans two chords already; longer blocks cost time and gain nothing.
bias(lengthen, no).
bias(most_gaps, 0).            % "Later in the piece" would depend on where repeats are written out,
bias(restart, yes).            % so each test looks at the whole piece afresh.
bias(anchor, none).

bias(most_depth, unlimited).
bias(most_nodes, 60).          % A tree stays readable, however large the corpus.
bias(criterion, gain_ratio).
bias(confidence, 10).          % Per cent: C4.5's pruning confidence.
bias(significance, 5).         % Per cent: the risk of keeping a test that is only chance.
