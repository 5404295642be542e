% Progressions that have names. Each runs from its first chord to its last and, like `interval`,
% only looks at the last, so the next literal can start there.

#include "helpers/degrees.lp".
#include "helpers/kinds.lp".
#include "helpers/motion.lp".
#include "helpers/sixths.lp".

#show idiom/4.
#show root_run/5.

% idiom_step(Piece, From, Role, Semitones): a chord that can play Role moves on by Semitones.
idiom_step(Piece, From, Role, Semitones) :- motion(Piece, From, Semitones), idiom_chord(Piece, From, Role).
idiom_chord(Piece, Here, Role) :- chord_kind(Piece, Here, Kind), idiom_role(Kind, Role).

idiom_role((maj; maj6; maj7), major;  (min; min6; min7; minmaj7), minor).
idiom_role((maj; dom7), dominant;  (dim; hdim7; dim7), diminished).

% --- In any key, so also where a piece has modulated. ---

idiom(Piece, two_five, From, From + 1) :-                           % Dm7 G7
    chord_kind(Piece, From, (min7; hdim7)), motion(Piece, From, 5), chord_kind(Piece, From + 1, dom7).

idiom(Piece, two_five_one, From, From + 2) :-                       % Dm7 G7 C
    idiom_step(Piece, From, minor, 5), idiom_step(Piece, From + 1, dominant, 5), idiom_chord(Piece, From + 2, major).

idiom(Piece, minor_two_five_one, From, From + 2) :-                 % Bm7b5 E7 Am
    idiom_step(Piece, From, diminished, 5), idiom_step(Piece, From + 1, dominant, 5),
    idiom_chord(Piece, From + 2, minor).

idiom(Piece, turnaround, From, From + 3) :-                         % C Am Dm G7, or C A7 D7 G7
    idiom_step(Piece, From, major, 9), motion(Piece, From + 1, 5), motion(Piece, From + 2, 5),
    idiom_chord(Piece, From + 3, dominant), not idiom_off_tonic(Piece, From),
    not source_modulates(Piece, From + 1), not source_modulates(Piece, From + 2), not source_modulates(Piece, From + 3).

% To an analyst, C Am D7 G in G is IV ii V7 I.
idiom_off_tonic(Piece, Here) :- source_numeral(Piece, Here, _, _), not scale_degree(Piece, Here, 1).

idiom(Piece, tritone_substitution, From, From + 1) :-               % Db7 C
    chord_kind(Piece, From, dom7), motion(Piece, From, 11),
    not heard_as_augmented_sixth(Piece, From), not idiom_chord(Piece, From + 1, diminished).

idiom(Piece, leading_note_chord, From, From + 1) :-                 % C#dim7 Dm
    idiom_step(Piece, From, diminished, 1).

idiom(Piece, andalusian_cadence, From, From + 3) :-                 % Am G F E
    idiom_step(Piece, From, minor, 10), idiom_step(Piece, From + 1, dominant, 10),
    idiom_step(Piece, From + 2, (major; dominant), 11), idiom_chord(Piece, From + 3, dominant).

% --- In the source's local key, or else the piece's. ---

idiom(Piece, perfect_cadence, From, From + 1) :-                    % G7 C, in C
    idiom_degrees(Piece, From, 5, 1), idiom_chord(Piece, From, dominant), idiom_closes(Piece, From + 1, ("PAC"; "IAC")).

idiom(Piece, plagal_cadence, From, From + 1) :-                     % F C
    idiom_degrees(Piece, From, 4, 1), idiom_closes(Piece, From + 1, "PC").

idiom(Piece, interrupted_cadence, From, From + 1) :-                % G7 Am, or G7 Ab
    idiom_degrees(Piece, From, 5, (6; flat6)), idiom_chord(Piece, From, dominant),
    not chord_kind(Piece, From + 1, dom7), idiom_closes(Piece, From + 1, "DC").

idiom(Piece, backdoor_cadence, From, From + 1) :-                   % Bb7 C
    idiom_degrees(Piece, From, flat7, 1), source_or_home_key(Piece, From, _, major), chord_kind(Piece, From, dom7).

% Two degrees in a row, in one key.
idiom_degrees(Piece, From, Degree, Next) :-
    scale_degree(Piece, From, Degree), scale_degree(Piece, From + 1, Next), not source_modulates(Piece, From + 1).

% If a source marks cadences, only those count. Otherwise, as in the paper, one may stand anywhere.
idiom_closes(Piece, Here, Type) :- source_cadence(Piece, Here, Type).
idiom_closes(Piece, Here, ("PAC"; "PC"; "DC")) :-
    scale_degree(Piece, Here, (1; 6; flat6)), not source_cadence(Piece, _, _),
    not source_numeral(Piece, Here, "Cad", _).

% The dominant of a degree other than the tonic, resolving to it: A7 Dm. An analysis says which chords those are.
idiom(Piece, secondary_dominant, From, From + 1) :-
    source_numeral(Piece, From, "V", _), source_applied(Piece, From, _), motion(Piece, From, 5).

% Without an analysis, a triad must be foreign to the key, and the I7 IV7 of a blues does not count.
idiom(Piece, secondary_dominant, From, From + 1) :-
    motion(Piece, From, 5), not source_numeral(Piece, From, _, _), not idiom_blues(Piece, From),
    source_or_home_key(Piece, From, _, Mode), scale_degree(Piece, From, Degree), chord_kind(Piece, From, Kind),
    idiom_applied(Mode, Degree, Kind).

idiom_blues(Piece, Here) :- idiom_degrees(Piece, Here, 1, 4), chord_kind(Piece, Here + 1, dom7).

% idiom_applied(Mode, Degree, Kind): the chords that can be secondary dominants.
idiom_applied(major, (2; 3; 6; 7), (maj; dom7);  major, 1, dom7).
idiom_applied(minor, (1; 2; 4), (maj; dom7);  minor, (3; flat7), dom7).

% --- The same root move three to six times in a row: root_run(5, 4) is E A D G C, four falling fifths. ---

root_run(Piece, Semitones, 3, From, From + 3) :-
    motion(Piece, From, Semitones), motion(Piece, From + 1, Semitones), motion(Piece, From + 2, Semitones).
root_run(Piece, Semitones, Moves + 1, From, Via + 1) :-
    root_run(Piece, Semitones, Moves, From, Via), Moves < 6, motion(Piece, Via, Semitones).

wording(idiom(two_five), "a ii-V").
wording(idiom(two_five_one), "a ii-V-I").
wording(idiom(minor_two_five_one), "a minor ii-V-i").
wording(idiom(turnaround), "a I-vi-ii-V turnaround").
wording(idiom(leading_note_chord), "a diminished chord resolving up a semitone").
wording(idiom(andalusian_cadence), "an Andalusian cadence").
wording(idiom(interrupted_cadence), "an interrupted cadence").
wording(idiom, "a {1}").
wording(root_run, "{2} moves in a row {1:motion}").
wording(root_run(5, 3), "a run of three falling fifths").
wording(root_run(5, 4), "a run of four falling fifths").
wording(root_run(5, 5), "a run of five falling fifths").
wording(root_run(5, 6), "a run of six falling fifths").
