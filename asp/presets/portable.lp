% The default model's preset: tests that mostly give the same answer whoever wrote the chords down.
%
% Chords are known only by family, and changes by their function. Nothing here reads a spelling, a sixth,
% a bass note or a bar line. The key is the stated one, or else estimated.

#include "../vocabularies/families.lp".
#include "../vocabularies/progressions.lp".

bias(roots, sounding).         % C# to Db is no change of chord.
bias(shortest_block, 1).
bias(lookahead, 1).            % Each literal is a test by itself.
bias(lengthen, no).
bias(most_gaps, 0).            % "Later in the piece" would depend on where repeats are written out,
bias(restart, yes).            % so each test looks at the whole piece afresh.
bias(anchor, none).

bias(most_depth, unlimited).
bias(most_nodes, 60).          % A tree stays readable, however large the corpus.
bias(criterion, gain_ratio).
bias(confidence, 10).          % Per cent: C4.5's pruning confidence.
bias(significance, 5).         % Per cent: the risk of keeping a test that is only chance.
