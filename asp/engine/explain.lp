% Which chords to point at: the match that ends first, with each block as short as it can be.
% match.lp has found the ends, and this walks back from the last block to the first.

% _located(Pattern): an explanation is wanted.
#defined _located/1.

% _stop(Pattern, Piece, Depth, Instance, To): the block that is Depth from the last ends at To.
_stop(Pattern, Piece, 0, Instance, To) :-
    _located(Pattern), _holds(Pattern, Piece),
    (To, Instance) = #min { (End, Any) : _instance(Any, Pattern), _ends(Any, Piece, End) }.

_stop(Pattern, Piece, Depth + 1, Before, Reach) :-
    _stop(Pattern, Piece, Depth, Instance, To),
    _pattern(Instance, Before, Block),
    _earliest(Before, Piece, Reach).

% Of the matches of that block which end there, the shortest.
_span(Pattern, Piece, Depth, From, To) :-
    _stop(Pattern, Piece, Depth, Instance, To),
    _pattern(Instance, Before, Block),
    _earliest(Before, Piece, Reach),
    From = #max { Start : _block(Piece, Block, Start, To), Start >= Reach }.

% _evidence(Literal, Piece, What): what a vocabulary offers for the literal of this number, in place of its span.
% It is a position, or share(Part, Whole, Unit). The bounds let only numbers through, since
% clingo sorts every other term after its largest number.
#defined _evidence/3.

_pointed(Literal, Piece, Position) :-
    _evidence(Literal, Piece, Position), last(Piece, Last), 0 <= Position <= Last.
_share(Literal, Piece, Part, Whole, Unit) :-
    _evidence(Literal, Piece, share(Part, Whole, Unit)), 0 <= Part <= Whole <= 2147483647.
