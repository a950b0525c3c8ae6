"""Draw the benchmark's deck with Typst, into the current folder: with_typst.py FOLDER"""

import sys
from pathlib import Path

import typst

HERE = Path(__file__).resolve().parent

fonts = typst.Fonts(False, False, [str(HERE.parents[1] / "assets" / "fonts")])
compiler = typst.Compiler((HERE / "with_typst.typ").read_bytes(), sys.argv[1], font_paths=fonts)
compiler.compile(output="cards.pdf", pdf_tags=False)
