% Families of chords, wide enough that people who hear the same chord mostly name the same family.
% Sixths, extensions and basses are not read, since one source writes them and the next does not.

#include "kinds.lp".

% plain(Kind, Plain): C6 counts as C, and Cm6 as Cm.
plain(maj6, maj;  min6, min).
plain(Kind, Kind) :- plain_kind(Kind).
plain_kind(Kind) :- kind_of(_, _, Kind), Kind != maj6, Kind != min6.

% by_triad(Plain, Family): the three families that ignore sevenths.
by_triad((maj; maj7; dom7), major;  (min; min7; minmaj7), minor;  (dim; hdim7; dim7), diminished).

% belongs(Kind, Family). Families overlap.
belongs(Kind, Family) :- plain(Kind, Plain), by_triad(Plain, Family).
belongs((maj; maj6), (maj; triad);  (min; min6), (min; triad)).
belongs(dom7, dom7;  sus, sus;  (maj7; min7), soft_seventh).
belongs(Kind, any) :- plain(Kind, _).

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

% reaches(Share, Threshold): the thresholds that a test may name, and the shares that pass them, in per cent.
reaches(Share, Threshold) :- Share = 0..100, Threshold = (2; 5; 10; 15; 20; 30; 40; 50; 60; 80), Share >= Threshold.
