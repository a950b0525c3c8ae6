"""Whole layouts, and the faces of the box and the rules."""

from driving import shown


def tour(page, visit):
    def command(name):
        page.click("#layout-menu")
        page.click(f"#layout-{name}")
        page.wait_for_selector("dialog[open]")

    def design(name):
        page.select_option("#design", name)
        page.wait_for_selector("#design-face")
        shown(page, "#automatic")

    visit("adventure", tab="layout")
    page.wait_for_selector("#design [value='layout:item']", state="attached")
    page.click("#layout-menu")
    page.wait_for_selector("#layout-new")
    yield "the menu of layouts"
    page.keyboard.press("Escape")
    for name in ("new", "cards", "links", "files"):
        command(name)
        yield f"the dialog {name}"
        page.keyboard.press("Escape")
    page.select_option("#design", "layout:framed")
    page.wait_for_selector("#reach")
    yield "a layout by itself"
    for face in ("front", "left", "right", "lid", "base", "wrap", "cover", "background", "symbol"):
        design(face)
        yield f"the automatic {face}"
    for face in ("rear", "masthead"):
        design(face)
        page.click("#design-face")
        page.click("[id='layer-/cards']")
        page.wait_for_selector("#inspector")
        yield f"a designed {face}"
