% chord_numeral(Piece, Position, Numeral): the chord's Roman numeral in the prevailing key, as the parts of
% its text: ("ii", "6") is ii6, and ("vii", "o7", "/", "vi") is viio7/vi.
% A source's numerals are kept. The others are estimated, and marked by estimated_numeral(Piece, Position).

#include "local_keys.lp".
#include "numeral_texts.lp".
#include "sixths.lp".

chord_numeral(Piece, Here, (Degree, Figures)) :-
    source_numeral(Piece, Here, Degree, Figures), not source_applied(Piece, Here, _).
chord_numeral(Piece, Here, (Degree, Figures, "/", Target)) :-
    source_numeral(Piece, Here, Degree, Figures), source_applied(Piece, Here, Target).

estimated_numeral(Piece, Here) :- position(Piece, Here), not source_numeral(Piece, Here, _, _).

% root_in_key(Piece, Position, Mode, Semitones above the local tonic)
root_in_key(Piece, Here, Mode, (Root - Tonic + 12) \ 12) :-
    estimated_numeral(Piece, Here), prevailing_key(Piece, Here, Tonic, Mode), pitch_class(Piece, Here, Root).

% --- A chord with a name of its own takes that name. ---

chord_numeral(Piece, Here, Numeral) :- named_numeral(Piece, Here, Numeral).

named_numeral(Piece, Here, ("Cad", "64")) :-                        % C/G G, in C
    root_in_key(Piece, Here, _, 0), six_four_on(Piece, Here).
named_numeral(Piece, Here, ("N", "6")) :-                           % Db/F
    root_in_key(Piece, Here, _, 1), quality(Piece, Here, maj, none), source_inversion(Piece, Here, 1).
named_numeral(Piece, Here, Sixth) :-                                % Ab7 G
    sixth_named(Piece, Here, Sixth), root_in_key(Piece, Here, _, 8).
named_numeral(Piece, Here, (Name, Figures, "/", Target)) :-         % F7 E
    sixth_named(Piece, Here, (Name, Figures)), root_in_key(Piece, Here, Mode, Above), Above != 1,
    tonicised(Mode, (Above + 4) \ 12, Target).

% A triad over its fifth, followed by the chord on that bass.
six_four_on(Piece, Here) :-
    bass_class(Piece, Here, Bass), pitch_class(Piece, Here + 1, Bass), motion(Piece, Here, 7),
    chord_kind(Piece, Here, (maj; min)), chord_kind(Piece, Here + 1, (maj; dom7; sus)).

sixth_named(Piece, Here, ("Fr", "43")) :- heard_as_augmented_sixth(Piece, Here), extension(Piece, Here, "b5").
sixth_named(Piece, Here, ("Ger", "65")) :- heard_as_augmented_sixth(Piece, Here), not extension(Piece, Here, "b5").

% --- Otherwise, a chord from outside the key that leads to a degree is applied to it. ---

chord_numeral(Piece, Here, (Degree, Figures, "/", Target)) :-
    applied_chord(Piece, Here, Degree, Target), chord_figures(Piece, Here, Figures),
    not named_numeral(Piece, Here, _).

applied_chord(Piece, Here, Degree, Target) :-                       % A7 Dm, or C#dim7 Dm
    may_be_applied(Piece, Here, Degree, Semitones, Target), resolves_by(Piece, Here, Semitones),
    not blues_seventh(Piece, Here).
applied_chord(Piece, Here, Degree, "V") :-                          % D7 C G, through a cadential six-four
    may_be_applied(Piece, Here, Degree, Semitones, "V"), motion(Piece, Here, Semitones + 5),
    motion(Piece, Here + 1, 7).
applied_chord(Piece, Here, "vii", "V") :-                           % F#dim7, wherever it goes
    may_be_applied(Piece, Here, "vii", _, "V"), chord_kind(Piece, Here, (dim; dim7)).
applied_chord(Piece, Here, "V", "vi") :-                            % E7 F, an interrupted cadence
    may_be_applied(Piece, Here, "V", _, "vi"), chord_kind(Piece, Here, dom7), motion(Piece, Here, 1).
