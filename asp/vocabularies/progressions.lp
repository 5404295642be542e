% Kinds of chord change that musicians name, however their chords are written: whether a piece has them,
% how often, and towards how many roots. They hold in any key, so also where a piece has modulated.

#include "helpers/families.lp".
#include "helpers/motion.lp".

alone(has_progression; progression_share; progression_goals; three_chords).

% --- The names: progression(Name, Kind, Semitones up, NextKind). ---

% dominant_resolves(Kind, Semitones up). A dominant is V, V7, or a diminished chord on the leading note.
% Sources disagree on which of these a chord is, so they count alike.
dominant_resolves((maj; dom7), 5;  (dim; hdim7; dim7), 1).

progression(resolution_to_triad, Kind, Semitones, (maj; min)) :- dominant_resolves(Kind, Semitones).
progression(resolution_to_minor, Kind, Semitones, min) :- dominant_resolves(Kind, Semitones).
progression(tension_to_triad, Kind, Semitones, (maj; min)) :- dominant_resolves(Kind, Semitones), Kind != maj.
progression(tension_resolved, Kind, Semitones, (maj; min; maj7; min7)) :-
    dominant_resolves(Kind, Semitones), Kind != maj.
progression(leading_note_to_triad, (dim; hdim7; dim7), 1, (maj; min)).
progression(triad_up_a_fourth, maj, 5, (maj; min)).

wording(resolution_to_triad, "V or vii° resolving to a plain triad (G C)").
wording(resolution_to_minor, "V or vii° resolving to a minor triad (E7 Am)").
wording(tension_to_triad, "V7 or vii° resolving to a plain triad (G7 C)").
wording(tension_resolved, "V7 or vii° resolving (G7 C, G7 Cmaj7)").
wording(leading_note_to_triad, "vii° resolving to a plain triad (Bdim C)").
wording(triad_up_a_fourth, "V I or V i in some key, in plain triads (G C)").

% Ways to the dominant.
progression(half_cadence, (maj; min), 7, dom7).
progression(minor_half_cadence, min, 7, (maj; dom7)).
progression(minor_subdominant, min, 2, (maj; dom7; dim; hdim7; dim7; min)).
progression(two_to_one, (min; min7; dim; hdim7), 10, (maj; min)).
progression(four_to_seven, (maj; maj7; dom7; min; min7), 6, (dim; hdim7; dim7)).
progression(seventh_added, maj, 0, dom7).

wording(half_cadence, "I V7 or i V7 in some key (C G7)").
wording(minor_half_cadence, "i V in some minor key (Am E)").
wording(minor_subdominant, "a minor triad moving up a tone, as in iv V (Dm E)").
wording(two_to_one, "ii I in some key, ending on a plain triad (Dm C)").
wording(four_to_seven, "IV vii° in some key (F Bdim)").
wording(seventh_added, "V V7 in some key (G G7)").

% Sevenths that lead to more sevenths.
progression(seventh_chain, (dom7; min7; hdim7), (5; 11), (dom7; maj7; min7; hdim7)).
progression(two_five_sevenths, (min7; hdim7), 5, dom7).
progression(dominant_chain, dom7, 5, dom7).
progression(fourth_to_dominant, Kind, 5, dom7) :- plain_kind(Kind).
progression(chromatic_slide, (dom7; min7; dim7), 11, Kind) :- plain_kind(Kind).
progression(major_to_minor, (maj; maj7; dom7), 0, (min; min7)).
progression(one_to_major_six, (maj; maj7; dom7), 9, (maj; dom7)).

wording(seventh_chain, "sevenths chained by fourths or semitones (Dm7 G7, Db7 Cmaj7)").
wording(two_five_sevenths, "ii7 V7 in some key (Dm7 G7)").
wording(dominant_chain, "a dominant seventh resolving to another (D7 G7)").
wording(fourth_to_dominant, "a move up a fourth to a dominant seventh (C F7)").
wording(chromatic_slide, "a seventh chord sliding down a semitone (Db7 C)").
wording(major_to_minor, "a major chord turning minor, as in IV iv (F Fm)").
wording(one_to_major_six, "I VI in some key (C A7)").

