% clingo's arithmetic, order and aggregates.

% value(+Expression, ?Number): fails where clingo has no value, as for a name or a division by zero.
value(Expression, Number) :- evaluated(Expression, Found), Number = Found.

evaluated(Number, Value), integer(Number) => Value = Number.
evaluated(A + B, Value) => evaluated(A, X), evaluated(B, Y), wrapped(X + Y, Value).
evaluated(A - B, Value) => evaluated(A, X), evaluated(B, Y), wrapped(X - Y, Value).
evaluated(A * B, Value) => evaluated(A, X), evaluated(B, Y), wrapped(X * Y, Value).
evaluated(A // B, Value) => evaluated(A, X), evaluated(B, Y), Y \== 0, wrapped(X // Y, Value).
evaluated(A rem B, Value) => evaluated(A, X), evaluated(B, Y), Y \== 0, Value is X rem Y.
evaluated(abs(A), Value) => evaluated(A, X), wrapped(abs(X), Value).
evaluated(between(A, B), Value) => evaluated(A, X), evaluated(B, Y), between(X, Y, Value).
evaluated(-(Name), _), callable(Name), clingo_name(Name) => type_error(integer, Name).
evaluated(-(A), Value) => evaluated(0 - A, Value).
evaluated(_, _) => fail.

% clingo would make a term of a minus and a name, which has no translation.
clingo_name(Term) :- functor(Term, Name, _), \+ memberchk(Name, [+, -, *, //, rem, abs, between, '#inf', '#sup']).

% Integers have 32 bits.
wrapped(Expression, Value) :- Value is (Expression + 0x80000000) mod 0x100000000 - 0x80000000.

equal(A, A).
unequal(A, B) :- A \== B.
below(A, B) :- rank(A, X), rank(B, Y), X @< Y.
above(A, B) :- below(B, A).
at_most(A, B) :- \+ below(B, A).
at_least(A, B) :- \+ below(A, B).

rank('#inf', Rank) => Rank = 0-0.
rank(Term, Rank), integer(Term) => Rank = 1-Term.
rank('#sup', Rank) => Rank = 5-0.
rank(Term, Rank), atom(Term) => Rank = 2-Term.
rank(Term, Rank), string(Term) => Rank = 3-Term.
rank(Term, Rank) =>
    Term =.. [Name|Arguments], length(Arguments, Arity), maplist(rank, Arguments, Ranks),
    Rank = 4-[Arity, Name|Ranks].

% aggregated(+Function, +Elements, -Value): each element is Tuple-Goal, and equal tuples count once.
aggregated(Function, Elements, Value) :-
    findall(Tuple, (member(Tuple-Goal, Elements), call(Goal)), Found),
    sort(Found, Tuples),
    findall(Weight, member([Weight|_], Tuples), Weights),
    (Function == count -> length(Tuples, Value) ; combined(Function, Weights, Value)).

combined(sum, Weights, Value) :- include(integer, Weights, Numbers), sum_list(Numbers, Value).
combined(sum_plus, Weights, Value) :- include(below(0), Weights, Positive), combined(sum, Positive, Value).
combined(min, Weights, Value) :- min_member(at_most, Value, ['#sup'|Weights]).
combined(max, Weights, Value) :- max_member(at_most, Value, ['#inf'|Weights]).
