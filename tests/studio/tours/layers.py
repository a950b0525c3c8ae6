"""Selecting several layers, their menu and dialogs, and the zoomed card."""

from driving import shown


def tour(page, visit):
    visit("blank", tab="layout", element="/coin/cost")
    page.wait_for_selector("#align-left")
    shown(page)
    yield "one layer"
    page.click('[id="layer-/title"]')
    page.click('[id="layer-/body"]', modifiers=["Shift"])
    page.wait_for_selector("#arrange")
    page.click("#zoom-in")
    page.click("#zoom-in")
    shown(page)
    yield "several layers, zoomed"
    page.click('[id="layer-/title"]')
    page.click("#layer-commands")
    page.wait_for_selector("#menu-rename")
    yield "the menu"
    page.click("#menu-moveIntoGroup")
    page.wait_for_selector("dialog[open]")
    yield "choosing a group"
