% heard_as_augmented_sixth(Piece, Position). As a chord symbol it is a dominant seventh, so without an
% analysis only its neighbours can tell: it falls a semitone to a dominant, in a setting of plain triads.

#include "motion.lp".
#include "source_keys.lp".

heard_as_augmented_sixth(Piece, Here) :- source_numeral(Piece, Here, ("It"; "Ger"; "Fr"), _).

heard_as_augmented_sixth(Piece, Here) :-                            % Ab7 G, unless G is the tonic
    sixth_or_seventh(Piece, Here, 11), chord_kind(Piece, Here + 1, maj),
    pitch_class(Piece, Here + 1, Root), not source_or_home_key(Piece, Here + 1, Root, _).

heard_as_augmented_sixth(Piece, Here) :-                            % Ab7 G7 C, but not Ab7 G7 Cmaj7
    sixth_or_seventh(Piece, Here, 11), chord_kind(Piece, Here + 1, dom7),
    motion(Piece, Here + 1, 5), chord_kind(Piece, Here + 2, (maj; min)).

heard_as_augmented_sixth(Piece, Here) :-                            % F Ab7 G7, but not Dm7 Ab7 G7
    sixth_or_seventh(Piece, Here, 11), chord_kind(Piece, Here - 1, (maj; dim)),
    chord_kind(Piece, Here + 1, (maj; dom7)).

heard_as_augmented_sixth(Piece, Here) :-                            % Ab7 Cm G, through a cadential six-four
    sixth_or_seventh(Piece, Here, 4), chord_kind(Piece, Here + 1, (maj; min)),
    motion(Piece, Here + 1, 7), chord_kind(Piece, Here + 2, (maj; dom7)).

% A dominant seventh that no analysis names, and how far its root then rises.
sixth_or_seventh(Piece, Here, Semitones) :-
    chord_kind(Piece, Here, dom7), not source_numeral(Piece, Here, _, _), motion(Piece, Here, Semitones).
