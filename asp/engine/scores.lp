% The candidates of a node with their scores, for plain clingo. `task --to clingo` ends with this file.
% The learner has no need of it: search.lp counts for many nodes and folds at once.

% _label(Piece, Class): the task's examples.
#defined _label/2.
% _test(Pattern, Text): a candidate. match.lp says in which pieces it holds.
#defined _test/2.
% node_answer(Text, Answer): the way to the node, as a yes or no to each test above it. The root has none.
#defined node_answer/2.
% _entropy(N, Value): N log2 N, scaled to a whole number.
#defined _entropy/2.
% _scale(Factor): by how much it is scaled.
#defined _scale/1.
% _mc(MC): the fewest pieces on each side of a test. _criterion(Name): "gain" or "gain_ratio".
#defined _mc/1. #defined _criterion/1.

_earliest(0, Piece, 0) :- piece(Piece).

_elsewhere(Piece) :- node_answer(Text, no), _test(Pattern, Text), _holds(Pattern, Piece).
_elsewhere(Piece) :- node_answer(Text, yes), _test(Pattern, Text), piece(Piece), not _holds(Pattern, Piece).
_example(Piece, Class) :- _label(Piece, Class), not _elsewhere(Piece).

:- node_answer(Text, _), not _test(_, Text).

% --- Counts ---

_class_size(Class, Size) :- _example(_, Class), Size = #count { Piece : _example(Piece, Class) }.
_node_size(Size) :- Size = #count { Piece : _example(Piece, _) }.

_passes(Pattern, Class, Piece) :- _holds(Pattern, Piece), _example(Piece, Class).
_covered(Pattern, Class, Yes) :- _test(Pattern, _), _class_size(Class, _), Yes = #count { Piece : _passes(Pattern, Class, Piece) }.
_all_covered(Pattern, Yes) :- _test(Pattern, _), Yes = #sum { Some, Class : _covered(Pattern, Class, Some) }.

% --- Scores: all amounts of information are for the node's pieces together ---

_split(Pattern, Whole - OfYes - OfNo) :-
    _all_covered(Pattern, Yes), _node_size(Size), _mc(MC), Yes >= MC, Size - Yes >= MC,
    _entropy(Size, Whole), _entropy(Yes, OfYes), _entropy(Size - Yes, OfNo).

_within(Pattern, Class, Whole - OfYes - OfNo) :-
    _covered(Pattern, Class, Yes), _class_size(Class, Size),
    _entropy(Size, Whole), _entropy(Yes, OfYes), _entropy(Size - Yes, OfNo).

_gain(Pattern, Split - Lost) :- _split(Pattern, Split), Lost = #sum { Part, Class : _within(Pattern, Class, Part) }.

% In thousandths.
_score(Pattern, 1000 * Gain / (Size * Scale)) :- _criterion("gain"), _gain(Pattern, Gain), _node_size(Size), _scale(Scale).
_score(Pattern, 1000 * Gain / Split) :- _criterion("gain_ratio"), _gain(Pattern, Gain), _split(Pattern, Split).

#show.
#show candidate(Text, Score) : _score(Pattern, Score), _test(Pattern, Text).
#show covers(Text, Class, Yes) : _score(Pattern, _), _test(Pattern, Text), _covered(Pattern, Class, Yes).
