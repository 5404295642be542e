% More of what a pattern means, for match.lp: negation, shared spans and gaps that exclude.
% It is ground only for patterns that need it.
%
% Arguments that are no constants need no rule here, since each such literal brings its own:
%
%     _fits(Piece, how_many(dom7, _at_least(3)), From, To) :- how_many(Piece, dom7, N, From, To), N >= 3.
%
% A pattern with variables is all of its instances, and holds if one of them does. Each instance has an
% earliest end of its own, so a gap is still never spelled out:
%
%     _pattern((2, Root), (1, Root), chord(maj7, Root)) :-
%         _possible(chord(dom7, Root)), _possible(chord(maj7, Root)).

% _fits(Piece, Literal, From, To): a literal of such a pattern holds.
#defined _fits/4.
% _possible(Literal): it holds in some piece.
#defined _possible/1.

% The steps of which the blocks are made.
_step(Step) :- _needed(Step).
_step(Step) :- _needed((Block, Step)).
_step(Step) :- _step((_both(Step, Literal); _unless(Step, Literal))).

_literal(Piece, Literal, From, To) :- _step(Literal), _fits(Piece, Literal, From, To).

% Two literals over one span.
_literal(Piece, _both(Step, Literal), From, To) :-
    _step(_both(Step, Literal)),
    _literal(Piece, Step, From, To),
    _fits(Piece, Literal, From, To).

% A negated literal has no width: it says that the literal does not start here.
_negated(Literal) :- _step((_not(Literal); _without(Literal); _unless(_, Literal))).
_starts(Piece, Literal, From) :- _negated(Literal), _fits(Piece, Literal, From, To).

% It may open a block ...
_literal(Piece, _unless(Step, Literal), From, To) :-
    _step(_unless(Step, Literal)),
    _literal(Piece, Step, From, To),
    not _starts(Piece, Literal, From).

% ... or stand anywhere later in it.
_block(Piece, (Block, _not(Literal)), From, To) :-
    _needed((Block, _not(Literal))),
    _block(Piece, Block, From, To),
    not _starts(Piece, Literal, To).

% A gap that excludes a literal is part of its block. It skips no chord, or one more where the literal
% does not start.
_block(Piece, (Block, _without(Literal)), From, To) :-
    _needed((Block, _without(Literal))),
    _block(Piece, Block, From, To).

_block(Piece, (Block, _without(Literal)), From, Here + 1) :-
    _needed((Block, _without(Literal))),
    _block(Piece, (Block, _without(Literal)), From, Here),
    last(Piece, Last), Here <= Last,
    not _starts(Piece, Literal, Here).
