// The words and signs of chord symbols. ChordParser.g4 says how they combine.
//
// A symbol starts in one of three modes, by the language of its note names. The note takes every
// accidental that follows it, so Bb5 is B flat and never B with a flat fifth. After the note comes
// mode QUALITY; a slash returns to the note names for the bass, and a colon leads to mode HARTE.
lexer grammar ChordLexer;

tokens { STRAY }

// English note names: C, F#, Bb.

NOTE     : [A-Ga-g] Accidentals? -> pushMode(QUALITY);
NO_CHORD : 'N' | [Nn] [./]? [Cc] '.'?;
UNKNOWN  : 'X';
REST     : 'z' '!'? | 'n';
PUSH     : '^' '^'?;
OCTAVE   : [+-];
OPEN     : '(';
OTHER    : . -> type(STRAY);

fragment Accidentals : Sharp+ | Flat+ | '♮';
fragment Sharp       : [#♯𝄪];
fragment Flat        : [b♭𝄫&];
fragment Number      : [1-9] | '1' [0-3];

// German note names: H is B, B is B flat, Fis, Des, Es.
mode GERMAN;

GERMAN_NOTE
    : ( [ACDEFGHacdefgh] (Accidentals | 'is'+ | 'IS'+)?
      | [CDFGHcdfgh] ('es'+ | 'ES'+)
      | [AEae] [sS] ([ae] 's')? {self._input.LA(1) not in map(ord, "uU")}?  // Esus is E suspended
      | [Bb] Flat*
      ) -> type(NOTE), pushMode(QUALITY)
    ;
GERMAN_NO_CHORD : NO_CHORD -> type(NO_CHORD);
GERMAN_OPEN     : '(' -> type(OPEN);
GERMAN_OTHER    : . -> type(STRAY);

// Fixed-do note names: Do, Fa#, Sib.
mode SOLFEGE;

SOLFEGE_NOTE     : Syllable Accidentals? -> type(NOTE), pushMode(QUALITY);
SOLFEGE_NO_CHORD : NO_CHORD -> type(NO_CHORD);
SOLFEGE_OPEN     : '(' -> type(OPEN);
SOLFEGE_OTHER    : . -> type(STRAY);

fragment Syllable options { caseInsensitive = true; }
    : 'd' [oó] | 'r' [eé] | 'mi' | 'f' [aá] | 'sol' | 'l' [aá] | 'si'
    ;

// What follows a note on a lead sheet.
mode QUALITY;

MINOR     : 'm' | MinorWord;
MAJOR     : 'M' | MajorWord;
TRIANGLE  : [Δ△∆^];
J         : 'j';
HALF_DIM  : [øØ∅⌀];
H         : [h%];
DIM       : [o0°˚] | DimWord;
AUG  options { caseInsensitive = true; } : 'aug';
DOM  options { caseInsensitive = true; } : 'dom';
SUS  options { caseInsensitive = true; } : 'sus';
ADD  options { caseInsensitive = true; } : 'add';
OMIT options { caseInsensitive = true; } : ('omit' | 'no') ' '?;
ALT  options { caseInsensitive = true; } : 'alt';
LYD  options { caseInsensitive = true; } : 'lyd';
SIX_NINE  : '6' '/'? '9';
NUMBER    : Number;
ORDINAL   : ('nd' | 'rd' | 'th') {self._input.LA(-3) in map(ord, "0123456789")}? -> skip;  // no3rd
SHARP     : [#♯];
FLAT      : [b♭&];
PLUS      : '+';
MINUS     : [-−–‐];
INNER_OPEN : '(' -> type(OPEN);
CLOSE     : ')';
COMMA     : ',' ' '?;
DOT       : '.';
STOP      : '.' '.'? '.'? [bdgps]*;
INVERSION : '>' '-'? [0-9];
COLON     : ':' -> mode(HARTE);

// A slash before a degree or a major seventh joins two parts of the quality; any other leads to the bass.
SLASH_DEGREE  : '/' (Sharp+ | Flat+)? Number;
SLASH_SEVENTH : '/' (MAJOR | TRIANGLE | J) '7';
SLASH         : [/\\] -> popMode;
QUALITY_OTHER : . -> type(STRAY);

fragment MinorWord options { caseInsensitive = true; } : 'mi' | 'min' | 'minor';
fragment DimWord   options { caseInsensitive = true; } : 'dim';
fragment MajorWord options { caseInsensitive = true; }
    : 'maj' | 'major'
    | 'ma' {self._input.LA(1) not in map(ord, "dulDUL")}?  // madd9, maug and malt are minor
    ;

// What follows the colon in Harte's syntax.
mode HARTE;

SHORTHAND    : [ac-z] [a-z]* Number?;
DEGREE       : (Sharp+ | Flat+)? Number;
BARRE        : '-'? [0-9]+;
STAR         : '*';
HARTE_OPEN   : '(' -> type(OPEN);
HARTE_CLOSE  : ')' -> type(CLOSE);
HARTE_COMMA  : COMMA -> type(COMMA);
HARTE_DEGREE : SLASH_DEGREE -> type(SLASH_DEGREE);
HARTE_SLASH  : '/' -> type(SLASH), popMode;
HARTE_OTHER  : . -> type(STRAY);
