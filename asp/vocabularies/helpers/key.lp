% tonality(Piece, Tonic, Mode): one key for the whole piece. Tonic is a pitch class.
% What the source states is kept. The rest is estimated from the chords, and marked by
% estimated(Piece, tonic) or estimated(Piece, mode).

#include "kinds.lp".

tonality(Piece, Tonic, Mode) :- key_class(Piece, Tonic), mode(Piece, Mode).

estimated(Piece, tonic) :- first(Piece, _), not key_class(Piece, _).
estimated(Piece, mode) :- first(Piece, _), not mode(Piece, _).

% The key with the most points wins. Tonics are compared by their distance above the first root, so that
% a transposed piece gets the transposed key even in a tie.
tonality(Piece, (Root + Above) \ 12, Mode) :-
    estimated(Piece, mode), pitch_class(Piece, 0, Root),
    (_, Above, Mode) = #max { (Total, Up, Any) : key_score(Piece, Tonic, Any, Total), Up = (Tonic - Root + 12) \ 12 }.

key_score(Piece, Tonic, Mode, Total) :-
    key_candidate(Piece, Tonic, Mode),
    Total = #sum { Points, Reason : key_vote(Piece, Tonic, Mode, Reason, Points) }.

% Without a stated tonic, the root of any chord may be one.
key_candidate(Piece, Tonic, (major; minor)) :- estimated(Piece, mode), key_class(Piece, Tonic).
key_candidate(Piece, Tonic, (major; minor)) :- estimated(Piece, tonic), key_chord(Piece, Tonic, _).

% --- Every chord votes for the keys that it fits. ---

% key_vote(Piece, Tonic, Mode, Reason, Points). The reason only keeps equal points apart in the sum.
key_vote(Piece, Tonic, Mode, (Root, Sound), Count * Points) :-
    key_chord_count(Piece, Root, Sound, Count),
    key_fit(Mode, Above, Sound, Points), Tonic = (Root - Above + 12) \ 12,
    key_candidate(Piece, Tonic, Mode).

key_chord_count(Piece, Root, Sound, Count) :-
    key_chord(Piece, Root, Sound), Count = #count { Position : key_sound(Piece, Root, Sound, Position) }.
key_chord(Piece, Root, Sound) :- key_sound(Piece, Root, Sound, Position).

% A chord's sound is its kind, as far as that bears on the key: maj, min, dim, dom7 or sus.
key_sound(Piece, Root, Sound, Position) :-
    estimated(Piece, mode), pitch_class(Piece, Position, Root),
    chord_kind(Piece, Position, Kind), key_sound_of(Kind, Sound).

key_sound_of((maj; maj6; maj7; aug), maj).
key_sound_of((min; min6; min7; minmaj7), min).
key_sound_of((dim; hdim7; dim7), dim).
key_sound_of(dom7, dom7).
key_sound_of(sus, sus).

% key_fit(Mode, Semitones above the tonic, Sound, Points). The points are rounded from a logistic
% regression; docs/keys.md says on which pieces.
key_fit(major, 0, maj, 130;  minor, 0, min, 130).                   % The tonic,
key_fit(major, 0, dom7, 45;  minor, 0, maj, 45).                    % as in a blues, or with a Picardy third.
key_fit((major; minor), 7, dom7, 90).                               % The dominant.
key_fit((major; minor), 7, (maj; sus), 70).
key_fit(major, 2, min, 90;  minor, 2, dim, 90).                     % The supertonic.
key_fit(major, 5, (maj; dom7), 70;  minor, 5, min, 70).             % The subdominant.
key_fit(major, (4; 9), min, 70;  (major; minor), 11, dim, 70).      % The rest of the scale.
key_fit(minor, (3; 8; 10), maj, 70;  minor, 7, min, 70;  minor, 10, dom7, 70).
key_fit(major, (2; 4; 8; 9; 10), (maj; dom7), 20;  major, 5, min, 20).   % Applied and borrowed chords.
key_fit(minor, (1; 2; 5), (maj; dom7), 20;  minor, (0; 8), dom7, 20;  minor, 2, min, 20).
key_fit((major; minor), 6, dim, 20).

% --- Pieces tend to open and close on the tonic. These votes grow with the piece, as the others do. ---

key_vote(Piece, Root, Mode, Landmark, Points * (Last + 1)) :-
    key_landmark(Piece, Landmark, Position, Points), last(Piece, Last),
    key_sound(Piece, Root, Sound, Position), key_home(Mode, Sound).

% key_home(Mode, Sound): how a tonic chord may sound.
key_home(major, (maj; dom7);  minor, (min; maj)).

% key_landmark(Piece, Landmark, Position, Points for each chord of the piece)
key_landmark(Piece, opening, 0, 21) :- estimated(Piece, mode).
key_landmark(Piece, ending, Last, 5) :- estimated(Piece, mode), last(Piece, Last).
% A chart often ends with a turnaround, so the last chord that could be at rest counts too.
key_landmark(Piece, resting, Latest, 9) :-
    estimated(Piece, mode),
    Latest = #max { Position : chord_kind(Piece, Position, (maj; maj6; maj7; min; min6; minmaj7)) }.

% Minor keys are the rarer.
key_vote(Piece, Tonic, minor, rarity, -14 * (Last + 1)) :- key_candidate(Piece, Tonic, minor), last(Piece, Last).
