import pytest

from fol_genre.errors import InputError, SettingError
from fol_genre.formats.corpus import read_pieces, stream_pieces


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "t.csv").write_bytes(data)
        notices = []
        pieces = read_pieces(tmp_path / "t.csv", notify=notices.append, **options)
        return [piece.title for piece in pieces], [notice.cause for notice in notices]

    return read


def table(title):
    return f"genre;title;chords\r\npop;{title};C G\r\n"


@pytest.mark.parametrize(
    ("title", "encoding", "name"),
    [
        *((title, "cp1252", "Windows-1252") for title in ["Lettre à Élise", "niño", "it’s", "Così", "£5"]),
        ("上を向いて歩こう", "shift_jis", "CP932"),
    ],
)
def test_text_that_is_not_unicode_gets_a_notice_that_names_its_encoding(read, title, encoding, name):
    titles, (notice,) = read(table(title).encode(encoding))
    assert titles == [title]
    assert f"is read as {name};" in notice


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_gets_no_notice(read, encoding):
    assert read(table("Катюша").encode(encoding)) == (["Катюша"], [])


def test_the_user_may_name_the_encoding(read):
    data = table("Катюша").encode("cp1251")
    assert "--encoding" in read(data)[1][0]
    assert read(data, encoding="Windows-1251") == (["Катюша"], [])
    assert read(table("é").encode("utf-8-sig"), encoding="UTF8") == (["é"], [])


def test_a_byte_outside_the_named_encoding_is_refused_with_its_line(read):
    with pytest.raises(InputError, match=r"t.csv:5002: is not valid utf-8"):
        read(b"title,chords\n" + b"Rain,C G\n" * 5000 + b"it\x92s,C\n", encoding="utf-8")


def test_a_stray_byte_does_not_split_a_class(read):
    with pytest.raises(InputError, match=r"t.csv:2: the label 'forró' .* mixes encodings"):
        read("genre,chords\nforró,C G\n".encode() + "forró,F C\n".encode("cp1252"))


@pytest.mark.parametrize("name", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_a_wrong_call(name):
    with pytest.raises(SettingError, match="unknown encoding"):
        stream_pieces("t.csv", encoding=name)


def test_a_control_character_does_not_make_text_binary(read):
    assert read(table("\x1b[1mRain").encode()) == (["\x1b[1mRain"], [])
