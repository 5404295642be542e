# Generated from ChordParser.g4 by ANTLR 4.13.2
# encoding: utf-8
from antlr4 import *
from io import StringIO
import sys
if sys.version_info[1] > 5:
	from typing import TextIO
else:
	from typing.io import TextIO

def serializedATN():
    return [
        4,1,43,261,2,0,7,0,2,1,7,1,2,2,7,2,2,3,7,3,2,4,7,4,2,5,7,5,2,6,7,
        6,2,7,7,7,2,8,7,8,2,9,7,9,2,10,7,10,2,11,7,11,2,12,7,12,2,13,7,13,
        2,14,7,14,2,15,7,15,2,16,7,16,2,17,7,17,2,18,7,18,2,19,7,19,1,0,
        1,0,1,0,1,0,1,0,1,0,1,0,1,0,3,0,49,8,0,1,0,1,0,1,1,1,1,1,1,1,1,1,
        1,3,1,58,8,1,3,1,60,8,1,1,1,1,1,1,2,1,2,1,2,5,2,67,8,2,10,2,12,2,
        70,9,2,1,2,1,2,1,2,1,2,5,2,76,8,2,10,2,12,2,79,9,2,3,2,81,8,2,1,
        2,1,2,1,3,1,3,3,3,87,8,3,1,3,1,3,3,3,91,8,3,3,3,93,8,3,1,3,1,3,1,
        4,1,4,1,4,3,4,100,8,4,1,5,1,5,1,5,1,6,3,6,106,8,6,1,6,3,6,109,8,
        6,1,6,1,6,5,6,113,8,6,10,6,12,6,116,9,6,1,7,1,7,1,7,3,7,121,8,7,
        1,7,1,7,1,7,3,7,126,8,7,1,7,3,7,129,8,7,3,7,131,8,7,1,8,3,8,134,
        8,8,1,8,1,8,3,8,138,8,8,1,8,3,8,141,8,8,1,8,1,8,3,8,145,8,8,1,8,
        3,8,148,8,8,1,9,1,9,1,10,1,10,1,10,3,10,155,8,10,3,10,157,8,10,1,
        10,1,10,1,10,4,10,162,8,10,11,10,12,10,163,1,10,4,10,167,8,10,11,
        10,12,10,168,3,10,171,8,10,1,10,1,10,1,10,1,10,1,10,1,10,1,10,1,
        10,1,10,1,10,1,10,3,10,184,8,10,1,10,1,10,1,10,1,10,3,10,190,8,10,
        1,10,1,10,1,10,3,10,195,8,10,1,10,3,10,198,8,10,1,11,1,11,1,11,1,
        11,5,11,204,8,11,10,11,12,11,207,9,11,1,11,1,11,1,12,1,12,4,12,213,
        8,12,11,12,12,12,214,3,12,217,8,12,1,13,1,13,1,13,1,14,1,14,1,14,
        3,14,225,8,14,1,15,1,15,1,15,1,15,3,15,231,8,15,1,15,3,15,234,8,
        15,1,15,3,15,237,8,15,1,16,1,16,1,17,1,17,1,17,1,17,5,17,245,8,17,
        10,17,12,17,248,9,17,1,17,1,17,1,18,3,18,253,8,18,1,18,1,18,1,19,
        1,19,3,19,259,8,19,1,19,0,0,20,0,2,4,6,8,10,12,14,16,18,20,22,24,
        26,28,30,32,34,36,38,0,11,1,0,40,41,1,0,32,33,2,0,9,9,29,29,1,0,
        13,14,1,0,10,11,1,0,10,12,1,0,26,29,2,0,16,16,28,28,2,0,27,27,29,
        29,1,0,28,29,1,0,39,40,306,0,48,1,0,0,0,2,59,1,0,0,0,4,80,1,0,0,
        0,6,92,1,0,0,0,8,96,1,0,0,0,10,101,1,0,0,0,12,105,1,0,0,0,14,130,
        1,0,0,0,16,147,1,0,0,0,18,149,1,0,0,0,20,197,1,0,0,0,22,199,1,0,
        0,0,24,216,1,0,0,0,26,218,1,0,0,0,28,224,1,0,0,0,30,226,1,0,0,0,
        32,238,1,0,0,0,34,240,1,0,0,0,36,252,1,0,0,0,38,258,1,0,0,0,40,49,
        5,3,0,0,41,49,5,5,0,0,42,49,3,8,4,0,43,44,5,8,0,0,44,45,3,8,4,0,
        45,46,5,30,0,0,46,49,1,0,0,0,47,49,3,30,15,0,48,40,1,0,0,0,48,41,
        1,0,0,0,48,42,1,0,0,0,48,43,1,0,0,0,48,47,1,0,0,0,49,50,1,0,0,0,
        50,51,5,0,0,1,51,1,1,0,0,0,52,60,5,3,0,0,53,60,5,4,0,0,54,60,3,30,
        15,0,55,57,5,2,0,0,56,58,3,38,19,0,57,56,1,0,0,0,57,58,1,0,0,0,58,
        60,1,0,0,0,59,52,1,0,0,0,59,53,1,0,0,0,59,54,1,0,0,0,59,55,1,0,0,
        0,60,61,1,0,0,0,61,62,5,0,0,1,62,3,1,0,0,0,63,81,5,3,0,0,64,81,5,
        5,0,0,65,67,5,7,0,0,66,65,1,0,0,0,67,70,1,0,0,0,68,66,1,0,0,0,68,
        69,1,0,0,0,69,71,1,0,0,0,70,68,1,0,0,0,71,77,3,8,4,0,72,76,5,34,
        0,0,73,74,5,35,0,0,74,76,7,0,0,0,75,72,1,0,0,0,75,73,1,0,0,0,76,
        79,1,0,0,0,77,75,1,0,0,0,77,78,1,0,0,0,78,81,1,0,0,0,79,77,1,0,0,
        0,80,63,1,0,0,0,80,64,1,0,0,0,80,68,1,0,0,0,81,82,1,0,0,0,82,83,
        5,0,0,1,83,5,1,0,0,0,84,93,5,3,0,0,85,87,5,6,0,0,86,85,1,0,0,0,86,
        87,1,0,0,0,87,88,1,0,0,0,88,90,3,8,4,0,89,91,7,1,0,0,90,89,1,0,0,
        0,90,91,1,0,0,0,91,93,1,0,0,0,92,84,1,0,0,0,92,86,1,0,0,0,93,94,
        1,0,0,0,94,95,5,0,0,1,95,7,1,0,0,0,96,97,5,2,0,0,97,99,3,12,6,0,
        98,100,3,10,5,0,99,98,1,0,0,0,99,100,1,0,0,0,100,9,1,0,0,0,101,102,
        5,38,0,0,102,103,5,2,0,0,103,11,1,0,0,0,104,106,3,14,7,0,105,104,
        1,0,0,0,105,106,1,0,0,0,106,108,1,0,0,0,107,109,3,16,8,0,108,107,
        1,0,0,0,108,109,1,0,0,0,109,114,1,0,0,0,110,113,3,20,10,0,111,113,
        3,22,11,0,112,110,1,0,0,0,112,111,1,0,0,0,113,116,1,0,0,0,114,112,
        1,0,0,0,114,115,1,0,0,0,115,13,1,0,0,0,116,114,1,0,0,0,117,131,7,
        2,0,0,118,120,5,15,0,0,119,121,5,32,0,0,120,119,1,0,0,0,120,121,
        1,0,0,0,121,131,1,0,0,0,122,131,7,3,0,0,123,125,5,16,0,0,124,126,
        5,32,0,0,125,124,1,0,0,0,125,126,1,0,0,0,126,129,1,0,0,0,127,129,
        5,28,0,0,128,123,1,0,0,0,128,127,1,0,0,0,129,131,1,0,0,0,130,117,
        1,0,0,0,130,118,1,0,0,0,130,122,1,0,0,0,130,128,1,0,0,0,131,15,1,
        0,0,0,132,134,3,18,9,0,133,132,1,0,0,0,133,134,1,0,0,0,134,140,1,
        0,0,0,135,137,5,24,0,0,136,138,5,24,0,0,137,136,1,0,0,0,137,138,
        1,0,0,0,138,141,1,0,0,0,139,141,5,23,0,0,140,135,1,0,0,0,140,139,
        1,0,0,0,141,148,1,0,0,0,142,144,5,17,0,0,143,145,5,24,0,0,144,143,
        1,0,0,0,144,145,1,0,0,0,145,148,1,0,0,0,146,148,7,4,0,0,147,133,
        1,0,0,0,147,142,1,0,0,0,147,146,1,0,0,0,148,17,1,0,0,0,149,150,7,
        5,0,0,150,19,1,0,0,0,151,156,5,18,0,0,152,154,5,24,0,0,153,155,5,
        24,0,0,154,153,1,0,0,0,154,155,1,0,0,0,155,157,1,0,0,0,156,152,1,
        0,0,0,156,157,1,0,0,0,157,198,1,0,0,0,158,170,5,19,0,0,159,171,3,
        18,9,0,160,162,5,26,0,0,161,160,1,0,0,0,162,163,1,0,0,0,163,161,
        1,0,0,0,163,164,1,0,0,0,164,171,1,0,0,0,165,167,5,27,0,0,166,165,
        1,0,0,0,167,168,1,0,0,0,168,166,1,0,0,0,168,169,1,0,0,0,169,171,
        1,0,0,0,170,159,1,0,0,0,170,161,1,0,0,0,170,166,1,0,0,0,170,171,
        1,0,0,0,171,172,1,0,0,0,172,198,5,24,0,0,173,174,5,20,0,0,174,198,
        5,24,0,0,175,176,7,6,0,0,176,198,5,24,0,0,177,178,3,18,9,0,178,179,
        5,24,0,0,179,184,1,0,0,0,180,184,5,10,0,0,181,184,5,11,0,0,182,184,
        5,37,0,0,183,177,1,0,0,0,183,180,1,0,0,0,183,181,1,0,0,0,183,182,
        1,0,0,0,184,198,1,0,0,0,185,198,7,7,0,0,186,198,7,8,0,0,187,189,
        5,36,0,0,188,190,7,9,0,0,189,188,1,0,0,0,189,190,1,0,0,0,190,198,
        1,0,0,0,191,198,5,15,0,0,192,194,5,21,0,0,193,195,5,32,0,0,194,193,
        1,0,0,0,194,195,1,0,0,0,195,198,1,0,0,0,196,198,5,22,0,0,197,151,
        1,0,0,0,197,158,1,0,0,0,197,173,1,0,0,0,197,175,1,0,0,0,197,183,
        1,0,0,0,197,185,1,0,0,0,197,186,1,0,0,0,197,187,1,0,0,0,197,191,
        1,0,0,0,197,192,1,0,0,0,197,196,1,0,0,0,198,21,1,0,0,0,199,200,5,
        8,0,0,200,205,3,24,12,0,201,202,5,31,0,0,202,204,3,24,12,0,203,201,
        1,0,0,0,204,207,1,0,0,0,205,203,1,0,0,0,205,206,1,0,0,0,206,208,
        1,0,0,0,207,205,1,0,0,0,208,209,5,30,0,0,209,23,1,0,0,0,210,217,
        3,26,13,0,211,213,3,28,14,0,212,211,1,0,0,0,213,214,1,0,0,0,214,
        212,1,0,0,0,214,215,1,0,0,0,215,217,1,0,0,0,216,210,1,0,0,0,216,
        212,1,0,0,0,217,25,1,0,0,0,218,219,5,24,0,0,219,220,7,6,0,0,220,
        27,1,0,0,0,221,225,5,24,0,0,222,225,5,23,0,0,223,225,3,20,10,0,224,
        221,1,0,0,0,224,222,1,0,0,0,224,223,1,0,0,0,225,29,1,0,0,0,226,227,
        5,2,0,0,227,233,5,35,0,0,228,230,3,32,16,0,229,231,3,34,17,0,230,
        229,1,0,0,0,230,231,1,0,0,0,231,234,1,0,0,0,232,234,3,34,17,0,233,
        228,1,0,0,0,233,232,1,0,0,0,234,236,1,0,0,0,235,237,3,38,19,0,236,
        235,1,0,0,0,236,237,1,0,0,0,237,31,1,0,0,0,238,239,7,10,0,0,239,
        33,1,0,0,0,240,241,5,8,0,0,241,246,3,36,18,0,242,243,5,31,0,0,243,
        245,3,36,18,0,244,242,1,0,0,0,245,248,1,0,0,0,246,244,1,0,0,0,246,
        247,1,0,0,0,247,249,1,0,0,0,248,246,1,0,0,0,249,250,5,30,0,0,250,
        35,1,0,0,0,251,253,5,42,0,0,252,251,1,0,0,0,252,253,1,0,0,0,253,
        254,1,0,0,0,254,255,5,40,0,0,255,37,1,0,0,0,256,259,5,36,0,0,257,
        259,3,10,5,0,258,256,1,0,0,0,258,257,1,0,0,0,259,39,1,0,0,0,43,48,
        57,59,68,75,77,80,86,90,92,99,105,108,112,114,120,125,128,130,133,
        137,140,144,147,154,156,163,168,170,183,189,194,197,205,214,216,
        224,230,233,236,246,252,258
    ]