% Moves that the textbooks call weak, or modal.
progression(retrogression, (maj; maj7; dom7; sus), (3; 7; 10), (maj; maj7; sus)).
progression(plagal, (maj; min), 7, maj).
progression(blues_fall, dom7, 7, Kind) :- plain_kind(Kind).
progression(whole_tone, (maj; maj7; dom7; sus), (2; 10), (maj; maj7; dom7; sus)).
progression(triads_up_a_tone, (maj; min), 2, (maj; min)).
progression(sevenths_by_step, (maj7; min7), (1; 2; 10; 11), (maj7; min7)).
progression(chromatic_mediant, (maj; maj7; dom7), (3; 4; 8; 9), (maj; maj7; dom7)).
progression(relative_major, (min; min7), 3, (maj; maj7)).
progression(two_to_plain_five, min7, 5, (maj; sus)).
progression(five_to_six_seventh, (maj; sus), 2, min7).
progression(open_suspension, sus, 1..11, Kind) :- plain_kind(Kind).

wording(retrogression, "major or sus chords moving backwards, as in V IV or IV I (G F, F C, C Eb)").
wording(plagal, "IV I or iv I in some key, in plain triads (F C)").
wording(blues_fall, "a dominant seventh falling a fourth, as in IV7 I (F7 C)").
wording(whole_tone, "major or sus chords a tone apart, as in IV V or V IV (F G, G F)").
wording(triads_up_a_tone, "plain triads rising a tone (F G, C Dm)").
wording(sevenths_by_step, "maj7 and m7 chords moving by step (Fmaj7 Em7)").
wording(chromatic_mediant, "major chords a third apart (C E, C Ab)").
wording(relative_major, "a minor chord moving to its relative major (Am C)").
wording(two_to_plain_five, "ii7 moving to a V with no tritone (Dm7 G)").
wording(five_to_six_seventh, "V vi7 in some key (G Am7)").
wording(open_suspension, "a suspension that does not resolve (Gsus4 C)").

% Root moves, whatever the chords.
progression(Name, Kind, Semitones, NextKind) :-
    root_move(Name, Semitones), plain_kind(Kind), plain_kind(NextKind).
root_move(rising_fourth, 5;  falling_fourth, 7;  tritone, 6;  half_step, (1; 11)).

wording(rising_fourth, "a root move up a fourth";  falling_fourth, "a root move down a fourth").
wording(tritone, "a root move by a tritone";  half_step, "a root move by a semitone").

% --- The literals. ---

% A passage is a move from one chord to the next. Equal ones are counted together, and only then given their names.
passage(Piece, From, (Kind, Semitones, NextKind)) :-
    motion(Piece, From, Semitones),
    chord_kind(Piece, From, Written), plain(Written, Kind),
    chord_kind(Piece, From + 1, NextWritten), plain(NextWritten, NextKind).
has_passage(Piece, Change) :- passage(Piece, From, Change).
passage_count(Piece, Change, Count) :-
    has_passage(Piece, Change), Count = #count { From : passage(Piece, From, Change) }.
passage_name((Kind, Semitones, NextKind), Name) :- progression(Name, Kind, Semitones, NextKind).

passage_part(Piece, Name, Change, Count) :- passage_count(Piece, Change, Count), passage_name(Change, Name).

progression_used(Piece, Name) :- passage_part(Piece, Name, Change, Count).
progression_count(Piece, Name, Count) :-
    progression_used(Piece, Name), Count = #sum { Part, Change : passage_part(Piece, Name, Change, Part) }.

has_progression(Piece, Name, 0, Last + 1) :- progression_used(Piece, Name), last(Piece, Last).
#show has_progression/4.

% progression_share(two_five_sevenths, 10) holds if 10% or more of the moves are ii7 V7.
progression_share(Piece, Name, Percent, 0, Last + 1) :-
    progression_count(Piece, Name, Count), last(Piece, Last), reaches(100 * Count / Last, Percent).
#show progression_share/5.

% progression_goals(tension_to_triad, 3): it leads to three or more roots, as when a piece cadences in three keys.
progression_goals(Piece, Name, Least, 0, Last + 1) :-
    goal_count(Piece, Name, Count), last(Piece, Last), Least = 2..5, Least <= Count.
#show progression_goals/5.

goal_count(Piece, Name, Count) :-
    progression_used(Piece, Name), dominant_name(Name), Count = #count { Root : goal(Piece, Name, Root) }.
goal(Piece, Name, Root) :-
    dominant_name(Name), passage_part(Piece, Name, Change, Count),
    passage(Piece, From, Change), pitch_class(Piece, From + 1, Root).

