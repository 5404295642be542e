% Run as written, a rule that fails would try every combination of its gaps. What follows a block needs
% only its earliest end for each value of the variables, so while this file loads,
%     gap(A,C), chord(dom7,Root,C,D), \+ black(D,_)
% becomes first_end([next(chord(dom7,Root)), not(black)], A, D). An argument _ becomes '$any'.

committed((gap(From, Start), Goals), Body), block(Goals, _, Start, Block, End, After), Block \== [] =>
    Body = (first_end(Block, From, End), Rest),
    committed(After, Rest).
committed((Goal, Goals), Body) => Body = (Goal, Rest), committed(Goals, Rest).
committed(Goal, Body) => Body = Goal.

block((\+ Goal, Goals), Before, Here, Block, End, After), spans(Goal, Literal, From, _), From == Here =>
    Block = [not(Literal)|Steps],
    block(Goals, Before, Here, Steps, End, After).
block((Goal, Goals), Before, Here, Block, End, After), spans(Goal, Literal, From, To), From-To == Before-Here =>
    Block = [also(Literal)|Steps],
    block(Goals, Before, Here, Steps, End, After).
block((Goal, Goals), _, Here, Block, End, After), spans(Goal, Literal, From, To), From == Here =>
    (Literal = gap_without(Excluded) -> Block = [without(Excluded)|Steps] ; Block = [next(Literal)|Steps]),
    block(Goals, From, To, Steps, End, After).
block(Goals, _, Here, Block, End, After) => Block = [], End = Here, After = Goals.

spans(Goal, Literal, From, To) :-
    compound(Goal), Goal =.. [Name|Arguments], Name \== gap,
    append(Constants, [From, To], Arguments),
    Literal =.. [Name|Constants].

first_end(Block, Reach, End) :-
    aggregate(min(To), From^(change_or_end(From), From >= Reach, steps(Block, From, From, To)), End).

change_or_end(At) :- aggregate_all(count, change_at(_, _, _), End), between(0, End, At).

% A negation waits until its variables have their values.
steps([], _, End, End).
steps([next(Literal)|Steps], _, Here, End) :- fits(Literal, Here, To), steps(Steps, Here, To, End).
steps([also(Literal)|Steps], Before, Here, End) :- fits(Literal, Before, Here), steps(Steps, Before, Here, End).
steps([not(Literal)|Steps], Before, Here, End) :-
    when(ground(Literal), \+ fits(Literal, Here, _)),
    steps(Steps, Before, Here, End).
steps([without(_)|Steps], _, Here, End) :- steps(Steps, Here, Here, End).
steps([without(Literal)|Steps], _, Here, End) :-
    change_at(Here, _, _), Next is Here + 1,
    when(ground(Literal), \+ fits(Literal, Here, _)),
    steps([without(Literal)|Steps], Here, Next, End).

fits(Literal, From, To) :-
    Literal =.. [Name|Wanted], same_length(Wanted, Values), Found =.. [Name|Values],
    literal(Found, From, To),
    maplist(allows, Wanted, Values).

allows(Wanted, _), Wanted == '$any' => true.
allows(_ >= Least, Value) => Value @>= Least.
allows(_ =< Most, Value) => Value @=< Most.
allows(Wanted, Value) => Wanted = Value.

term_expansion((Head :- Body), (Head :- Committed)) :-
    functor(Head, Name, 3), memberchk(Name, [genre, points, test]), Body = (gap(_, _), _),
    term_singletons(Head-Body, Unshared), maplist(=('$any'), Unshared),
    committed(Body, Goals),
    % Points count once, however many values of the variables earn them.
    (Name == genre -> Committed = Goals ; Committed = once(Goals)).
