// The forms of a chord symbol. Each dialect starts at one of the first four rules, and each of
// those ends at EOF, so a word that merely starts like a chord (Bridge) is refused.
// lead_degrees.py and harte_degrees.py in fol_genre/harmony/ give the forms their notes.
parser grammar ChordParser;

options { tokenVocab = ChordLexer; }

// Lead sheets and iReal Pro, with English, German or solfege note names. (G7) is an optional chord.
leadSymbol  : (NO_CHORD | REST | chord | OPEN chord CLOSE | harteChord) EOF;

harteSymbol : (NO_CHORD | UNKNOWN | harteChord | NOTE harteBass?) EOF;

// MMA marks the octave, the inversion and the barre: +C, C>1, C:2.
mmaSymbol   : (NO_CHORD | REST | OCTAVE* chord (INVERSION | COLON (DEGREE | BARRE))*) EOF;

// Band-in-a-Box marks pushes, rests, shots and holds: ^C7, C7.., C.bd.
biabSymbol  : (NO_CHORD | PUSH? chord (DOT | STOP)?) EOF;

// Lead-sheet spelling: C m 7 b5 /Gb.

chord : NOTE quality bass?;

bass : SLASH NOTE;

quality : triad? size? (modifier | group)*;

triad
    : (MINOR | MINUS)           # minor
    | DIM DOT?                  # diminished
    | (HALF_DIM | H)            # halfDiminished
    | (AUG DOT? | PLUS)         # augmented
    ;

// How high the thirds are stacked, and which seventh they pass through.
size
    : major? (NUMBER NUMBER? | SIX_NINE)    // 7, maj9, 711, 6/9
    | DOM NUMBER?
    | (MAJOR | TRIANGLE)
    ;

major : MAJOR | TRIANGLE | J;

modifier
    : SUS (NUMBER NUMBER?)?                         # suspension    // sus, sus2, sus24, sus7
    | ADD (major | SHARP+ | FLAT+)? NUMBER          # addition      // add9, addb9, addM7
    | OMIT NUMBER                                   # omission      // no3
    | (SHARP | FLAT | PLUS | MINUS) NUMBER          # alteration    // b9, +5
    | (major NUMBER | MAJOR | TRIANGLE | SLASH_SEVENTH) # majorSeventh  // aug9M7, 7M, m/maj7
    | (AUG | PLUS)                                  # raisedFifth   // 7+, maug
    | (FLAT | MINUS)                                # loweredFifth  // 5b
    | SLASH_DEGREE (PLUS | MINUS)?                  # slashDegree   // 7/13, m7/5-, 4/7
    | DIM                                           # diminishedLast // 7dim
    | ALT DOT?                                      # altered
    | LYD                                           # lydian
    ;

// Brackets may also hold bare degrees, and Brazilian charts put the sign last: 7(9,13), 7(9-).
group : OPEN members (COMMA members)* CLOSE;

members : signLast | member+;

signLast : NUMBER (PLUS | MINUS | SHARP | FLAT);

member : NUMBER | SIX_NINE | modifier;

// Harte's syntax: C:min7(*5,11)/b3.

harteChord : NOTE COLON (shorthand degrees? | degrees) harteBass?;

shorthand : SHORTHAND | DEGREE;

degrees : OPEN degree (COMMA degree)* CLOSE;

degree : STAR? DEGREE;

harteBass : SLASH_DEGREE | bass;
