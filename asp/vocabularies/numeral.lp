% Roman numerals in some key, which a pattern leaves open: "in some key: ii7 V7, and later bVII".
%
% No key is estimated. Each chord is read in every key in which it has a usual function, and the
% literals of one pattern must agree on the tonic. So a rule may speak of a passing key as well.

#include "helpers/kinds.lp".

numeral(Piece, Degree, Kind, (Root - Semitones + 12) \ 12, From, From + 1) :-
    pitch_class(Piece, From, Root), chord_kind(Piece, From, Kind),
    usual_chord(Degree, Kind), above_tonic(Degree, Semitones).
#show numeral/6.

variable(numeral, 3, key).
consumes(numeral).

% A rule about the key of C would not be true of the same piece in D.
forbidden(Test) :- hypothesis(Test, _, numeral(_, _, Tonic)), Tonic = 0..11.

% By itself, any major triad is I of some key. A numeral says something only beside another.
forbidden(Test) :-
    hypothesis(Test, _, numeral(_, _, Tonic)), #count { Place : hypothesis(Test, Place, numeral(_, _, Tonic)) } = 1.

% usual_chord(Degree, Kind)
usual_chord(1, (maj; maj7; min)).
usual_chord(2, (min7; hdim7)).
usual_chord(4, (maj; min)).
usual_chord(5, (maj; dom7)).
usual_chord(6, min).
usual_chord((flat6; flat7), maj).

% above_tonic(Degree, Semitones)
above_tonic(1, 0; 2, 2; 4, 5; 5, 7; flat6, 8; 6, 9; flat7, 10).

wording(numeral, "{2} on {1:roman} of {3}").
wording(numeral("_", maj, "_"), "{1:roman} of {3}";  numeral("_", min, "_"), "{1:small_roman} of {3}").
wording(numeral("_", dom7, "_"), "{1:roman}7 of {3}";  numeral("_", min7, "_"), "{1:small_roman}7 of {3}").
wording(numeral("_", maj7, "_"), "{1:roman}M7 of {3}";  numeral("_", hdim7, "_"), "{1:small_roman}ø7 of {3}").
wording(roman(1), "I";  roman(2), "II";  roman(4), "IV";  roman(5), "V";  roman(6), "VI").
wording(roman(flat6), "bVI";  roman(flat7), "bVII").
wording(small_roman(1), "i";  small_roman(2), "ii";  small_roman(4), "iv";  small_roman(6), "vi").