applied_chord(Piece, Here, "ii", Target) :-                         % Gm7 C7 F
    may_be_applied(Piece, Here + 1, "V", 5, Target), resolves_by(Piece, Here + 1, 5),
    not blues_seventh(Piece, Here + 1), motion(Piece, Here, 5), chord_kind(Piece, Here, Kind), Kind = (min7; hdim7),
    root_in_key(Piece, Here, Mode, Above), root_in_key(Piece, Here + 1, Mode, (Above + 5) \ 12),
    not seventh_of_key(Mode, Above, Kind).

% It would be Degree of Target if its root rose by Semitones.
may_be_applied(Piece, Here, Degree, Semitones, Target) :-
    root_in_key(Piece, Here, Mode, Above), chord_kind(Piece, Here, Kind),
    applicable(Mode, Above, Kind, Degree, Semitones, Target).

% applicable(Mode, Semitones above the tonic, Kind, Degree, Semitones up to the target, Target)
applicable(Mode, (Goal + 7) \ 12, dom7, "V", 5, Target) :- tonicised(Mode, Goal, Target).
applicable(Mode, Above, maj, "V", 5, Target) :-
    applicable(Mode, Above, dom7, "V", 5, Target), raised_third(Mode, Above).
% The diminished chords below III and bII are on degrees of the key itself: iio and io.
applicable(Mode, Goal - 1, (dim; hdim7; dim7), "vii", 1, Target) :-
    tonicised(Mode, Goal, Target), Target != "III", Target != "bII".

% tonicised(Mode, Semitones above the tonic, Target)
tonicised((major; minor), 1, "bII";  (major; minor), 7, "V").
tonicised(major, 2, "ii";  major, 4, "iii";  major, 5, "IV";  major, 9, "vi").
tonicised(major, 3, "bIII";  major, 8, "bVI";  major, 10, "bVII").
tonicised(minor, 3, "III";  minor, 5, "iv";  minor, 8, "VI";  minor, 10, "VII").

% raised_third(Mode, Semitones above the tonic): a major triad here is foreign to the key.
raised_third(major, (2; 4; 9; 11);  minor, (0; 2)).

% seventh_of_key(Mode, Semitones above the tonic, Kind): this chord belongs to the key, and is not applied.
seventh_of_key(major, (2; 4; 9), min7;  major, 11, hdim7;  minor, (0; 5; 7), min7;  minor, 2, hdim7).

% In a blues, I7 IV7 is no applied dominant.
blues_seventh(Piece, Here) :-
    root_in_key(Piece, Here, major, 0), motion(Piece, Here, 5), chord_kind(Piece, Here + 1, dom7).

% resolves_by(Piece, Position, Semitones): it moves that far, at once or after a change on its own root.
resolves_by(Piece, Here, Semitones) :- may_be_applied(Piece, Here, _, Semitones, _), motion(Piece, Here, Semitones).
resolves_by(Piece, Here, Semitones) :-
    may_be_applied(Piece, Here, _, Semitones, _), motion(Piece, Here, 0), resolves_by(Piece, Here + 1, Semitones).

% --- Any other chord is named by its root. ---

chord_numeral(Piece, Here, (Degree, Figures)) :-
    plain_chord(Piece, Here, Mode, Above, Triad), numeral_letters(Mode, Above, Triad, Degree),
    chord_figures(Piece, Here, Figures).

plain_chord(Piece, Here, Mode, Above, Triad) :-
    root_in_key(Piece, Here, Mode, Above), quality(Piece, Here, Triad, _),
    not named_numeral(Piece, Here, _), not applied_chord(Piece, Here, _, _).

% A chord with no written bass is in root position.
chord_figures(Piece, Here, Figures) :-
    estimated_numeral(Piece, Here), quality(Piece, Here, Triad, Seventh),
    not source_inversion(Piece, Here, _), figured(Triad, Seventh, 0, Figures).
chord_figures(Piece, Here, Figures) :-
    source_inversion(Piece, Here, Inversion), estimated_numeral(Piece, Here),
    quality(Piece, Here, Triad, Seventh), figured(Triad, Seventh, Inversion, Figures).
