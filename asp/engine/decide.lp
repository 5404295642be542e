% How a model turns the patterns that hold in a piece into a genre. The ASP export ends with this file.
%
% All three kinds of model add up points. A scorecard's rules give them directly. A tree gives the
% votes of the leaf that the piece reaches: one vote if it stands alone, a thousand in a forest.

% _class(Rank, Label): the classes, in alphabetical order.
#defined _class/2.
% _root(Node): a tree starts here.
#defined _root/1.
% _asks(Node, Pattern, Yes, No): a piece goes on to Yes if Pattern holds in it, and to No otherwise.
#defined _asks/4.
% _votes(Leaf, Label, Votes)
#defined _votes/3.
% _start(Label, Points): a scorecard's points before any rule.
#defined _start/2.
% _awards(Rule, Pattern, Label, Points): what a scorecard's rule gives if Pattern holds.
#defined _awards/4.

% Pattern 0 is the empty pattern, from which match.lp builds all the others.
_earliest(0, Piece, 0) :- piece(Piece).

% --- The way down a tree ---

_reaches(Piece, Node) :- piece(Piece), _root(Node).
_reaches(Piece, Yes) :- _reaches(Piece, Node), _asks(Node, Pattern, Yes, No), _holds(Pattern, Piece).
_reaches(Piece, No) :- _reaches(Piece, Node), _asks(Node, Pattern, Yes, No), not _holds(Pattern, Piece).

% --- Points: _earns(Piece, Label, Source, Points) ---

_earns(Piece, Label, leaf(Leaf), Votes) :- _reaches(Piece, Leaf), _votes(Leaf, Label, Votes).
_earns(Piece, Label, rule(Rule), Points) :- _holds(Pattern, Piece), _awards(Rule, Pattern, Label, Points).
_earns(Piece, Label, "start", Points) :- piece(Piece), _start(Label, Points).

_total(Piece, Rank, Total) :-
    piece(Piece), _class(Rank, Label),
    Total = #sum { Points, Source : _earns(Piece, Label, Source, Points) }.

% --- The verdict: most points win, and a tie goes to the first class ---

_beaten(Piece, Rank) :- _total(Piece, Rank, Total), _total(Piece, Rival, More), (More, Rank) > (Total, Rival).

% Shown as a term, so that the background knowledge may have a genre/2 of its own.
#show.
#show genre(Piece, Label) : piece(Piece), _class(Rank, Label), not _beaten(Piece, Rank).
