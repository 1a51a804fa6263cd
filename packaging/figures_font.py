"""Makes the font of the changing numbers from Inter. Run it when Inter is replaced; it needs fontTools.

It is Inter's Latin-1, with the digits of one width as its only digits. So Qt can draw it without shaping.
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).resolve().parents[1] / "assets" / "fonts"
FAMILY, POSTSCRIPT_FAMILY = "Cutline Figures", "CutlineFigures"
LETTERS = (*range(0x20, 0x100), *map(ord, "−–€\N{NARROW NO-BREAK SPACE}"))
FAMILY_NAMES, POSTSCRIPT_NAMES = (1, 4, 16), (3, 6)


def even_glyphs(font: TTFont) -> dict[str, str]:
    """What its feature `tnum` puts in the place of what."""
    table = font["GSUB"].table
    features = (record.Feature for record in table.FeatureList.FeatureRecord if record.FeatureTag == "tnum")
    lookups = (table.LookupList.Lookup[index] for feature in features for index in feature.LookupListIndex)
    parts = (getattr(part, "ExtSubTable", part) for lookup in lookups for part in lookup.SubTable)
    return {old: new for part in parts for old, new in part.mapping.items()}


def make(source: Path) -> None:
    font, name = TTFont(source, recalcTimestamp=False), source.stem.replace("Inter", POSTSCRIPT_FAMILY)
    even = even_glyphs(font)
    for table in font["cmap"].tables:
        table.cmap = {code: even.get(glyph, glyph) for code, glyph in table.cmap.items()}
    subsetter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=["*"], notdef_outline=True))
    subsetter.populate(unicodes=LETTERS)
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID in FAMILY_NAMES + POSTSCRIPT_NAMES:
            record.string = str(record).replace("Inter", FAMILY if record.nameID in FAMILY_NAMES else POSTSCRIPT_FAMILY)
    outlines = font["CFF "].cff
    outlines.fontNames = [name]
    outlines[0].FamilyName, outlines[0].FullName = FAMILY, font["name"].getDebugName(4)
    font.save(FOLDER / f"{name}.otf")


if __name__ == "__main__":
    for path in FOLDER.glob("Inter-*.otf"):
        make(path)
