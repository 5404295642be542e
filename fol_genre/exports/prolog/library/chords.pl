% rootNote(Root, A, B): the first chord of A has this root, and B is the rest.
rootNote(Root, [Chord|T], T) :- chord(Chord, Root, _, _, _).

% interval(Name, A, B): the spelled interval upwards from the first root of A to the next.
interval(Name, A, B) :-
    rootNote(From, A, B), rootNote(To, B, _),
    note(From, Low, _, _), note(To, High, _, _),
    Fifths is High - Low, interval_name(Fifths, Name).

% chord(+Symbol, Root, Triad-Seventh, Extensions, Bass): a lead-sheet symbol, read once.
:- table chord/5.
chord(Symbol, Root, Quality, Extensions, Bass) :-
    (   atom_concat(Spelling, Rest, Symbol), spelled(Spelling, Root),
        with_bass(Rest, Suffix, Bass), suffix(Suffix, Quality, Extensions)
    ->  true
    ;   throw(error(domain_error(chord_symbol, Symbol), context(_, 'see spelled/2 and suffix/3')))
    ).

with_bass(Suffix, Suffix, none).
with_bass(Text, Suffix, Bass) :-
    sub_atom(Text, Before, 1, After, /),
    sub_atom(Text, 0, Before, _, Suffix), sub_atom(Text, _, After, 0, Spelling),
    spelled(Spelling, Bass).

% changes(+Items, -Changes): Chord-Held for each new root, triad or seventh; Held are the chords up to the next.
changes(Items, Changes) :-
    must_be(list, Items), must_be(ground, Items),
    exclude(no_chord, Items, Chords), grouped(Chords, Changes).

no_chord('N.C.').
no_chord(given(_)).
no_chord(derived(_)).

grouped([], []).
grouped([Chord|Chords], [Chord-Held|Changes]) :-
    sound(Chord, Sound), held(Chords, Sound, Held, Rest), grouped(Rest, Changes).

held([Chord|Chords], Sound, [Chord|Held], Rest) :- sound(Chord, Sound), !, held(Chords, Sound, Held, Rest).
held(Rest, _, [], Rest).

sound(Chord, Pitch-Quality) :-
    chord(Chord, Root, Found, _, _), Found = Quality, note(Root, Fifths, Class, _),
    (roots(spelled) -> Pitch = Fifths ; Pitch = Class).
