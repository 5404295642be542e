% Which families of chords a piece draws on, on which degrees of its key, and in what proportions.
% Each literal spans the piece, and none depends on its length.

#include "helpers/families.lp".
#include "helpers/key.lp".

alone(has_chord; family_share; family_roots; has_degree; degree_share; has_pair).

% --- What is counted: the stock of different chords, then each family on each root. ---

stock(Piece, Root, Kind) :- pitch_class(Piece, Position, Root), chord_kind(Piece, Position, Kind).
stock_count(Piece, Root, Kind, Count) :-
    stock(Piece, Root, Kind),
    Count = #count { Position : pitch_class(Piece, Position, Root), chord_kind(Piece, Position, Kind) }.

family_part(Piece, Family, Root, Kind, Count) :- stock_count(Piece, Root, Kind, Count), belongs(Kind, Family).
family_on(Piece, Family, Root) :- family_part(Piece, Family, Root, Kind, Count).
family_used(Piece, Family) :- family_on(Piece, Family, Root), Family != any.

% --- The family on any root. ---

has_chord(Piece, Family, 0, Last + 1) :- family_used(Piece, Family), last(Piece, Last).
#show has_chord/4.

% family_share(dom7, 30): 30% or more of the chord changes are dominant sevenths.
family_share(Piece, Family, Percent, 0, Last + 1) :-
    family_total(Piece, Family, Count), last(Piece, Last), reaches(100 * Count / (Last + 1), Percent).
#show family_share/5.

family_total(Piece, Family, Count) :-
    family_used(Piece, Family), Count = #sum { Part, Root, Kind : family_part(Piece, Family, Root, Kind, Part) }.

% family_roots(dom7, 4): dominant sevenths on four or more roots, so the piece looks beyond its key.
family_roots(Piece, Family, Least, 0, Last + 1) :-
    root_total(Piece, Family, Count), last(Piece, Last), Least = 2..6, Least <= Count.
#show family_roots/5.

root_total(Piece, Family, Count) :-
    family_used(Piece, Family), Count = #count { Root : family_on(Piece, Family, Root) }.

wording(has_chord, "{1:one}").
wording(family_share, "{1:several} in {2}% or more of its chord changes").
wording(family_roots, "{1:several} on {2} or more roots").

% --- The family on one degree, in semitones above the tonic: has_degree(maj, 7) is a major triad on V. ---

has_degree(Piece, Family, (Root - Tonic + 12) \ 12, 0, Last + 1) :-
    family_on(Piece, Family, Root), tonality(Piece, Tonic, _), last(Piece, Last).
#show has_degree/5.

degree_share(Piece, Family, (Root - Tonic + 12) \ 12, Percent, 0, Last + 1) :-
    family_percent(Piece, Family, Root, Share), tonality(Piece, Tonic, _), last(Piece, Last),
    reaches(Share, Percent).
#show degree_share/6.

family_percent(Piece, Family, Root, 100 * Count / (Last + 1)) :-
    family_on(Piece, Family, Root), last(Piece, Last),
    Count = #sum { Part, Kind : family_part(Piece, Family, Root, Kind, Part) }.

wording(has_degree, "{1:one} on {2:above_tonic}").
wording(degree_share, "{1:several} on {2:above_tonic} in {3}% or more of its chord changes").
% As in lead sheets, numerals count from the major scale in either mode.
wording(above_tonic(0), "I";  above_tonic(1), "bII";  above_tonic(2), "II";  above_tonic(3), "bIII").
wording(above_tonic(4), "III";  above_tonic(5), "IV";  above_tonic(6), "#IV";  above_tonic(7), "V").
wording(above_tonic(8), "bVI";  above_tonic(9), "VI";  above_tonic(10), "bVII";  above_tonic(11), "VII").

% --- Two chords anywhere, in any key: has_pair(leading_note) holds if it has both Bdim and C. ---

has_pair(Piece, Name, 0, Last + 1) :- pair_on(Piece, Name, _), last(Piece, Last).
#show has_pair/4.

pair_on(Piece, Name, Root) :-
    pair(Name, Family, Semitones, Other),
    family_on(Piece, Family, Root), family_on(Piece, Other, (Root + Semitones) \ 12).

% pair(Name, Family, Semitones up to the other root, OtherFamily)
pair(leading_note, diminished, 1, major).
pair(leading_note_and_dominant, major, 4, diminished).
pair(minor_and_dominant, minor, 0, dom7).
pair(dominants_a_third_apart, dom7, 3, dom7).
pair(dominants_a_fourth_apart, dom7, 5, dom7).

wording(has_pair, "{1}").
wording(leading_note, "both vii° and I of some key, such as Bdim and C").
wording(leading_note_and_dominant, "both vii° and V of some key, such as Bdim and G").
wording(minor_and_dominant, "a minor chord and a dominant seventh on one root, such as Dm and D7").
wording(dominants_a_third_apart, "dominant sevenths a minor third apart, such as A7 and C7").
wording(dominants_a_fourth_apart, "dominant sevenths a fourth apart, such as D7 and G7").

% --- The chords that an explanation points at, and the counts that it gives. ---

evidence(Piece, has_chord(Family), Position) :-
    explained(has_chord(Family)), belongs(Kind, Family), chord_kind(Piece, Position, Kind).
evidence(Piece, family_share(Family, Percent), Position) :-
    explained(family_share(Family, Percent)), belongs(Kind, Family), chord_kind(Piece, Position, Kind).
evidence(Piece, family_share(Family, Percent), share(Count, Last + 1, change)) :-
    explained(family_share(Family, Percent)), last(Piece, Last),
    Count = #sum { Part : family_total(Piece, Family, Part) }.
evidence(Piece, family_roots(Family, Least), Position) :-
    explained(family_roots(Family, Least)), family_on(Piece, Family, Root),
    Position = #min { First : pitch_class(Piece, First, Root), chord_kind(Piece, First, Kind), belongs(Kind, Family) }.

evidence(Piece, has_degree(Family, Degree), Position) :-
    explained(has_degree(Family, Degree)), tonality(Piece, Tonic, _),
    pitch_class(Piece, Position, (Tonic + Degree) \ 12), chord_kind(Piece, Position, Kind), belongs(Kind, Family).
evidence(Piece, degree_share(Family, Degree, Percent), Position) :-
    explained(degree_share(Family, Degree, Percent)), tonality(Piece, Tonic, _),
    pitch_class(Piece, Position, (Tonic + Degree) \ 12), chord_kind(Piece, Position, Kind), belongs(Kind, Family).
evidence(Piece, degree_share(Family, Degree, Percent), share(Count, Last + 1, change)) :-
    explained(degree_share(Family, Degree, Percent)), tonality(Piece, Tonic, _), last(Piece, Last),
    Count = #sum { Part, Kind : family_part(Piece, Family, (Tonic + Degree) \ 12, Kind, Part) }.

evidence(Piece, has_pair(Name), Position) :-
    explained(has_pair(Name)), pair_member(Name, Semitones, Family),
    pair_on(Piece, Name, Root), Root = #min { Any : pair_on(Piece, Name, Any) },
    Position = #min {
        First : pitch_class(Piece, First, (Root + Semitones) \ 12), chord_kind(Piece, First, Kind),
            belongs(Kind, Family)
    }.

pair_member(Name, 0, Family) :- pair(Name, Family, _, _).
pair_member(Name, Semitones, Family) :- pair(Name, _, Semitones, Family).
