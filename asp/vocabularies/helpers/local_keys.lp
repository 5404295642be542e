% prevailing_key(Piece, Position, Tonic, Mode): the local key. Tonic is a pitch class.
% A source's local keys are kept. If it gives none they are estimated, and marked by estimated_local_keys(Piece).
%
% A piece stays at home unless a rival key is established by its dominant, and fits the chords around
% that place clearly better. A rival is (Semitones above the home tonic, Mode), so transposing changes nothing.

#include "source_keys.lp".

estimated_local_keys(Piece) :- first(Piece, _), not source_tonic(Piece, _, _).

prevailing_key(Piece, Here, Tonic, Mode) :- source_or_home_key(Piece, Here, Tonic, Mode), not key_left(Piece, Here).
prevailing_key(Piece, Here, (Home + Above) \ 12, Mode) :-
    key_left(Piece, Here), tonality(Piece, Home, _),
    (_, (Above, Mode)) = #max { (Lead, Rival) : rival_lead(Piece, Here, Rival, Lead) }.

% key_left(Piece, Position): some rival is ahead of the home key here.
key_left(Piece, Here) :- rival_lead(Piece, Here, Rival, Lead).

% key_continues(Piece, Position): the chord is in the same key as the one before. A change of mode alone is no break.
key_continues(Piece, Here + 1) :- prevailing_key(Piece, Here, Tonic, _), prevailing_key(Piece, Here + 1, Tonic, _).

% --- A key is a rival within eight changes of where its dominant resolves. ---

% home_chord(Piece, Position, HomeMode, Semitones above the home tonic, Sound)
home_chord(Piece, Here, Mode, (Root - Home + 12) \ 12, Sound) :-
    estimated_local_keys(Piece), tonality(Piece, Home, Mode),
    pitch_class(Piece, Here, Root), chord_kind(Piece, Here, Kind), key_sound_of(Kind, Sound).

% rival_arrival(Piece, Position, Rival): this chord is the rival's tonic, and follows its dominant.
rival_arrival(Piece, Here + 1, (Above, Mode)) :-
    home_chord(Piece, Here, HomeMode, From, Dominant), home_chord(Piece, Here + 1, HomeMode, Above, Sound),
    key_established(HomeMode, From, Dominant, Above, Sound, Mode).

% key_established(HomeMode, the dominant's height and sound, the tonic's height and sound, the new Mode).
% A height is in semitones above the home tonic.
key_established(HomeMode, (Above + Leading) \ 12, Dominant, Above, Sound, Mode) :-
    HomeMode = (major; minor), Above = 0..11, key_tonic(Mode, Sound), (Above, Mode) != (0, HomeMode),
    key_dominant(Leading, Dominant), not key_own_triad(HomeMode, (Above + Leading) \ 12, Dominant).

key_tonic(major, maj;  minor, min).
key_dominant(7, (maj; dom7);  11, dim).

% The home key's own triads establish no other: I IV is not V I of the subdominant.
key_own_triad(major, (0; 5), maj;  minor, (3; 8; 10), maj).

rival_near(Piece, Rival, Near) :-
    rival_arrival(Piece, Here, Rival), last(Piece, Last), Near = Here - 8 .. Here + 8, 0 <= Near <= Last.

% --- Each chord gains points for a rival, or loses them. They fade by 15% with each change, both ways. ---

% rival_gain(Piece, Rival, Position, Gain): the chord's points in the rival key, less its points at home.
rival_gain(Piece, (Above, Mode), Here, There - AtHome) :-
    rival_chord(Piece, (Above, Mode), Here, Degree, Sound, AtHome), key_points(Mode, Degree, Sound, There).
rival_chord(Piece, (Above, Mode), Here, (Root - Above + 12) \ 12, Sound, AtHome) :-
    rival_near(Piece, (Above, Mode), Here), home_chord(Piece, Here, HomeMode, Root, Sound),
    key_points(HomeMode, Root, Sound, AtHome).

