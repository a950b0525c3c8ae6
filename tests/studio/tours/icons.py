"""The icon picker, the packs, and the icons that are offered for cards."""

import io
import zipfile

from driving import choose_files

SLAB = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1h7v7H1z"/></svg>'


def tour(page, visit):
    folder = visit("blank")
    with (folder / "cards.csv").open("a", encoding="utf-8") as table:
        table.write("Old Anchor,1,1,,\nQqq,1,1,,\n")
    page.wait_for_selector("#front-qqq")
    page.click("#icons-for-cards")
    page.wait_for_selector(".icon-offer")
    yield "icons for cards"
    page.click(".icon-offer:has-text('Qqq') button")
    page.wait_for_selector("#icon-0")
    yield "the icon picker"
    page.fill("#icon-search", "qqqq")
    page.wait_for_selector(".no-icons")
    yield "no icon found"
    page.click("#more-icons")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("slab.svg", SLAB)
    choose_files(page, "#add-pack", Mine_zip=packed.getvalue())
    page.wait_for_selector(".pack input")
    yield "the icon packs"
