% The class with the most points wins. A tie goes to the first of classes/1.
genre(Genre, A, B) :-
    findall(Points, points(Points, A, B), [First|Others]),
    foldl(maplist(plus), Others, First, Totals),
    max_list(Totals, Most), once(nth0(Index, Totals, Most)),
    classes(Classes), nth0(Index, Classes, Winner),
    Genre = Winner.