% The faded sum of the gains up to here ...
rival_so_far(Piece, Rival, Here, Gain) :- rival_gain(Piece, Rival, Here, Gain), not rival_near(Piece, Rival, Here - 1).
rival_so_far(Piece, Rival, Here + 1, Gain + Sum * 85 / 100) :-
    rival_so_far(Piece, Rival, Here, Sum), rival_gain(Piece, Rival, Here + 1, Gain).

% ... and from here on.
rival_onward(Piece, Rival, Here, Gain) :- rival_gain(Piece, Rival, Here, Gain), not rival_near(Piece, Rival, Here + 1).
rival_onward(Piece, Rival, Here - 1, Gain + Sum * 85 / 100) :-
    rival_onward(Piece, Rival, Here, Sum), rival_gain(Piece, Rival, Here - 1, Gain).

% Both sums hold the gain of the chord here, so it is taken off once.
rival_lead(Piece, Here, Rival, Lead) :-
    rival_gain(Piece, Rival, Here, Gain), rival_so_far(Piece, Rival, Here, Before),
    rival_onward(Piece, Rival, Here, After),
    tonality(Piece, _, HomeMode), key_distance(HomeMode, Rival, Cost),
    Lead = Before + After - Gain - Cost, Lead > 0.

% --- The numbers are rounded from a logistic regression; docs/keys.md says on which pieces. ---

% key_role(Mode, Semitones above the tonic, Sound, Points)
key_role(major, 0, maj, 120;  minor, 0, min, 100).                                  % The tonic.
key_role((major; minor), 7, (maj; dom7; sus), 100).                                 % The dominant.
key_role(major, 2, min, 90;  minor, 2, dim, 90).                                    % The supertonic.
key_role(major, 5, maj, 85;  minor, 5, min, 85).                                    % The subdominant.
key_role((major; minor), 11, dim, 55).                                              % The leading note.
key_role(major, 9, min, 45;  minor, 8, maj, 45).                                    % The submediant.
key_role(major, 4, min, 30;  minor, (3; 10), maj, 30;  minor, 7, min, 30).          % The rest of the scale.
key_role(major, (0; 5), min, 30;  major, (8; 10), maj, 30;  major, 2, dim, 30).     % Borrowed chords.
key_role(minor, (1; 5), maj, 30;  minor, 2, min, 30;  minor, 9, dim, 30).
key_role((major; minor), 2, (maj; dom7), 30).                                       % Ways to the dominant.
key_role((major; minor), 6, dim, 30;  (major; minor), 8, dom7, 30).
key_role(major, (4; 9), maj, 25;  major, (0; 4; 9), dom7, 25;  major, (1; 8), dim, 25).     % Other applied chords.
key_role(minor, 0, maj, 25;  minor, (0; 3; 10), dom7, 25;  minor, 4, dim, 25).

key_points(Mode, Above, Sound, Points) :- key_role(Mode, Above, Sound, Points).
key_points(Mode, Above, Sound, 0) :-
    Mode = (major; minor), Above = 0..11, key_sound_of(_, Sound), not key_role(Mode, Above, Sound, _).

% key_relation(HomeMode, Rival, Cost): the points that a related key needs to win.
key_relation(major, (9, minor), 140;  minor, (7, minor), 140).                      % vi and v.
key_relation(major, (7, major), 165;  minor, (3, major), 165).                      % V and III.
key_relation(major, (0, minor), 190;  minor, (0, major), 190).                      % The parallel key.
key_relation(major, ((2, minor); (4, minor); (5, major)), 210).                     % The other near keys.
key_relation(minor, ((5, minor); (8, major); (10, major)), 210).

key_distance(HomeMode, Rival, Cost) :- key_relation(HomeMode, Rival, Cost).
key_distance(HomeMode, Rival, 350) :-
    HomeMode = (major; minor), Rival = (0..11, (major; minor)), not key_relation(HomeMode, Rival, _).
