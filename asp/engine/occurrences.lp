% What counts as one occurrence of a pattern, for `contrast` and `query`. match.lp says where blocks lie.
%
% Most patterns are a run of neighbouring chords, and occur once at each position where the run starts.
% Runs may overlap. However many values of a variable or a bound fit at one position, that is one
% occurrence, and a negated literal only rules positions out.
%
% Any other pattern speaks of its piece as a whole, and occurs in it once or not at all: one with a
% gap, with an anchor, or with a literal that spans the piece.

% _run(Pattern): it is a run. _single(Pattern): it is no run, but has only one block.
#defined _run/1. #defined _single/1.

_made_of(Pattern, Block) :- _instance(Instance, Pattern), _pattern(Instance, _, Block).

_run_of(Pattern, Block) :- _made_of(Pattern, Block), _run(Pattern).
_single_of(Pattern, Block) :- _made_of(Pattern, Block), _single(Pattern).

% As in search.lp, nothing is optimised. Level 2 * Pattern lists a piece once for each occurrence.
{ _listed(Piece) } :- _piece(Piece).

#minimize {
    1@2 * Pattern, Piece, From : _run_of(Pattern, Block), _block(Piece, Block, From, To), _listed(Piece);
    1@2 * Pattern, Piece : _single_of(Pattern, Block), _block(Piece, Block, From, To), _listed(Piece);
    1@2 * Pattern, Piece : _holds(Pattern, Piece), _listed(Piece)
}.

% The next level lists the runs that open or close their piece. There are no more of those in a long piece
% than in a short one, so `contrast` allows for them when it compares pieces of different lengths.
#minimize {
    1@2 * Pattern + 1, Piece, From :
        _run_of(Pattern, Block), _block(Piece, Block, From, To), From < 1, _listed(Piece);
    1@2 * Pattern + 1, Piece, From :
        _run_of(Pattern, Block), _block(Piece, Block, From, To), last(Piece, Last), To >= Last, _listed(Piece)
}.
