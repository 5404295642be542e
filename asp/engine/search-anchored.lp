% More candidates for search.lp, ground only if the bias has an anchor: clingo would otherwise index
% every block for rules that never fire.

% A new block, anchored at the start of the piece ...
_covers(Node, start, Block, Piece) :-
    _node(Node, start),
    _earliest(Node, Piece, Reach),
    at_start(Piece, From, _), From >= Reach,
    _block(Piece, Block, From, To),
    _offered(Block).

% ... or at its end.
_covers(Node, end, Block, Piece) :-
    _node(Node, end),
    _earliest(Node, Piece, Reach),
    at_end(Piece, To, _),
    _block(Piece, Block, From, To), From >= Reach,
    _offered(Block).
