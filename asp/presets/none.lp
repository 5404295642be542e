% No literals of its own, and the whole hypothesis language: for experiments with --background.

bias(roots, sounding).
bias(shortest_block, 1).
bias(lookahead, 2).
bias(lengthen, yes).
bias(most_gaps, unlimited).
bias(restart, yes).
bias(anchor, none).

bias(variables, 1).            % For the arguments that variable/3 declares.
bias(thresholds, 2).           % Significant digits, for the arguments that ordered/2 declares.
bias(wildcards, yes).
bias(negation, yes).
bias(exclusion, yes).
bias(same_span, yes).
bias(revise, yes).
bias(partners, 16).            % The literals that are tried in pairs. Time grows with the square of this.

bias(most_depth, unlimited).
bias(most_nodes, 60).
bias(criterion, gain).
bias(confidence, 10).
bias(significance, 5).