class ChordParser ( Parser ):

    grammarFileName = "ChordParser.g4"

    atn = ATNDeserializer().deserialize(serializedATN())

    decisionsToDFA = [ DFA(ds, i) for i, ds in enumerate(atn.decisionToState) ]

    sharedContextCache = PredictionContextCache()

    literalNames = [ "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "'X'", "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "'j'", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "'+'", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "'.'", "<INVALID>", "<INVALID>", "':'", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "'*'", "'/'" ]

    symbolicNames = [ "<INVALID>", "STRAY", "NOTE", "NO_CHORD", "UNKNOWN", 
                      "REST", "PUSH", "OCTAVE", "OPEN", "MINOR", "MAJOR", 
                      "TRIANGLE", "J", "HALF_DIM", "H", "DIM", "AUG", "DOM", 
                      "SUS", "ADD", "OMIT", "ALT", "LYD", "SIX_NINE", "NUMBER", 
                      "ORDINAL", "SHARP", "FLAT", "PLUS", "MINUS", "CLOSE", 
                      "COMMA", "DOT", "STOP", "INVERSION", "COLON", "SLASH_DEGREE", 
                      "SLASH_SEVENTH", "SLASH", "SHORTHAND", "DEGREE", "BARRE", 
                      "STAR", "HARTE_SLASH" ]

    RULE_leadSymbol = 0
    RULE_harteSymbol = 1
    RULE_mmaSymbol = 2
    RULE_biabSymbol = 3
    RULE_chord = 4
    RULE_bass = 5
    RULE_quality = 6
    RULE_triad = 7
    RULE_size = 8
    RULE_major = 9
    RULE_modifier = 10
    RULE_group = 11
    RULE_members = 12
    RULE_signLast = 13
    RULE_member = 14
    RULE_harteChord = 15
    RULE_shorthand = 16
    RULE_degrees = 17
    RULE_degree = 18
    RULE_harteBass = 19

    ruleNames =  [ "leadSymbol", "harteSymbol", "mmaSymbol", "biabSymbol", 
                   "chord", "bass", "quality", "triad", "size", "major", 
                   "modifier", "group", "members", "signLast", "member", 
                   "harteChord", "shorthand", "degrees", "degree", "harteBass" ]

    EOF = Token.EOF
    STRAY=1
    NOTE=2
    NO_CHORD=3
    UNKNOWN=4
    REST=5
    PUSH=6
    OCTAVE=7
    OPEN=8
    MINOR=9
    MAJOR=10
    TRIANGLE=11
    J=12
    HALF_DIM=13
    H=14
    DIM=15
    AUG=16
    DOM=17
    SUS=18
    ADD=19
    OMIT=20
    ALT=21
    LYD=22
    SIX_NINE=23
    NUMBER=24
    ORDINAL=25
    SHARP=26
    FLAT=27
    PLUS=28
    MINUS=29
    CLOSE=30
    COMMA=31
    DOT=32
    STOP=33
    INVERSION=34
    COLON=35
    SLASH_DEGREE=36
    SLASH_SEVENTH=37
    SLASH=38
    SHORTHAND=39
    DEGREE=40
    BARRE=41
    STAR=42
    HARTE_SLASH=43

    def __init__(self, input:TokenStream, output:TextIO = sys.stdout):
        super().__init__(input, output)
        self.checkVersion("4.13.2")
        self._interp = ParserATNSimulator(self, self.atn, self.decisionsToDFA, self.sharedContextCache)
        self._predicates = None




    class LeadSymbolContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def EOF(self):
            return self.getToken(ChordParser.EOF, 0)

        def NO_CHORD(self):
            return self.getToken(ChordParser.NO_CHORD, 0)

        def REST(self):
            return self.getToken(ChordParser.REST, 0)

        def chord(self):
            return self.getTypedRuleContext(ChordParser.ChordContext,0)


        def OPEN(self):
            return self.getToken(ChordParser.OPEN, 0)

        def CLOSE(self):
            return self.getToken(ChordParser.CLOSE, 0)

        def harteChord(self):
            return self.getTypedRuleContext(ChordParser.HarteChordContext,0)


        def getRuleIndex(self):
            return ChordParser.RULE_leadSymbol




    def leadSymbol(self):

        localctx = ChordParser.LeadSymbolContext(self, self._ctx, self.state)
        self.enterRule(localctx, 0, self.RULE_leadSymbol)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 48
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,0,self._ctx)
            if la_ == 1:
                self.state = 40
                self.match(ChordParser.NO_CHORD)
                pass

            elif la_ == 2:
                self.state = 41
                self.match(ChordParser.REST)
                pass

            elif la_ == 3:
                self.state = 42
                self.chord()
                pass

            elif la_ == 4:
                self.state = 43
                self.match(ChordParser.OPEN)
                self.state = 44
                self.chord()
                self.state = 45
                self.match(ChordParser.CLOSE)
                pass

            elif la_ == 5:
                self.state = 47
                self.harteChord()
                pass


            self.state = 50
            self.match(ChordParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class HarteSymbolContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def EOF(self):
            return self.getToken(ChordParser.EOF, 0)

        def NO_CHORD(self):
            return self.getToken(ChordParser.NO_CHORD, 0)

        def UNKNOWN(self):
            return self.getToken(ChordParser.UNKNOWN, 0)

        def harteChord(self):
            return self.getTypedRuleContext(ChordParser.HarteChordContext,0)


        def NOTE(self):
            return self.getToken(ChordParser.NOTE, 0)

        def harteBass(self):
            return self.getTypedRuleContext(ChordParser.HarteBassContext,0)


        def getRuleIndex(self):
            return ChordParser.RULE_harteSymbol




    def harteSymbol(self):

        localctx = ChordParser.HarteSymbolContext(self, self._ctx, self.state)
        self.enterRule(localctx, 2, self.RULE_harteSymbol)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 59
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,2,self._ctx)
            if la_ == 1:
                self.state = 52
                self.match(ChordParser.NO_CHORD)
                pass

            elif la_ == 2:
                self.state = 53
                self.match(ChordParser.UNKNOWN)
                pass

            elif la_ == 3:
                self.state = 54
                self.harteChord()
                pass

            elif la_ == 4:
                self.state = 55
                self.match(ChordParser.NOTE)
                self.state = 57
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==36 or _la==38:
                    self.state = 56
                    self.harteBass()


                pass


            self.state = 61
            self.match(ChordParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class MmaSymbolContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def EOF(self):
            return self.getToken(ChordParser.EOF, 0)

        def NO_CHORD(self):
            return self.getToken(ChordParser.NO_CHORD, 0)

        def REST(self):
            return self.getToken(ChordParser.REST, 0)

        def chord(self):
            return self.getTypedRuleContext(ChordParser.ChordContext,0)


        def OCTAVE(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.OCTAVE)
            else:
                return self.getToken(ChordParser.OCTAVE, i)

        def INVERSION(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.INVERSION)
            else:
                return self.getToken(ChordParser.INVERSION, i)

        def COLON(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.COLON)
            else:
                return self.getToken(ChordParser.COLON, i)

        def DEGREE(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.DEGREE)
            else:
                return self.getToken(ChordParser.DEGREE, i)

        def BARRE(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.BARRE)
            else:
                return self.getToken(ChordParser.BARRE, i)

        def getRuleIndex(self):
            return ChordParser.RULE_mmaSymbol




    def mmaSymbol(self):

        localctx = ChordParser.MmaSymbolContext(self, self._ctx, self.state)
        self.enterRule(localctx, 4, self.RULE_mmaSymbol)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 80
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [3]:
                self.state = 63
                self.match(ChordParser.NO_CHORD)
                pass
            elif token in [5]:
                self.state = 64
                self.match(ChordParser.REST)
                pass
            elif token in [2, 7]:
                self.state = 68
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==7:
                    self.state = 65
                    self.match(ChordParser.OCTAVE)
                    self.state = 70
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)

                self.state = 71
                self.chord()
                self.state = 77
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==34 or _la==35:
                    self.state = 75
                    self._errHandler.sync(self)
                    token = self._input.LA(1)
                    if token in [34]:
                        self.state = 72
                        self.match(ChordParser.INVERSION)
                        pass
                    elif token in [35]:
                        self.state = 73
                        self.match(ChordParser.COLON)
                        self.state = 74
                        _la = self._input.LA(1)
                        if not(_la==40 or _la==41):
                            self._errHandler.recoverInline(self)
                        else:
                            self._errHandler.reportMatch(self)
                            self.consume()
                        pass
                    else:
                        raise NoViableAltException(self)

                    self.state = 79
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)

                pass
            else:
                raise NoViableAltException(self)

            self.state = 82
            self.match(ChordParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class BiabSymbolContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def EOF(self):
            return self.getToken(ChordParser.EOF, 0)

        def NO_CHORD(self):
            return self.getToken(ChordParser.NO_CHORD, 0)

        def chord(self):
            return self.getTypedRuleContext(ChordParser.ChordContext,0)


        def PUSH(self):
            return self.getToken(ChordParser.PUSH, 0)

        def DOT(self):
            return self.getToken(ChordParser.DOT, 0)

        def STOP(self):
            return self.getToken(ChordParser.STOP, 0)

        def getRuleIndex(self):
            return ChordParser.RULE_biabSymbol




    def biabSymbol(self):

        localctx = ChordParser.BiabSymbolContext(self, self._ctx, self.state)
        self.enterRule(localctx, 6, self.RULE_biabSymbol)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 92
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [3]:
                self.state = 84
                self.match(ChordParser.NO_CHORD)
                pass
            elif token in [2, 6]:
                self.state = 86
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==6:
                    self.state = 85
                    self.match(ChordParser.PUSH)


                self.state = 88
                self.chord()
                self.state = 90
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==32 or _la==33:
                    self.state = 89
                    _la = self._input.LA(1)
                    if not(_la==32 or _la==33):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()


                pass
            else:
                raise NoViableAltException(self)

            self.state = 94
            self.match(ChordParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ChordContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NOTE(self):
            return self.getToken(ChordParser.NOTE, 0)

        def quality(self):
            return self.getTypedRuleContext(ChordParser.QualityContext,0)


        def bass(self):
            return self.getTypedRuleContext(ChordParser.BassContext,0)


        def getRuleIndex(self):
            return ChordParser.RULE_chord




    def chord(self):

        localctx = ChordParser.ChordContext(self, self._ctx, self.state)
        self.enterRule(localctx, 8, self.RULE_chord)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 96
            self.match(ChordParser.NOTE)
            self.state = 97
            self.quality()
            self.state = 99
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==38:
                self.state = 98
                self.bass()


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class BassContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def SLASH(self):
            return self.getToken(ChordParser.SLASH, 0)

        def NOTE(self):
            return self.getToken(ChordParser.NOTE, 0)

        def getRuleIndex(self):
            return ChordParser.RULE_bass




    def bass(self):

        localctx = ChordParser.BassContext(self, self._ctx, self.state)
        self.enterRule(localctx, 10, self.RULE_bass)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 101
            self.match(ChordParser.SLASH)
            self.state = 102
            self.match(ChordParser.NOTE)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class QualityContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def triad(self):
            return self.getTypedRuleContext(ChordParser.TriadContext,0)


        def size(self):
            return self.getTypedRuleContext(ChordParser.SizeContext,0)


        def modifier(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ChordParser.ModifierContext)
            else:
                return self.getTypedRuleContext(ChordParser.ModifierContext,i)


        def group(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ChordParser.GroupContext)
            else:
                return self.getTypedRuleContext(ChordParser.GroupContext,i)


        def getRuleIndex(self):
            return ChordParser.RULE_quality




    def quality(self):

        localctx = ChordParser.QualityContext(self, self._ctx, self.state)
        self.enterRule(localctx, 12, self.RULE_quality)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 105
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,11,self._ctx)
            if la_ == 1:
                self.state = 104
                self.triad()


            self.state = 108
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,12,self._ctx)
            if la_ == 1:
                self.state = 107
                self.size()


            self.state = 114
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 207173295360) != 0):
                self.state = 112
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [10, 11, 12, 15, 16, 18, 19, 20, 21, 22, 26, 27, 28, 29, 36, 37]:
                    self.state = 110
                    self.modifier()
                    pass
                elif token in [8]:
                    self.state = 111
                    self.group()
                    pass
                else:
                    raise NoViableAltException(self)

                self.state = 116
                self._errHandler.sync(self)
                _la = self._input.LA(1)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class TriadContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return ChordParser.RULE_triad

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)



    class DiminishedContext(TriadContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.TriadContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def DIM(self):
            return self.getToken(ChordParser.DIM, 0)
        def DOT(self):
            return self.getToken(ChordParser.DOT, 0)


    class MinorContext(TriadContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.TriadContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def MINOR(self):
            return self.getToken(ChordParser.MINOR, 0)
        def MINUS(self):
            return self.getToken(ChordParser.MINUS, 0)


    class HalfDiminishedContext(TriadContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.TriadContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def HALF_DIM(self):
            return self.getToken(ChordParser.HALF_DIM, 0)
        def H(self):
            return self.getToken(ChordParser.H, 0)


    class AugmentedContext(TriadContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.TriadContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def AUG(self):
            return self.getToken(ChordParser.AUG, 0)
        def PLUS(self):
            return self.getToken(ChordParser.PLUS, 0)
        def DOT(self):
            return self.getToken(ChordParser.DOT, 0)



    def triad(self):

        localctx = ChordParser.TriadContext(self, self._ctx, self.state)
        self.enterRule(localctx, 14, self.RULE_triad)
        self._la = 0 # Token type
        try:
            self.state = 130
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [9, 29]:
                localctx = ChordParser.MinorContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 117
                _la = self._input.LA(1)
                if not(_la==9 or _la==29):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass
            elif token in [15]:
                localctx = ChordParser.DiminishedContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 118
                self.match(ChordParser.DIM)
                self.state = 120
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,15,self._ctx)
                if la_ == 1:
                    self.state = 119
                    self.match(ChordParser.DOT)


                pass
            elif token in [13, 14]:
                localctx = ChordParser.HalfDiminishedContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 122
                _la = self._input.LA(1)
                if not(_la==13 or _la==14):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass
            elif token in [16, 28]:
                localctx = ChordParser.AugmentedContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 128
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [16]:
                    self.state = 123
                    self.match(ChordParser.AUG)
                    self.state = 125
                    self._errHandler.sync(self)
                    la_ = self._interp.adaptivePredict(self._input,16,self._ctx)
                    if la_ == 1:
                        self.state = 124
                        self.match(ChordParser.DOT)


                    pass
                elif token in [28]:
                    self.state = 127
                    self.match(ChordParser.PLUS)
                    pass
                else:
                    raise NoViableAltException(self)

                pass
            else:
                raise NoViableAltException(self)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class SizeContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NUMBER(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.NUMBER)
            else:
                return self.getToken(ChordParser.NUMBER, i)

        def SIX_NINE(self):
            return self.getToken(ChordParser.SIX_NINE, 0)

        def major(self):
            return self.getTypedRuleContext(ChordParser.MajorContext,0)


        def DOM(self):
            return self.getToken(ChordParser.DOM, 0)

        def MAJOR(self):
            return self.getToken(ChordParser.MAJOR, 0)

        def TRIANGLE(self):
            return self.getToken(ChordParser.TRIANGLE, 0)

        def getRuleIndex(self):
            return ChordParser.RULE_size




    def size(self):

        localctx = ChordParser.SizeContext(self, self._ctx, self.state)
        self.enterRule(localctx, 16, self.RULE_size)
        self._la = 0 # Token type
        try:
            self.state = 147
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,23,self._ctx)
            if la_ == 1:
                self.enterOuterAlt(localctx, 1)
                self.state = 133
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 7168) != 0):
                    self.state = 132
                    self.major()


                self.state = 140
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [24]:
                    self.state = 135
                    self.match(ChordParser.NUMBER)
                    self.state = 137
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    if _la==24:
                        self.state = 136
                        self.match(ChordParser.NUMBER)


                    pass
                elif token in [23]:
                    self.state = 139
                    self.match(ChordParser.SIX_NINE)
                    pass
                else:
                    raise NoViableAltException(self)

                pass

            elif la_ == 2:
                self.enterOuterAlt(localctx, 2)
                self.state = 142
                self.match(ChordParser.DOM)
                self.state = 144
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==24:
                    self.state = 143
                    self.match(ChordParser.NUMBER)


                pass

            elif la_ == 3:
                self.enterOuterAlt(localctx, 3)
                self.state = 146
                _la = self._input.LA(1)
                if not(_la==10 or _la==11):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class MajorContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def MAJOR(self):
            return self.getToken(ChordParser.MAJOR, 0)

        def TRIANGLE(self):
            return self.getToken(ChordParser.TRIANGLE, 0)

        def J(self):
            return self.getToken(ChordParser.J, 0)

        def getRuleIndex(self):
            return ChordParser.RULE_major




    def major(self):

        localctx = ChordParser.MajorContext(self, self._ctx, self.state)
        self.enterRule(localctx, 18, self.RULE_major)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 149
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 7168) != 0)):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ModifierContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser


        def getRuleIndex(self):
            return ChordParser.RULE_modifier

     
        def copyFrom(self, ctx:ParserRuleContext):
            super().copyFrom(ctx)



    class RaisedFifthContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def AUG(self):
            return self.getToken(ChordParser.AUG, 0)
        def PLUS(self):
            return self.getToken(ChordParser.PLUS, 0)


    class SlashDegreeContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def SLASH_DEGREE(self):
            return self.getToken(ChordParser.SLASH_DEGREE, 0)
        def PLUS(self):
            return self.getToken(ChordParser.PLUS, 0)
        def MINUS(self):
            return self.getToken(ChordParser.MINUS, 0)


    class AlterationContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def NUMBER(self):
            return self.getToken(ChordParser.NUMBER, 0)
        def SHARP(self):
            return self.getToken(ChordParser.SHARP, 0)
        def FLAT(self):
            return self.getToken(ChordParser.FLAT, 0)
        def PLUS(self):
            return self.getToken(ChordParser.PLUS, 0)
        def MINUS(self):
            return self.getToken(ChordParser.MINUS, 0)


    class DiminishedLastContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def DIM(self):
            return self.getToken(ChordParser.DIM, 0)


    class MajorSeventhContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def major(self):
            return self.getTypedRuleContext(ChordParser.MajorContext,0)

        def NUMBER(self):
            return self.getToken(ChordParser.NUMBER, 0)
        def MAJOR(self):
            return self.getToken(ChordParser.MAJOR, 0)
        def TRIANGLE(self):
            return self.getToken(ChordParser.TRIANGLE, 0)
        def SLASH_SEVENTH(self):
            return self.getToken(ChordParser.SLASH_SEVENTH, 0)


    class LydianContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def LYD(self):
            return self.getToken(ChordParser.LYD, 0)


    class OmissionContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def OMIT(self):
            return self.getToken(ChordParser.OMIT, 0)
        def NUMBER(self):
            return self.getToken(ChordParser.NUMBER, 0)


    class LoweredFifthContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def FLAT(self):
            return self.getToken(ChordParser.FLAT, 0)
        def MINUS(self):
            return self.getToken(ChordParser.MINUS, 0)


    class SuspensionContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def SUS(self):
            return self.getToken(ChordParser.SUS, 0)
        def NUMBER(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.NUMBER)
            else:
                return self.getToken(ChordParser.NUMBER, i)


    class AdditionContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def ADD(self):
            return self.getToken(ChordParser.ADD, 0)
        def NUMBER(self):
            return self.getToken(ChordParser.NUMBER, 0)
        def major(self):
            return self.getTypedRuleContext(ChordParser.MajorContext,0)

        def SHARP(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.SHARP)
            else:
                return self.getToken(ChordParser.SHARP, i)
        def FLAT(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.FLAT)
            else:
                return self.getToken(ChordParser.FLAT, i)


    class AlteredContext(ModifierContext):

        def __init__(self, parser, ctx:ParserRuleContext): # actually a ChordParser.ModifierContext
            super().__init__(parser)
            self.copyFrom(ctx)

        def ALT(self):
            return self.getToken(ChordParser.ALT, 0)
        def DOT(self):
            return self.getToken(ChordParser.DOT, 0)



    def modifier(self):

        localctx = ChordParser.ModifierContext(self, self._ctx, self.state)
        self.enterRule(localctx, 20, self.RULE_modifier)
        self._la = 0 # Token type
        try:
            self.state = 197
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,32,self._ctx)
            if la_ == 1:
                localctx = ChordParser.SuspensionContext(self, localctx)
                self.enterOuterAlt(localctx, 1)
                self.state = 151
                self.match(ChordParser.SUS)
                self.state = 156
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,25,self._ctx)
                if la_ == 1:
                    self.state = 152
                    self.match(ChordParser.NUMBER)
                    self.state = 154
                    self._errHandler.sync(self)
                    la_ = self._interp.adaptivePredict(self._input,24,self._ctx)
                    if la_ == 1:
                        self.state = 153
                        self.match(ChordParser.NUMBER)




                pass

            elif la_ == 2:
                localctx = ChordParser.AdditionContext(self, localctx)
                self.enterOuterAlt(localctx, 2)
                self.state = 158
                self.match(ChordParser.ADD)
                self.state = 170
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [10, 11, 12]:
                    self.state = 159
                    self.major()
                    pass
                elif token in [26]:
                    self.state = 161 
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while True:
                        self.state = 160
                        self.match(ChordParser.SHARP)
                        self.state = 163 
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        if not (_la==26):
                            break

                    pass
                elif token in [27]:
                    self.state = 166 
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while True:
                        self.state = 165
                        self.match(ChordParser.FLAT)
                        self.state = 168 
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        if not (_la==27):
                            break

                    pass
                elif token in [24]:
                    pass
                else:
                    pass
                self.state = 172
                self.match(ChordParser.NUMBER)
                pass

            elif la_ == 3:
                localctx = ChordParser.OmissionContext(self, localctx)
                self.enterOuterAlt(localctx, 3)
                self.state = 173
                self.match(ChordParser.OMIT)
                self.state = 174
                self.match(ChordParser.NUMBER)
                pass

            elif la_ == 4:
                localctx = ChordParser.AlterationContext(self, localctx)
                self.enterOuterAlt(localctx, 4)
                self.state = 175
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 1006632960) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 176
                self.match(ChordParser.NUMBER)
                pass

            elif la_ == 5:
                localctx = ChordParser.MajorSeventhContext(self, localctx)
                self.enterOuterAlt(localctx, 5)
                self.state = 183
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,29,self._ctx)
                if la_ == 1:
                    self.state = 177
                    self.major()
                    self.state = 178
                    self.match(ChordParser.NUMBER)
                    pass

                elif la_ == 2:
                    self.state = 180
                    self.match(ChordParser.MAJOR)
                    pass

                elif la_ == 3:
                    self.state = 181
                    self.match(ChordParser.TRIANGLE)
                    pass

                elif la_ == 4:
                    self.state = 182
                    self.match(ChordParser.SLASH_SEVENTH)
                    pass


                pass

            elif la_ == 6:
                localctx = ChordParser.RaisedFifthContext(self, localctx)
                self.enterOuterAlt(localctx, 6)
                self.state = 185
                _la = self._input.LA(1)
                if not(_la==16 or _la==28):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass

            elif la_ == 7:
                localctx = ChordParser.LoweredFifthContext(self, localctx)
                self.enterOuterAlt(localctx, 7)
                self.state = 186
                _la = self._input.LA(1)
                if not(_la==27 or _la==29):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                pass

            elif la_ == 8:
                localctx = ChordParser.SlashDegreeContext(self, localctx)
                self.enterOuterAlt(localctx, 8)
                self.state = 187
                self.match(ChordParser.SLASH_DEGREE)
                self.state = 189
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,30,self._ctx)
                if la_ == 1:
                    self.state = 188
                    _la = self._input.LA(1)
                    if not(_la==28 or _la==29):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()


                pass

            elif la_ == 9:
                localctx = ChordParser.DiminishedLastContext(self, localctx)
                self.enterOuterAlt(localctx, 9)
                self.state = 191
                self.match(ChordParser.DIM)
                pass

            elif la_ == 10:
                localctx = ChordParser.AlteredContext(self, localctx)
                self.enterOuterAlt(localctx, 10)
                self.state = 192
                self.match(ChordParser.ALT)
                self.state = 194
                self._errHandler.sync(self)
                la_ = self._interp.adaptivePredict(self._input,31,self._ctx)
                if la_ == 1:
                    self.state = 193
                    self.match(ChordParser.DOT)


                pass

            elif la_ == 11:
                localctx = ChordParser.LydianContext(self, localctx)
                self.enterOuterAlt(localctx, 11)
                self.state = 196
                self.match(ChordParser.LYD)
                pass


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class GroupContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def OPEN(self):
            return self.getToken(ChordParser.OPEN, 0)

        def members(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ChordParser.MembersContext)
            else:
                return self.getTypedRuleContext(ChordParser.MembersContext,i)


        def CLOSE(self):
            return self.getToken(ChordParser.CLOSE, 0)

        def COMMA(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.COMMA)
            else:
                return self.getToken(ChordParser.COMMA, i)

        def getRuleIndex(self):
            return ChordParser.RULE_group




    def group(self):

        localctx = ChordParser.GroupContext(self, self._ctx, self.state)
        self.enterRule(localctx, 22, self.RULE_group)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 199
            self.match(ChordParser.OPEN)
            self.state = 200
            self.members()
            self.state = 205
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==31:
                self.state = 201
                self.match(ChordParser.COMMA)
                self.state = 202
                self.members()
                self.state = 207
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 208
            self.match(ChordParser.CLOSE)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class MembersContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def signLast(self):
            return self.getTypedRuleContext(ChordParser.SignLastContext,0)


        def member(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ChordParser.MemberContext)
            else:
                return self.getTypedRuleContext(ChordParser.MemberContext,i)


        def getRuleIndex(self):
            return ChordParser.RULE_members




    def members(self):

        localctx = ChordParser.MembersContext(self, self._ctx, self.state)
        self.enterRule(localctx, 24, self.RULE_members)
        self._la = 0 # Token type
        try:
            self.state = 216
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,35,self._ctx)
            if la_ == 1:
                self.enterOuterAlt(localctx, 1)
                self.state = 210
                self.signLast()
                pass

            elif la_ == 2:
                self.enterOuterAlt(localctx, 2)
                self.state = 212 
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while True:
                    self.state = 211
                    self.member()
                    self.state = 214 
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    if not ((((_la) & ~0x3f) == 0 and ((1 << _la) & 207198460928) != 0)):
                        break

                pass


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class SignLastContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NUMBER(self):
            return self.getToken(ChordParser.NUMBER, 0)

        def PLUS(self):
            return self.getToken(ChordParser.PLUS, 0)

        def MINUS(self):
            return self.getToken(ChordParser.MINUS, 0)

        def SHARP(self):
            return self.getToken(ChordParser.SHARP, 0)

        def FLAT(self):
            return self.getToken(ChordParser.FLAT, 0)

        def getRuleIndex(self):
            return ChordParser.RULE_signLast




    def signLast(self):

        localctx = ChordParser.SignLastContext(self, self._ctx, self.state)
        self.enterRule(localctx, 26, self.RULE_signLast)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 218
            self.match(ChordParser.NUMBER)
            self.state = 219
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 1006632960) != 0)):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class MemberContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NUMBER(self):
            return self.getToken(ChordParser.NUMBER, 0)

        def SIX_NINE(self):
            return self.getToken(ChordParser.SIX_NINE, 0)

        def modifier(self):
            return self.getTypedRuleContext(ChordParser.ModifierContext,0)


        def getRuleIndex(self):
            return ChordParser.RULE_member




    def member(self):

        localctx = ChordParser.MemberContext(self, self._ctx, self.state)
        self.enterRule(localctx, 28, self.RULE_member)
        try:
            self.state = 224
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [24]:
                self.enterOuterAlt(localctx, 1)
                self.state = 221
                self.match(ChordParser.NUMBER)
                pass
            elif token in [23]:
                self.enterOuterAlt(localctx, 2)
                self.state = 222
                self.match(ChordParser.SIX_NINE)
                pass
            elif token in [10, 11, 12, 15, 16, 18, 19, 20, 21, 22, 26, 27, 28, 29, 36, 37]:
                self.enterOuterAlt(localctx, 3)
                self.state = 223
                self.modifier()
                pass
            else:
                raise NoViableAltException(self)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class HarteChordContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NOTE(self):
            return self.getToken(ChordParser.NOTE, 0)

        def COLON(self):
            return self.getToken(ChordParser.COLON, 0)

        def shorthand(self):
            return self.getTypedRuleContext(ChordParser.ShorthandContext,0)


        def degrees(self):
            return self.getTypedRuleContext(ChordParser.DegreesContext,0)


        def harteBass(self):
            return self.getTypedRuleContext(ChordParser.HarteBassContext,0)


        def getRuleIndex(self):
            return ChordParser.RULE_harteChord




    def harteChord(self):

        localctx = ChordParser.HarteChordContext(self, self._ctx, self.state)
        self.enterRule(localctx, 30, self.RULE_harteChord)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 226
            self.match(ChordParser.NOTE)
            self.state = 227
            self.match(ChordParser.COLON)
            self.state = 233
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [39, 40]:
                self.state = 228
                self.shorthand()
                self.state = 230
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==8:
                    self.state = 229
                    self.degrees()


                pass
            elif token in [8]:
                self.state = 232
                self.degrees()
                pass
            else:
                raise NoViableAltException(self)

            self.state = 236
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==36 or _la==38:
                self.state = 235
                self.harteBass()


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ShorthandContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def SHORTHAND(self):
            return self.getToken(ChordParser.SHORTHAND, 0)

        def DEGREE(self):
            return self.getToken(ChordParser.DEGREE, 0)

        def getRuleIndex(self):
            return ChordParser.RULE_shorthand




    def shorthand(self):

        localctx = ChordParser.ShorthandContext(self, self._ctx, self.state)
        self.enterRule(localctx, 32, self.RULE_shorthand)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 238
            _la = self._input.LA(1)
            if not(_la==39 or _la==40):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class DegreesContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def OPEN(self):
            return self.getToken(ChordParser.OPEN, 0)

        def degree(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(ChordParser.DegreeContext)
            else:
                return self.getTypedRuleContext(ChordParser.DegreeContext,i)


        def CLOSE(self):
            return self.getToken(ChordParser.CLOSE, 0)

        def COMMA(self, i:int=None):
            if i is None:
                return self.getTokens(ChordParser.COMMA)
            else:
                return self.getToken(ChordParser.COMMA, i)

        def getRuleIndex(self):
            return ChordParser.RULE_degrees




    def degrees(self):

        localctx = ChordParser.DegreesContext(self, self._ctx, self.state)
        self.enterRule(localctx, 34, self.RULE_degrees)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 240
            self.match(ChordParser.OPEN)
            self.state = 241
            self.degree()
            self.state = 246
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==31:
                self.state = 242
                self.match(ChordParser.COMMA)
                self.state = 243
                self.degree()
                self.state = 248
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 249
            self.match(ChordParser.CLOSE)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class DegreeContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def DEGREE(self):
            return self.getToken(ChordParser.DEGREE, 0)

        def STAR(self):
            return self.getToken(ChordParser.STAR, 0)

        def getRuleIndex(self):
            return ChordParser.RULE_degree




    def degree(self):

        localctx = ChordParser.DegreeContext(self, self._ctx, self.state)
        self.enterRule(localctx, 36, self.RULE_degree)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 252
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==42:
                self.state = 251
                self.match(ChordParser.STAR)


            self.state = 254
            self.match(ChordParser.DEGREE)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class HarteBassContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def SLASH_DEGREE(self):
            return self.getToken(ChordParser.SLASH_DEGREE, 0)

        def bass(self):
            return self.getTypedRuleContext(ChordParser.BassContext,0)


        def getRuleIndex(self):
            return ChordParser.RULE_harteBass




    def harteBass(self):

        localctx = ChordParser.HarteBassContext(self, self._ctx, self.state)
        self.enterRule(localctx, 38, self.RULE_harteBass)
        try:
            self.state = 258
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [36]:
                self.enterOuterAlt(localctx, 1)
                self.state = 256
                self.match(ChordParser.SLASH_DEGREE)
                pass
            elif token in [38]:
                self.enterOuterAlt(localctx, 2)
                self.state = 257
                self.bass()
                pass
            else:
                raise NoViableAltException(self)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx





