% The background knowledge numbers a piece's chord changes from 0, so the two lists of a grammar rule
% are two numbers here.

gap(From, To) :- From =< To.

earliest([Literal|Literals], Reach, End) :-
    findall(To, (literal(Literal, From, To), From >= Reach), Ends),
    earliest_end(Literals, Ends, End).

earliest_end([], [First|Ends], End) :- min_list([First|Ends], End).
earliest_end([Literal|Literals], [First|Ends], End) :-
    sort([First|Ends], Starts),
    findall(To, (member(From, Starts), literal(Literal, From, To)), Further),
    earliest_end(Literals, Further, End).

% load(+Items, -End): make this the piece that the background knowledge speaks of.
% Each relation is worked out once in full; unless it is recursive, later calls only look it up.
:- thread_local change_at/3, attached/1.
load(Items, End) :-
    changes(Items, Changes), length(Changes, End),
    retractall(change_at(_, _, _)), retractall(attached(_)),
    forall(nth0(At, Changes, Chord-Held), assertz(change_at(At, Chord, Held))),
    forall((member(Item, Items), compound(Item)), assertz(attached(Item))),
    relations(Relations),
    maplist(abolish_table_subgoals, Relations),
    forall(member(Relation, Relations), ignore(Relation)).

genre(Genre, Chords, Rest) :-
    \+ integer(Chords),
    !, Rest = [], load(Chords, End), genre(Genre, 0, End).
