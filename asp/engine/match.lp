% What a pattern means. Training, prediction, explanation, queries and the ASP export all use this file.
%
% A pattern is blocks with gaps around them. A block is a literal, or (Block, Literal): the literal
% starts where the block ends. A gap skips any number of chords, or none.
%
% Names that start with an underscore belong to the engine.

% _literal(Piece, Literal, From, To): a predicate of the background knowledge holds.
#defined _literal/4.
% _pattern(Pattern, Before, Block): Pattern is the pattern Before, then a gap, then Block.
#defined _pattern/3.
% _earliest(Start, Piece, 0): the empty pattern Start is tried on Piece.
#defined _earliest/3.
% _instance(Instance, Pattern): Pattern is asked about. One without variables is its own instance.
#defined _instance/2.
% _continued(Pattern): more may follow Pattern, so its earliest end is needed.
#defined _continued/1.
% _placed(Block): blocks.lp, or an earlier request, has already found this block everywhere.
#defined _placed/1.

% Where the blocks lie.
_needed(Block) :- _pattern(_, _, Block), not _placed(Block).
_needed(Block) :- _needed((Block, _)), not _placed(Block).

_block(Piece, Literal, From, To) :-
    _needed(Literal),
    _literal(Piece, Literal, From, To).

_block(Piece, (Block, Literal), From, To) :-
    _needed((Block, Literal)),
    _block(Piece, Block, From, Via),
    _literal(Piece, Literal, Via, To).

% A gap is never spelled out: a block follows one if it starts at or after the earliest end so far.
_ends(Pattern, Piece, To) :-
    _pattern(Pattern, Before, Block),
    _earliest(Before, Piece, Reach),
    _block(Piece, Block, From, To), From >= Reach.

_holds(Pattern, Piece) :- _instance(Instance, Pattern), _ends(Instance, Piece, To).

% Where the first match ends. The minimum of no matches is #sup, which rules those pieces out ten times
% faster than asking _holds would.
_earliest(Pattern, Piece, End) :-
    _pattern(Pattern, Before, Block), _continued(Pattern),
    _earliest(Before, Piece, Reach),
    End = #min { To : _block(Piece, Block, From, To), From >= Reach }, End < #sup.
