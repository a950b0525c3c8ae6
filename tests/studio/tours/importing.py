"""The choice of a design for a starter, and each step of the guided import."""

from pathlib import Path

from driving import choose_files
from untidy_tables import expedition


def tour(page, visit):
    table, pictures, *_ = expedition(Path())
    visit("blank")
    page.click("#games")
    page.click("#start-add")
    page.wait_for_selector("dialog .design-tile img")
    yield "the designs of a starter"
    page.keyboard.press("Escape")
    choose_files(page, "#start-table", empty_csv=b"")
    page.wait_for_selector("#import-again")
    yield "a file with no cards"
    picture = next(pictures.rglob("*.png")).read_bytes()
    choose_files(page, "#import-again", book_xlsx=table.read_bytes(), spare_png=picture)
    page.wait_for_selector("#import-large img")
    yield "the designs"
    for step in ("columns", "pictures"):
        page.click(f"#step-{step}")
        yield f"the {step}"
    page.click("#games")
    page.wait_for_selector(".unfinished")
    yield "an unfinished import"
