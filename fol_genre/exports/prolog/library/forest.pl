% Each tree gives the votes of the leaf that the piece reaches.
points(Votes, A, B) :- tree(Root), votes(Root, A, B, Votes).

votes(Node, A, B, Votes) :-
    (   node(Node, Test, Yes, No)
    ->  (test(Test, A, B) -> votes(Yes, A, B, Votes) ; votes(No, A, B, Votes))
    ;   leaf(Node, Votes)
    ).

% A forest of bare leaves has neither.
:- dynamic node/4, test/3.
:- discontiguous tree/1, node/4, leaf/2.
