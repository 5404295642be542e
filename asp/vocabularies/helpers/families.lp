% Families of chords, wide enough that people who hear the same chord mostly name the same family.
% Sixths, extensions and basses are not read, since one source writes them and the next does not.

#include "kinds.lp".

% plain_kind(Piece, Position, Kind): as chord_kind, but C6 is maj and Cm6 is min.
plain_kind(Piece, Position, Kind) :- quality(Piece, Position, Triad, Seventh), kind_of(Triad, Seventh, Kind).

% belongs(Kind, Family). Families overlap.
belongs((maj; maj7; dom7), major;  (min; min7; minmaj7), minor;  (dim; hdim7; dim7), diminished).
belongs(maj, maj;  min, min;  dom7, dom7;  sus, sus).
belongs((maj; min), triad;  (maj7; min7), soft_seventh).
belongs(Kind, any) :- kind_of(_, _, Kind).

% The three families that ignore sevenths.
by_triad(major; minor; diminished).

wording(one(major), "a major or dominant chord";  several(major), "major or dominant chords").
wording(one(minor), "a minor chord";  several(minor), "minor chords").
wording(one(diminished), "a diminished chord";  several(diminished), "diminished chords").
wording(one(maj), "a major triad";  several(maj), "major triads").
wording(one(min), "a minor triad";  several(min), "minor triads").
wording(one(dom7), "a dominant seventh";  several(dom7), "dominant sevenths").
wording(one(sus), "a suspended chord";  several(sus), "suspended chords").
wording(one(triad), "a plain triad";  several(triad), "plain triads").
wording(one(soft_seventh), "a maj7 or m7 chord";  several(soft_seventh), "maj7 or m7 chords").
wording(one(any), "a chord";  several(any), "chords").

% reaches(Share, Threshold), both in per cent.
reaches(Share, Threshold) :- Share = 0..100, Threshold = (2; 5; 10; 15; 20; 30; 40; 50; 60; 80), Share >= Threshold.
