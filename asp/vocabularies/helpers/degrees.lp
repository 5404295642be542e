% scale_degree(Piece, Position, Degree): the root's place in the major or natural minor scale. The key is
% the source's local key, or else the piece's. Roots count by pitch class, so in C both F# and Gb are sharp4.

#include "source_keys.lp".

scale_degree(Piece, Here, Degree) :-
    degree_height(Piece, Here, Mode, Above), degree_name(Mode, Above, Degree), not degree_raised(Piece, Here, _).
scale_degree(Piece, Here, Degree) :- degree_raised(Piece, Here, Degree).

% degree_height(Piece, Position, Mode, Semitones above the tonic)
degree_height(Piece, Here, Mode, (Root - Tonic + 12) \ 12) :-
    source_or_home_key(Piece, Here, Tonic, Mode), pitch_class(Piece, Here, Root).

% A diminished chord is on a leading note, unless it falls a semitone: in C, G#dim7 is on sharp5, not flat6.
degree_raised(Piece, Here, Degree) :-
    quality(Piece, Here, dim, _), pitch_class(Piece, Here, Root), not pitch_class(Piece, Here + 1, (Root + 11) \ 12),
    degree_height(Piece, Here, Mode, Above), degree_raised_name(Mode, Above, Degree).

% degree_raised_name(Mode, Semitones above the tonic, Degree)
degree_raised_name((major; minor), 1, sharp1;  major, 3, sharp2;  major, 8, sharp5;  major, 10, sharp6).

% degree_name(Mode, Semitones above the tonic, Degree)
degree_name((major; minor), 0, 1).
degree_name((major; minor), 1, flat2).
degree_name((major; minor), 2, 2).
degree_name(major, 3, flat3;  minor, 3, 3).
degree_name(major, 4, 3;      minor, 4, sharp3).
degree_name((major; minor), 5, 4).
degree_name((major; minor), 6, sharp4).
degree_name((major; minor), 7, 5).
degree_name(major, 8, flat6;  minor, 8, 6).
degree_name(major, 9, 6;      minor, 9, sharp6).
degree_name((major; minor), 10, flat7).
degree_name(major, 11, 7;     minor, 11, sharp7).

wording(numeral("_"), "any degree").
wording(numeral(1), "I";  numeral(2), "II";  numeral(3), "III";  numeral(4), "IV").
wording(numeral(5), "V";  numeral(6), "VI";  numeral(7), "VII").
wording(numeral(flat2), "bII";  numeral(flat3), "bIII";  numeral(flat6), "bVI";  numeral(flat7), "bVII").
wording(numeral(sharp1), "#I";  numeral(sharp2), "#II";  numeral(sharp3), "#III";  numeral(sharp4), "#IV").
wording(numeral(sharp5), "#V";  numeral(sharp6), "#VI";  numeral(sharp7), "#VII").

wording(small_numeral(1), "i";  small_numeral(2), "ii";  small_numeral(3), "iii";  small_numeral(4), "iv").
wording(small_numeral(5), "v";  small_numeral(6), "vi";  small_numeral(7), "vii").
wording(small_numeral(flat2), "bii";  small_numeral(flat3), "biii").
wording(small_numeral(flat6), "bvi";  small_numeral(flat7), "bvii").
wording(small_numeral(sharp1), "#i";  small_numeral(sharp2), "#ii";  small_numeral(sharp3), "#iii").
wording(small_numeral(sharp4), "#iv";  small_numeral(sharp5), "#v").
wording(small_numeral(sharp6), "#vi";  small_numeral(sharp7), "#vii").
