% The learner of Anglade, Ramirez and Dixon (SMC 2009): spelled root intervals, with gaps between blocks.

#include "../vocabularies/interval.lp".

bias(roots, spelled).          % C# to Db is a change of chord.
bias(shortest_block, 2).       % "At least two consecutive interval predicates between two gaps."
bias(lookahead, 2).            % A new block comes with at most two literals.
bias(lengthen, yes).           % Below a yes, a test may add one literal to the last block.
bias(most_gaps, unlimited).    % Or it may add a block anywhere later in the piece.
bias(restart, no).             % It never looks at the piece afresh.
bias(anchor, none).

bias(most_depth, unlimited).
bias(most_nodes, unlimited).
bias(criterion, gain_ratio).
bias(confidence, 25).          % Per cent: C4.5's pruning confidence.
bias(significance, none).      % TILDE makes no test against chance.
