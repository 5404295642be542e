% chord_kind(Piece, Position, Kind): one name for the triad, the seventh and an added sixth together.

chord_kind(Piece, Position, Kind) :-
    quality(Piece, Position, Triad, Seventh), kind_of(Triad, Seventh, Kind),
    not sixth_chord(Piece, Position).

chord_kind(Piece, Position, Kind) :- sixth_kind(Piece, Position, Kind).

sixth_kind(Piece, Position, Kind) :-
    extension(Piece, Position, "6"), quality(Piece, Position, Triad, none), sixth_kind_of(Triad, Kind).

sixth_chord(Piece, Position) :- sixth_kind(Piece, Position, _).

sixth_kind_of(maj, maj6).
sixth_kind_of(min, min6).

% kind_of(Triad, Seventh, Kind). A chord with no third counts as major, and a raised fifth does not make
% a seventh chord another kind. A diminished seventh above any other triad sounds as a sixth.
kind_of((maj; power; none), none, maj).
kind_of((maj; aug; power; none), min7, dom7).
kind_of((maj; aug; power; none), maj7, maj7).
kind_of((maj; power; none), dim7, maj6).
kind_of(min, none, min).
kind_of(min, min7, min7).
kind_of(min, maj7, minmaj7).
kind_of(min, dim7, min6).
kind_of(dim, none, dim).
kind_of(dim, min7, hdim7).
kind_of(dim, (dim7; maj7), dim7).
kind_of(aug, (none; dim7), aug).
kind_of(sus, (none; min7; maj7; dim7), sus).

wording(maj, "a major triad").
wording(min, "a minor triad").
wording(dim, "a diminished triad").
wording(aug, "an augmented triad").
wording(sus, "a suspended chord").
wording(maj6, "a major sixth chord").
wording(min6, "a minor sixth chord").
wording(dom7, "a dominant seventh").
wording(maj7, "a major seventh chord").
wording(min7, "a minor seventh chord").
wording(minmaj7, "a minor-major seventh").
wording(hdim7, "a half-diminished seventh").
wording(dim7, "a diminished seventh").
