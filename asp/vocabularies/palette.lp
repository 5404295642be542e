% Tests of a piece as a whole: which chords it draws on, and in what proportions.
% Each spans the piece, and none depends on its length.

#include "helpers/kinds.lp".
#include "helpers/motion.lp".
#include "helpers/pair_words.lp".

alone(uses; chord_share; move_share).
once_per_change(uses; chord_share; move_share).

% --- Two chords anywhere in the piece: uses(dom7, 7, min7) holds if it has both G7 and Dm7. ---

uses(Piece, Kind, (OtherRoot - Root + 12) \ 12, OtherKind, 0, Last + 1) :-
    palette(Piece, Root, Kind), palette(Piece, OtherRoot, OtherKind), last(Piece, Last),
    % A pair reads both ways round. Keep the kinds in alphabetical order or, if they are equal, the smaller interval.
    (Kind, (OtherRoot - Root + 12) \ 12) < (OtherKind, 7),
    (Root, Kind) != (OtherRoot, OtherKind).
#show uses/6.

% palette(Piece, Root, Kind): the piece's different chords.
palette(Piece, Root, Kind) :- pitch_class(Piece, Position, Root), chord_kind(Piece, Position, Kind).

% --- Proportions: chord_share(min7, 20) holds if 20% or more of the chord changes are minor sevenths. ---

chord_share(Piece, Family, Percent, 0, Last + 1) :-
    family_count(Piece, Family, Count), last(Piece, Last), share_step(100 * Count / (Last + 1), Percent).
#show chord_share/5.

move_share(Piece, Semitones, Percent, 0, Last + 1) :-
    move_count(Piece, Semitones, Count), last(Piece, Last), share_step(100 * Count / Last, Percent).
#show move_share/5.

% share_step(Share, Percent): the thresholds that a test may name, and the shares that pass them.
share_step(Share, Percent) :- Share = 0..100, Percent = (5; 10; 20; 30; 40; 50; 60; 70; 80; 90), Share >= Percent.

family_count(Piece, Family, Count) :-
    has_family(Piece, Family),
    Count = #sum { Part, Kind, Like : kind_count(Piece, Kind, Like, Part), in_family(Kind, Family) }.
has_family(Piece, Family) :- has_kind(Piece, Kind), in_family(Kind, Family).
has_kind(Piece, Kind) :- palette(Piece, _, Kind).

% kind_count(Piece, Kind, Like, Count): how many chords are of this kind; all of them, or those like one.
kind_count(Piece, Kind, all, Count) :-
    unabridged(Piece), has_kind(Piece, Kind), Count = #count { Position : chord_kind(Piece, Position, Kind) }.
move_count(Piece, Semitones, Count) :-
    has_move(Piece, Semitones), Count = #count { Position : motion(Piece, Position, Semitones) }.
has_move(Piece, Semitones) :- unabridged(Piece), motion(Piece, Position, Semitones).

% The engine may abridge a piece to the first of each change. It then says how often each chord and move comes.
kind_count(Piece, Kind, Here, Count) :- chords_like(Piece, Here, Count), chord_kind(Piece, Here, Kind).
move_count(Piece, Semitones, Count) :- moves_like(Piece, From, Count), motion(Piece, From, Semitones).
abridged(Piece) :- chords_like(Piece, 0, Count).
unabridged(Piece) :- last(Piece, Last), not abridged(Piece).

% Each kind is a family of its own, and belongs to some wider ones.
in_family(Kind, Kind) :- kind_of(_, _, Kind).
in_family((maj; maj6; maj7; dom7), major).
in_family((min; min6; min7; minmaj7), minor).
in_family((dim; hdim7; dim7), diminished).
in_family((dom7; maj7; min7; minmaj7; hdim7; dim7), seventh).
in_family((maj6; min6; maj7; min7; minmaj7), coloured).

wording(chord_share, "{1:family} in {2}% or more of its chord changes").
wording(move_share, "a root move {1:motion} in {2}% or more of its moves").
wording(family(maj), "major triads").
wording(family(min), "minor triads").
wording(family(dim), "diminished triads").
wording(family(aug), "augmented triads").
wording(family(sus), "suspended chords").
wording(family(maj6), "major sixth chords").
wording(family(min6), "minor sixth chords").
wording(family(dom7), "dominant sevenths").
wording(family(maj7), "major sevenths").
wording(family(min7), "minor sevenths").
wording(family(minmaj7), "minor-major sevenths").
wording(family(hdim7), "half-diminished sevenths").
wording(family(dim7), "diminished sevenths").
wording(family(major), "major or dominant chords").
wording(family(minor), "minor chords").
wording(family(diminished), "diminished chords").
wording(family(seventh), "seventh chords").
wording(family(coloured), "6, m6, maj7, m7 or mMaj7 chords").

% --- The chords that an explanation points at, and the counts that it gives. ---

evidence(Piece, uses(Kind, Semitones, OtherKind), Position) :-
    used_pair(Piece, uses(Kind, Semitones, OtherKind), Root),
    Position = #min { First : pitch_class(Piece, First, Root), chord_kind(Piece, First, Kind) }.
evidence(Piece, uses(Kind, Semitones, OtherKind), Position) :-
    used_pair(Piece, uses(Kind, Semitones, OtherKind), Root),
    Position = #min { First : pitch_class(Piece, First, (Root + Semitones) \ 12), chord_kind(Piece, First, OtherKind) }.

% The lowest root on which the piece has the pair. Where it has none, the minimum is #sup.
used_pair(Piece, uses(Kind, Semitones, OtherKind), Root) :-
    explained(uses(Kind, Semitones, OtherKind)), has_kind(Piece, Kind),
    Root = #min { Any : palette(Piece, Any, Kind), palette(Piece, (Any + Semitones) \ 12, OtherKind) }, Root < 12.

evidence(Piece, chord_share(Family, Percent), Position) :-
    explained(chord_share(Family, Percent)), in_family(Kind, Family), chord_kind(Piece, Position, Kind).
evidence(Piece, chord_share(Family, Percent), share(Count, Last + 1, change)) :-
    explained(chord_share(Family, Percent)), last(Piece, Last),
    Count = #sum { Part : family_count(Piece, Family, Part) }.

evidence(Piece, move_share(Semitones, Percent), (Position; Position + 1)) :-
    explained(move_share(Semitones, Percent)), motion(Piece, Position, Semitones).
evidence(Piece, move_share(Semitones, Percent), share(Count, Last, move)) :-
    explained(move_share(Semitones, Percent)), last(Piece, Last),
    Count = #sum { Part : move_count(Piece, Semitones, Part) }.
