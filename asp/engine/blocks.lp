% The hypothesis space: the blocks that the language bias allows, and where each one lies.
% Nobody lists constants. A block is a candidate because some piece holds it.

% _literal(Piece, Literal, From, To): a shown predicate holds. One declared `alone` goes straight
% into _block/4, so that it never joins another.
#defined _literal/4.
% _bias(Setting, Value): the language bias.
#defined _bias/2.
% _added(Literal): the literal comes from --background, not from the preset.
#defined _added/1.
% _narrow(Literal): the literal has no width; it tests the chord here.
#defined _narrow/1.

_known(Literal) :- _literal(_, Literal, _, _).

% Tests of no width at one position are taken in one fixed order, and never repeated.
_disordered(First, Second) :- _narrow(First), _narrow(Second), Second <= First.

% Blocks of one literal ...
_block(Piece, Literal, From, To) :- _sufficient(Literal), _literal(Piece, Literal, From, To).

_sufficient(Literal) :- _known(Literal), _bias(shortest_block, 1).
_sufficient(Literal) :- _added(Literal).

% ... and of two. blocks-longer.lp goes on from here.
_block(Piece, (First, Second), From, To) :-
    _bias(lookahead, Longest), Longest >= 2,
    _literal(Piece, First, From, Via),
    _literal(Piece, Second, Via, To),
    not _disordered(First, Second).

_found(Block) :- _block(_, Block, _, _).

_size(Literal, 1) :- _known(Literal).
_size((Block, Literal), Size + 1) :- _found((Block, Literal)), _size(Block, Size).

% The shortest block binds the preset's own literals only.
_short(Block) :-
    _size(Block, Size), _bias(shortest_block, Shortest), Size < Shortest,
    not _has_added(Block).

_has_added(Literal) :- _added(Literal).
_has_added((Block, Literal)) :- _found((Block, Literal)), _added(Literal).
_has_added((Block, Literal)) :- _found((Block, Literal)), _has_added(Block).

_offered(Block) :- _found(Block), not _short(Block).

% match.lp need not look for these again.
_placed(Block) :- _offered(Block).
