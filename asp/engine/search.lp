% The search: the candidate tests of a node, and the score of each.
%
% A node is the pattern of the yes-branches above it; at the root that is the empty pattern.
% match.lp says where it ends in each piece, and blocks.lp which blocks there are.

% _node(Node, Joint): Node may be refined by a test with this kind of joint.
#defined _node/2.

% --- Candidates: _covers(Node, Joint, Block, Piece) ---

% A new block, after a gap. (To is named because an underscore would make clingo copy the relation.)
_covers(Node, gap, Block, Piece) :-
    _node(Node, gap),
    _earliest(Node, Piece, Reach),
    _block(Piece, Block, From, To), From >= Reach,
    _offered(Block).

% A longer block: one more literal where any match of the node ends, not only the first.
_covers(Node, next, Literal, Piece) :-
    _node(Node, next),
    _ends(Node, Piece, End),
    _literal(Piece, Literal, End, To),
    _known(Literal).

% --- Scores ---
%
% Each test has a priority level of its own, so the cost vector of one answer set is the coverage of
% every test at once. Nothing is optimised. The learner says which pieces count (one class of one
% node of one fold, or one bit of the pieces' weights) by assumptions, and reads the costs.
% The program is ground once and solved many times, and never sees a label.

{ _counted(Node, Piece) } :- _node(Node, _), _earliest(Node, Piece, _).

% @level gives each test the next free number.
_test(Joint, Block) :- _covers(Node, Joint, Block, Piece).
_level(Joint, Block, @level(Joint, Block)) :- _test(Joint, Block).

#minimize {
    1@Level, Node, Piece :
        _covers(Node, Joint, Block, Piece),
        _counted(Node, Piece),
        _level(Joint, Block, Level)
}.