% Only a move to or from a dominant says which keys a piece visits.
dominant_name(resolution_to_triad; resolution_to_minor; tension_to_triad; tension_resolved; two_five_sevenths).

wording(has_progression, "{1}").
wording(progression_share, "{1} in {2}% or more of its moves").
wording(progression_goals, "{1} on {2} or more roots").

% --- Three chords in a row, whatever their sevenths: three_chords(minor, 7, major, 5, minor) is Am E7 Am. ---

three_chords(Piece, First, Semitones, Middle, Onward, Third, From, From + 2) :-
    triad_move(Piece, From, First, Semitones, Middle), triad_move(Piece, From + 1, Middle, Onward, Third).
% The middle chord may gain or lose a seventh on the way: Am E E7 Am.
three_chords(Piece, First, Semitones, Middle, Onward, Third, Here - 1, Here + 2) :-
    motion(Piece, Here, 0),
    triad_move(Piece, Here - 1, First, Semitones, Middle), triad_move(Piece, Here + 1, Middle, Onward, Third).
#show three_chords/8.

% A passage as a move between triads. One that only changes the seventh is none.
triad_move(Piece, From, Family, Semitones, NextFamily) :-
    passage(Piece, From, Change), by_triads(Change, Family, Semitones, NextFamily).
by_triads((Kind, Semitones, NextKind), Family, Semitones, NextFamily) :-
    by_triad(Kind, Family), by_triad(NextKind, NextFamily), Semitones = 0..11,
    (Semitones, Family) != (0, NextFamily).

% A run that has no name is spelled out around C.
wording(three_chords, "{2:root_before}{1:suffix} C{3:suffix} {4:root_after}{5:suffix} in any key").
wording(suffix(major), "";  suffix(minor), "m";  suffix(diminished), "dim").
wording(root_before(0), "C";  root_before(1), "B";  root_before(2), "Bb";  root_before(3), "A").
wording(root_before(4), "Ab";  root_before(5), "G";  root_before(6), "F#";  root_before(7), "F").
wording(root_before(8), "E";  root_before(9), "Eb";  root_before(10), "D";  root_before(11), "Db").
wording(root_after(0), "C";  root_after(1), "Db";  root_after(2), "D";  root_after(3), "Eb").
wording(root_after(4), "E";  root_after(5), "F";  root_after(6), "F#";  root_after(7), "G").
wording(root_after(8), "Ab";  root_after(9), "A";  root_after(10), "Bb";  root_after(11), "B").
wording(three_chords(major, 7, major, 5, major), "I V I in some key (C G C)").
wording(three_chords(minor, 7, major, 5, minor), "i V i in some minor key (Am E Am)").
wording(three_chords(major, 10, major, 7, major), "V IV I in some key (G F C)").
wording(three_chords(major, 7, major, 10, major), "I V IV in some key (C G F)").
wording(three_chords(major, 5, major, 2, major), "I IV V in some key (C F G)").
wording(three_chords(major, 2, major, 5, major), "IV V I in some key (F G C)").
wording(three_chords(minor, 5, major, 5, major), "ii V I in some key (Dm G C)").
wording(three_chords(minor, 2, major, 5, minor), "iv V i in some minor key (Dm E Am)").
wording(three_chords(minor, 8, major, 2, major), "vi IV V in some key (Am F G)").
wording(three_chords(minor, 10, major, 7, major), "ii I V in some key, as in a cadential six-four (Dm C G)").

% --- The chords that an explanation points at. ---

evidence(Piece, has_progression(Name), (From; From + 1)) :-
    explained(has_progression(Name)), passage_part(Piece, Name, Change, _), passage(Piece, From, Change).
evidence(Piece, progression_share(Name, Percent), (From; From + 1)) :-
    explained(progression_share(Name, Percent)), passage_part(Piece, Name, Change, _), passage(Piece, From, Change).
evidence(Piece, progression_share(Name, Percent), share(Count, Last, move)) :-
    explained(progression_share(Name, Percent)), last(Piece, Last),
    Count = #sum { Part : progression_count(Piece, Name, Part) }.
evidence(Piece, progression_goals(Name, Least), (From; From + 1)) :-
    explained(progression_goals(Name, Least)), passage_part(Piece, Name, Change, _), passage(Piece, From, Change).
