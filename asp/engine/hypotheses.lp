% The hypothesis space beyond blocks of constants. Each answer set is one test that may refine a node.
% It sees no piece and no label; search.lp scores what it proposes.
%
% A test has one literal or two, in slots 1 and 2. Each has a form, and a joint to what stands before it:
%
%     gap              anywhere later
%     next             straight after
%     not_(Back)       it does not start here             Back is how many literals back that is,
%     also(Back)       over the same span                 so that an earlier part of the pattern
%     without(Back)    it starts nowhere in this gap      can be refined

% _form(Form, Predicate): a literal of the corpus, perhaps with arguments left open or bounded.
#defined _form/2.
% _plain(Form): all its arguments are constants.
#defined _plain/1.
% _partner(Form): it is common enough to be tried with another.
#defined _partner/1.
% _alone(Form): it joins no other literal. _sufficient(Form): it is long enough to be a block.
#defined _alone/1. #defined _sufficient/1.
% _typed(Form, Argument, Type): this argument is a variable.
#defined _typed/3.
% _joint(Joint): the bias allows this joint at the node. _room_for_gap: and another gap after that.
#defined _joint/1. #defined _room_for_gap/0.
% _refining: the node has a pattern already.
#defined _refining/0.
% _variable(Variable, Type, Back): the node's pattern has this variable, so many literals back.
#defined _variable/3.
% _bias(Setting, Value): the language bias.
#defined _bias/2.

% --- The first literal ---

1 { _slot(1, Form, Joint) : _first(Form, Joint) } 1.

_first(Form, gap) :- _joint(gap), _form(Form, _).
_first(Form, next) :- _joint(next), _form(Form, _), not _alone(Form).
_first(Form, Joint) :- _joint(Joint), Joint != gap, Joint != next, _partner(Form).

% --- A second one, for tests that only help in pairs ---

{ _slot(2, Form, Joint) : _partner(Form), _link(Joint) } 1 :- _slot(1, First, gap), _partner(First).

_link(next).
_link(gap) :- _room_for_gap.
_link(also(0)) :- _bias(same_span, yes).
_link(not_(0; 1)) :- _bias(negation, yes).

_pair :- _slot(2, _, _).

% --- Variables: an argument brings in a new one, or shares one of its type that came before ---
% A pair keeps to its own variables; the next test may tie them to the node's.

_open(Slot, Argument, Type) :- _slot(Slot, Form, _), _typed(Form, Argument, Type).

{ _shares(Slot, Argument, Variable) : _earlier(Slot, Argument, Variable, Type) } 1 :- _open(Slot, Argument, Type).

_earlier(Slot, Argument, Variable, Type) :- _open(Slot, Argument, Type), _variable(Variable, Type, _), not _pair.
_earlier(Slot, Argument, new(Other, Place), Type) :-
    _open(Slot, Argument, Type), _open(Other, Place, Type), (Other, Place) < (Slot, Argument),
    not _shares(Other, Place, _).

:- _bias(variables, Most), #count { Variable : _shares(_, _, Variable); Variable : _shared(Variable) } > Most.

_shared(Variable) :- _variable(Variable, _, Back), _variable(Variable, _, Further), Further > Back.

% What a gap excludes is settled before the gap.
:- _slot(1, _, without(Gap)), _shares(1, _, Variable), #false : _variable(Variable, _, Back), Back > Gap.

% --- What is not worth trying ---

% A literal that brings in a variable is always tried with one that uses it.
_linked :- _shares(2, _, new(1, _)).

% Other pairs, and negated ones, need a lookahead, and only start a pattern.
_speculative :- _pair, not _linked.
_speculative :- _slot(2, _, not_(_)).

:- _speculative, _bias(lookahead, 1).
:- _speculative, _refining.

% Across a gap, such a pair is only a step towards a gap that excludes.
:- _slot(2, _, gap), not _linked, _bias(exclusion, no).

% A block must be as long as the bias asks.
:- _slot(1, Form, gap), not _sufficient(Form), not _pair.
:- _slot(2, _, gap), _slot(_, Form, _), not _sufficient(Form).

% blocks.lp has found the blocks of constants.
_general :- _slot(_, Form, _), not _plain(Form).
_general :- _slot(_, _, (not_(_); also(_); without(_))).
_general :- _slot(2, _, gap).
:- not _general.

% Two literals of one predicate that start together share no variable: the second would only repeat or
% contradict the first.
:- _linked, _slot(1, First, _), _slot(2, Second, (also(0); not_(1))),
    _form(First, Predicate), _form(Second, Predicate).

% Over one span, the order of two literals does not matter.
:- _slot(1, First, _), _slot(2, Second, also(0)), Second <= First.

#show _slot/3.
#show _shares/3.
