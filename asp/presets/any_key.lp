% Progressions in Roman numerals, each in some key of its own: "ii7 V7, and later bVII".

#include "../vocabularies/numeral.lp".

bias(lengthen, yes).
bias(most_gaps, 1).
bias(variables, 1).            % The key.
bias(partners, 12).            % All twelve usual chords of numeral.lp are tried in pairs.
bias(criterion, gain).
