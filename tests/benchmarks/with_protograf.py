"""Draw the benchmark's deck with protograf: with_protograf.py FOLDER [png]

It writes into the current folder. protograf measures in centimetres.
"""

import sys
from pathlib import Path

import protograf as pg

folder, as_pictures = Path(sys.argv[1]).resolve(), "png" in sys.argv[2:]
sys.argv[1:] = []  # protograf would read these as its own options.

margins = {"margin_left": 0.97, "margin_right": 0.97, "margin_top": 1.5, "margin_bottom": 1.4}
pg.Create(filename="cards.pdf", paper="A4", **margins)
pg.Data(filename=str(folder / "cards.csv"))
card = {"width": 6.35, "height": 8.89}
pg.Deck(**card, copy="count", grid_marks=True, stroke="white")
column = {"x": 0.5, "width": 5.35}
face = [
    pg.rectangle(x=0.2, y=0.2, width=5.95, height=8.49, rounding=0.3, fill="#f4ecd8"),
    pg.text(text=pg.T("{{ name }}"), font_size=11, x=0.5, y=1.05, align="left"),
    pg.circle(radius=0.45, cx=5.45, cy=0.9, fill="#e9c46a"),
    pg.text(text=pg.T("{{ cost }}"), font_size=12, x=5.45, y=1.05, align="centre"),
    pg.image(pg.T(f"{folder.as_posix()}/{{{{ art }}}}"), **column, y=1.5, height=4.16),
    pg.text(
        text=pg.T("{{ text }}"), font_size=9, **column, y=5.9, height=2.6, wrap=True, align="left"
    ),
]
pg.Card("*", *face)
pg.CardBack("*", pg.image(str(folder / "back.png"), x=0, y=0, **card))
pg.Save(directory=str(Path.cwd()), cards=as_pictures, dpi=300)
