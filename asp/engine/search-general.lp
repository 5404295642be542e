% More candidates for search.lp, ground only if the bias allows more than constants: the tests that
% hypotheses.lp has proposed. Each is matched as the whole pattern that it would make.

% _proposed(Node, Test, Pattern): the test with this number would make Pattern of Node.
#defined _proposed/3.

_covers(Node, _proposal, Test, Piece) :-
    _proposed(Node, Test, Pattern),
    _holds(Pattern, Piece).

% A test of constants may follow any instance of a node that has variables.
_any_instance(Instance, Node) :- _node(Node, _), _instance(Instance, Node), Instance != Node.

_earliest(Node, Piece, End) :- _any_instance(Instance, Node), _earliest(Instance, Piece, End).
_ends(Node, Piece, End) :- _any_instance(Instance, Node), _ends(Instance, Piece, End).
