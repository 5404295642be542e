% What a pattern means. Training, prediction, explanation, queries and the ASP export all use this file.
%
% A pattern is blocks with gaps around them. A block is a literal, or (Block, Literal): the literal
% starts where the block ends. A gap skips any number of chords, or none.
%
% Names that start with an underscore belong to the engine. `_call` numbers the engine's requests,
% so that one grounding of the background knowledge serves them all.

% _literal(Piece, Literal, From, To): a predicate of the background knowledge holds.
#defined _literal/4.
% _pattern(_call, Pattern, Before, Block): Pattern is the pattern Before, then a gap, then Block.
#defined _pattern/4.
% _earliest(_call, Start, Piece, 0): the empty pattern Start is tried on Piece.
#defined _earliest/4.
% _instance(_call, Instance, Pattern): Pattern is asked about. One without variables is its own instance.
#defined _instance/3.
% _continued(Pattern): more may follow Pattern, so its earliest end is needed.
#defined _continued/1.
% _placed(Block): blocks.lp, or an earlier request, has already found this block everywhere.
#defined _placed/1.

% Where the blocks lie.
_needed(_call, Block) :- _pattern(_call, _, _, Block), not _placed(Block).
_needed(_call, Block) :- _needed(_call, (Block, _)), not _placed(Block).

_block(Piece, Literal, From, To) :-
    _needed(_call, Literal),
    _literal(Piece, Literal, From, To).

_block(Piece, (Block, Literal), From, To) :-
    _needed(_call, (Block, Literal)),
    _block(Piece, Block, From, Via),
    _literal(Piece, Literal, Via, To).

% A gap is never spelled out: a block follows one if it starts at or after the earliest end so far.
_ends(_call, Pattern, Piece, To) :-
    _pattern(_call, Pattern, Before, Block),
    _earliest(_call, Before, Piece, Reach),
    _block(Piece, Block, From, To), From >= Reach.

_holds(_call, Pattern, Piece) :- _instance(_call, Instance, Pattern), _ends(_call, Instance, Piece, To).

% With no match the minimum is #sup. Joining _holds instead is ten times slower on the patterns of a forest.
_earliest(_call, Pattern, Piece, End) :-
    _pattern(_call, Pattern, Before, Block), _continued(Pattern),
    _earliest(_call, Before, Piece, Reach),
    End = #min { To : _block(Piece, Block, From, To), From >= Reach }, End < #sup.
