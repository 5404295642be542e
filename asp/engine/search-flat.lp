% search.lp for a bias like harmony's, under which a test is one literal anywhere in the piece.
% There is then only the root, and a test covers just the pieces that hold its block. Reading that
% straight from _block, without a copy in _covers, saves a third of the time of the search.

#defined _node/2. #defined _earliest/3.

{ _counted(Node, Piece) } :- _node(Node, _), _earliest(Node, Piece, _).

_level(Block, @level(gap, Block)) :- _offered(Block).

#minimize { 1@Level, Node, Piece : _block(Piece, Block, From, To), _level(Block, Level), _counted(Node, Piece) }.
