gap(A,A).
gap([_|A],B) :- gap(A,B).

% Every literal takes one chord, so the first match of a block is the one that ends first.
earliest(Block, A, End) :- gap(A, Start), foldl(call, Block, Start, End), !.

% The rules read a piece's chord changes, so held chords and no-chord marks go first.
genre(Genre, Written, Rest) :-
    changes(Written, Changes), pairs_keys(Changes, Chords), Chords \== Written,
    !, genre(Genre, Chords, Rest).
