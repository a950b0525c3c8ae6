"""Collections, languages, imitated styles, and what a font's licence allows."""

import io

import pytest
from conftest import TITLE, problems, run
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from measure import BLACK, extent, letters, objects, render, side


def block(width):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 700), (width, 700), (width, 0)):
        pen.lineTo(point)
    pen.closePath()
    return pen.glyph()


def face(family, style="Regular", local=None, **os2):
    """Every letter is a block 0.5 em wide, or 0.2 em in the `local` language."""
    builder, order = FontBuilder(1000), [".notdef", "usual", "local", "unused"]
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(dict.fromkeys(map(ord, "A直门說の한"), "usual") | {90: "unused"})
    builder.setupGlyf({name: block(200 if name == "local" else 500) for name in order})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (600, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "psName": f"{family}-{style}"})
    weight = 700 if "Bold" in style else 100 if style == "Thin" else 400
    builder.setupOS2(usWeightClass=weight, **{"fsType": 0} | os2)
    builder.setupPost(italicAngle=-12 * ("Italic" in style))
    if local:
        rule = f"script DFLT; language {local}; sub usual by local;"
        addOpenTypeFeaturesFromString(builder.font, f"feature locl {{ {rule} }} locl;")
    return builder.font


def saved(*faces):
    collection = TTCollection()
    collection.fonts = faces
    (collection if len(faces) > 1 else faces[0]).save(file := io.BytesIO())
    return file.getvalue()


REGIONS = saved(*(face(f"Han {region}") for region in ("JP", "KR", "SC", "TC", "HK")))


@pytest.fixture
def game(make):
    def game(data, text="直", font="f.ttc", language=None, top=""):
        top += f'\nlanguage = "{language}"' if language else ""
        keys = f'text = "{{text}}", font = "{font}", size = "10mm", markup = true, box = "safe"'
        layout = f'{top}\nlayouts.face.t = {{ type = "text", {keys} }}'
        return make(layout, f"name,text\nOne,{text}", {"f.ttc": data})

    return game


def faces_in(game):
    return [char["fontname"].split("+")[1] for char in letters(side(game, "--strict"))]


def width_of(game):
    left, _, right, _ = extent(render(side(game), 0, 10), BLACK, 10)
    return right - left


@pytest.mark.parametrize(
    ("language", "text", "region"),
    [
        *(("zh", "直", "SC"), ("zh-Hans", "直", "SC"), ("zh_CN", "說", "SC"), ("zh", "說", "TC")),
        *(("zh-TW", "直", "TC"), ("zh-Hant", "直", "TC"), ("zh-HK", "直", "HK")),
        *(("ja", "门", "JP"), ("ko", "直", "KR")),
        *((None, "直门", "SC"), (None, "直の", "JP"), ("en", "한", "KR"), (None, "A", "JP")),
    ],
)
def test_a_collection_gives_the_face_for_the_language(game, language, text, region):
    assert faces_in(game(REGIONS, text, language=language))[0] == f"Han{region}-Regular"


def test_a_face_may_tell_its_language_by_code_page(game):
    faces = face("One", ulCodePageRange1=1 << 17), face("Two", ulCodePageRange1=1 << 20)
    assert faces_in(game(saved(*faces), language="zh-HK")) == ["Two-Regular"]


def test_a_number_chooses_the_face_and_its_shapes(game):
    data = saved(face("Han SC"), face("Han JP", local="ZHS"))
    chosen = game(data, font="f.ttc#1", language="zh")
    assert faces_in(chosen) == ["HanJP-Regular"] and width_of(chosen) == pytest.approx(5, abs=0.2)
    (problem,) = problems(game(data, font="f.ttc#2"))
    assert "no face #2" in problem["cause"] and "#1 for HanJP-Regular" in problem["remedy"]
    assert "no number" in problems(game(data, font="f.ttc#two"))[0]["cause"]


def test_a_collection_gives_its_bold_and_italic(game):
    styles = "Thin", "BoldItalic", "Bold", "Italic", "Regular"
    data = saved(*(face("Set", style) for style in styles))
    found = faces_in(game(data, "A **A** *A* ***A***"))
    assert found == ["Set-Regular", "Set-Bold", "Set-Italic", "Set-BoldItalic"]
    assert faces_in(game(data, "A **A**", "f.ttc#0")) == ["Set-Thin", "Set-Bold"]


def test_a_cut_off_collection_is_refused(game):
    assert "damaged" in problems(game(REGIONS[:-40], language="zh-HK"))[0]["cause"]


@pytest.mark.parametrize(
    ("language", "tag"),
    [("zh", "ZHS"), ("zh-TW", "ZHT"), ("sr", "SRB"), ("bg", "BGR"), ("tr", "TRK")],
)
def test_one_font_gives_the_forms_of_the_language(game, language, tag):
    data = saved(face("One", local=tag))
    assert width_of(game(data, language=language)) == pytest.approx(2, abs=0.2)
    assert width_of(game(data, language="en")) == pytest.approx(5, abs=0.2)


def test_a_style_that_a_font_lacks_is_imitated(game):
    plain, bold, italic = (width_of(game(saved(face("One")), t)) for t in ("A", "**A**", "*A*"))
    assert plain + 0.2 < bold < plain + 1 < italic


@pytest.mark.parametrize(("bits", "warnings"), [(2, 1), (0x200, 1), (0, 0), (4, 0), (8, 0), (6, 0)])
def test_a_font_that_forbids_embedding_gets_one_warning(game, bits, warnings):
    top = 'layouts.back.t = { type = "text", text = "A", font = "./f.ttc", box = "safe" }'
    found = problems(game(saved(face("Locked", fsType=bits)), top=top))
    assert [(p["severity"], "Locked-Regular" in p["cause"]) for p in found] == [
        ("warning", True)
    ] * warnings


def test_only_a_font_that_is_used_is_warned_of(make):
    files = {"f.ttf": saved(face("Locked", fsType=2)), "rules.md": "# Rules\n\nText."}
    game = make(f'themes.default.fonts.body = ["Source Sans 3", "f.ttf"]{TITLE}', files=files)
    assert "forbids" not in run("rules", game).err
    (game / "rules.md").write_text("# Rules\n\nText 直.", encoding="utf-8")
    assert run("rules", game).err.count("forbids embedding") == 1


def test_a_font_that_forbids_subsets_is_embedded_whole(game):
    def drawn_glyphs(bits):
        pdf = side(game(saved(face("One", fsType=bits))), "--strict")
        (file,) = (each["/FontFile2"] for each in objects(pdf) if "/FontFile2" in each)
        outlines = TTFont(io.BytesIO(file.get_data()))["glyf"]
        return sum(outlines[name].numberOfContours for name in outlines.glyphOrder)

    assert (drawn_glyphs(0), drawn_glyphs(0x100)) == (2, 4)
