% given(Fact): what chord symbols say, and what an item given([...]) of the list adds, such as the key.

given(piece).
given(first(0)) :- change_at(0, _, _).
given(last(At)) :- aggregate_all(max(Any), change_at(Any, _, _), At).
given(position(At)) :- change_at(At, _, _).
given(root(At, Name)) :- root_at(At, Root), note(Root, _, _, Name).
given(spelling(At, Fifths)) :- root_at(At, Root), note(Root, Fifths, _, _).
given(pitch_class(At, Class)) :- root_at(At, Root), note(Root, _, Class, _).
given(bass(At, Name)) :- bass_at(At, Bass), note(Bass, _, _, Name).
given(bass_class(At, Class)) :- bass_at(At, Bass), note(Bass, _, Class, _).
given(quality(At, Triad, Seventh)) :-
    change_at(At, Chord, _), chord(Chord, _, Quality, _, _), Quality = Triad-Seventh.
given(interval(Name, From, To)) :-
    change_at(From, Chord, _), To is From + 1, change_at(To, Next, _), interval(Name, [Chord, Next], _).
given(extension(At, Degree)) :-
    change_at(At, First, Held), member(Chord, [First|Held]), chord(Chord, _, _, Degrees, _),
    member(Degree, Degrees).
given(Fact) :- attached(given(Facts)), member(Fact, Facts).

root_at(At, Root) :- change_at(At, Chord, _), chord(Chord, Root, _, _, _).
bass_at(At, Bass) :- change_at(At, Chord, _), chord(Chord, _, _, _, Bass).

% derived(Fact): a literal whose rules have no translation. An item derived([...]) of the list must hold it.
derived(Fact) :-
    (   attached(derived(Facts))
    ->  member(Fact, Facts)
    ;   functor(Fact, Name, _),
        throw(error(existence_error(derived_facts, Name), context(_, 'export with --with, and ask piece/2')))
    ).
