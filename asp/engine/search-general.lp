% More candidates for search.lp, ground only if the bias allows more than constants: the tests that
% hypotheses.lp has proposed. Each is matched as the whole pattern that it would make.

% _proposed(_call, Node, Test, Pattern): the test with this number would make Pattern of Node.
#defined _proposed/4.

_covers(_call, Node, _proposal, Test, Piece) :-
    _proposed(_call, Node, Test, Pattern),
    _holds(_call, Pattern, Piece).

% A test of constants may follow any instance of a node that has variables.
_any_instance(_call, Instance, Node) :- _node(_call, Node, _), _instance(_call, Instance, Node), Instance != Node.

_earliest(_call, Node, Piece, End) :- _any_instance(_call, Instance, Node), _earliest(_call, Instance, Piece, End).
_ends(_call, Node, Piece, End) :- _any_instance(_call, Instance, Node), _ends(_call, Instance, Piece, End).
