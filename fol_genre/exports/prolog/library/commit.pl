% Run as written, a rule that fails would try every combination of its gaps. Only the earliest end of a
% block matters to what follows it, so while this file loads,
%     gap(A,C), interval(min_sec,C,D), interval(perf_fourth,D,E)
% becomes earliest([interval(min_sec), interval(perf_fourth)], A, E), which succeeds at most once.

committed((gap(From, Start), Goals), Body), block(Goals, Start, Block, End, After), Block \== [] =>
    Body = (earliest(Block, From, End), Rest),
    committed(After, Rest).
committed((Goal, Goals), Body) => Body = (Goal, Rest), committed(Goals, Rest).
committed(Goal, Body) => Body = Goal.

block((Goal, Goals), Start, Block, End, After),
        compound(Goal), Goal =.. [Name|Arguments], Name \== gap,
        append(Constants, [From, To], Arguments), From == Start =>
    Literal =.. [Name|Constants],
    Block = [Literal|Literals],
    block(Goals, To, Literals, End, After).
block(Goals, Start, Block, End, After) => Block = [], End = Start, After = Goals.

term_expansion((Head :- Body), (Head :- Committed)) :-
    functor(Head, Name, 3), memberchk(Name, [genre, points, test]),
    committed(Body, Committed).
