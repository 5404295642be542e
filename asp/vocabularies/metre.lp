% Where chords change in the bar, and how often. A piece without bar lines has none of these literals.

#include "helpers/kinds.lp".

% --- Position in the bar. These have no width, so a move can follow them. ---

bar_position(Piece, Where, Here, Here) :- metre_place(Piece, Here, Where).
#show bar_position/4.

on_beat(Piece, Beat, Here, Here) :- beat(Piece, Here, Beat), not offbeat(Piece, Here).
on_beat(Piece, between, Here, Here) :- offbeat(Piece, Here).
#show on_beat/4.

% Where the source gives no beats, the first chord written in a bar is on the downbeat.
metre_place(Piece, Here, downbeat) :- place(Piece, Here, 1), not beat(Piece, Here, _).
metre_place(Piece, Here, downbeat) :- on_beat(Piece, 1, Here, Here).
metre_place(Piece, Here, mid_bar) :- place(Piece, Here, Place), Place > 1, not beat(Piece, Here, _).
metre_place(Piece, Here, mid_bar) :- on_beat(Piece, Beat, Here, Here), Beat != 1.

% --- Harmonic rhythm: how long until the next change. The last chord has none. ---

held_for(Piece, Length, From, From + 1) :- metre_length(Piece, From, Length).
#show held_for/4.

held_category(Piece, Kind, Length, From, From + 1) :- metre_length(Piece, From, Length), chord_kind(Piece, From, Kind).
#show held_category/5.

% Time is counted in half bars, with every change inside a bar at its middle.
metre_time(Piece, Here, 2 * Bar) :- bar(Piece, Here, Bar), metre_place(Piece, Here, downbeat).
metre_time(Piece, Here, 2 * Bar + 1) :- bar(Piece, Here, Bar), metre_place(Piece, Here, mid_bar).

metre_halves(Piece, Here, End - Start) :- metre_time(Piece, Here, Start), metre_time(Piece, Here + 1, End).

metre_length(Piece, Here, Length) :- metre_halves(Piece, Here, Halves), metre_length_of(Halves, Length).
metre_length(Piece, Here, four_bars) :- metre_halves(Piece, Here, Halves), Halves >= 8.

% metre_length_of(Half bars, Length)
metre_length_of(0..1, part_of_a_bar;  2..3, one_bar;  4..7, two_bars).

% --- The piece as a whole: change_rate(15) holds if it averages 15 or more changes in ten bars. ---

change_rate(Piece, Rate, 0, Last + 1) :-
    last(Piece, Last), bar(Piece, 0, FirstBar), bar(Piece, Last, LastBar),
    Rate = (4; 6; 8; 10; 12; 15; 20; 25; 30), 10 * (Last + 1) >= Rate * (LastBar - FirstBar + 1).
#show change_rate/4.

consumes(held_for; held_category).
alone(held_category; change_rate).

wording(bar_position(downbeat), "a change at the start of a bar").
wording(bar_position(mid_bar), "a change inside a bar").
wording(on_beat, "a change on beat {1}").
wording(on_beat(between), "a change between beats").
wording(held_for, "a chord held for {1}").
wording(held_category, "{1} held for {2}").
wording(two_bars, "two or three bars").
wording(four_bars, "four bars or more").
wording(change_rate, "{1} or more changes in ten bars, on average").
