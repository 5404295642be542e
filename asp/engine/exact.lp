% The exact search: of all trees of at most N tests from a pool, the one that makes the fewest errors.
%
% Each answer set is a tree that MC allows, and the optimal one is the result. The program needs only the
% facts below. In plain clingo, add --heuristic=Domain --restarts=no, or the proof takes much longer.

% most_tests(N), most_depth(N): the size of the tree, and its most tests from the root to a leaf.
#defined most_tests/1. #defined most_depth/1.
% mc(N): the fewest pieces in a leaf.
#defined mc/1.
% test(Test, Text): the pool, numbered from the simplest test up.
#defined test/2.
% class(Class, Name)
#defined class/2.
% group(Group, Class, Pieces, Weight): pieces of one class that no test of the pool tells apart.
#defined group/4.
% covers(Test, Group): the test holds in those pieces.
#defined covers/2.

% --- The tree ---
%
% Nodes are numbered from 1, and each asks a test. A branch is a pair (Node, Answer), and leads to another
% node or is a leaf. One more branch, (0, yes), leads into the tree, so a tree of no tests is a leaf too.

node(1..N) :- most_tests(N).
answer(yes; no).

{ asks(Node, Test) : test(Test, _) } 1 :- node(Node).
used(Node) :- asks(Node, _).

branch((0, yes)).
branch((Node, Answer)) :- used(Node), answer(Answer).

% Each node hangs from one branch of an earlier node.
1 { leads((Parent, Answer), Node) : branch((Parent, Answer)), Parent < Node } 1 :- used(Node).

% Nodes are numbered breadth first, so each shape arises once, and no branch leads to two nodes.
:- used(Node + 1), node(Node), not used(Node).
:- leads(Branch, Node), leads(Next, Node + 1), Next <= Branch.

depth(0, 0).
depth(Node, Depth + 1) :- leads((Parent, _), Node), depth(Parent, Depth).
:- depth(_, Depth), most_depth(Most), Depth > Most.

leaf(Branch) :- branch(Branch), not leads(Branch, _).
1 { predicts(Leaf, Class) : class(Class, _) } 1 :- leaf(Leaf).

% --- The way of each group through it ---

passes(Group, Node) :- asks(Node, Test), covers(Test, Group).

takes(Group, (0, yes))    :- group(Group, _, _, _).
reaches(Group, Node)      :- takes(Group, Branch), leads(Branch, Node).
takes(Group, (Node, yes)) :- reaches(Group, Node), passes(Group, Node).
takes(Group, (Node, no))  :- reaches(Group, Node), not passes(Group, Node).

wrong(Group) :- takes(Group, Leaf), leaf(Leaf), group(Group, Class, _, _), not predicts(Leaf, Class).

% MC: both sides of every test hold enough pieces, whatever they weigh.
:- used(Node), answer(Answer), mc(Fewest),
   #sum { Pieces, Group : takes(Group, (Node, Answer)), group(Group, _, Pieces, _) } < Fewest.

% --- What is best ---

% The fewest errors, by weight. Then the fewest tests.
#minimize { Weight@2, Group : wrong(Group), group(Group, _, _, Weight) }.
#minimize { 1@1, Node : used(Node) }.

% Ties are broken node by node, so that one tree is optimal: the simpler test, the earlier parent, and
% then a no before a yes, because a chain of no-branches reads as a list of rules.
#minimize { Test@-3*Node : asks(Node, Test) }.
#minimize { Parent@-3*Node-1 : leads((Parent, _), Node) }.
#minimize { 1@-3*Node-2 : leads((_, yes), Node) }.

% --- Shortening the proof: nothing here rules out the optimal tree ---

% A test is idle if both its leaves agree.
:- predicts((Node, yes), Class), predicts((Node, no), Class).

% A leaf predicts its heaviest class, and a tie goes to the first. Left to find this out from the errors,
% the solver takes several times as long. The rule grows with the square of the number of classes, so it
% compares only the twelve heaviest.
weighs(Class, Total) :- class(Class, _), Total = #sum { Weight, Group : group(Group, Class, _, Weight) }.
major(Class) :- weighs(Class, Total), #count { Other : weighs(Other, More), (More, Other) > (Total, Class) } < 12.

:- predicts(Leaf, Class), major(Class), major(Rival), Rival != Class,
   #sum {  Weight, Group : takes(Group, Leaf), group(Group, Rival, _, Weight);
          -Weight, Group : takes(Group, Leaf), group(Group, Class, _, Weight);
           1 : Rival < Class } > 0.

% Choose the shape first, and then the tests from the root down. All else follows from them.
#heuristic leads((Parent, Answer), Node) : most_tests(N), node(Node), node(Parent), answer(Answer). [N + 1, true]
#heuristic asks(Node, Test) : most_tests(N), node(Node), test(Test, _). [N + 1 - Node, true]

#show asks/2.
#show leads/2.
#show question(Node, Text) : asks(Node, Test), test(Test, Text).
#show verdict(Leaf, Name) : predicts(Leaf, Class), class(Class, Name).
