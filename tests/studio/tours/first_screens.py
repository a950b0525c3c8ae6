"""What each tab shows when it is opened."""


def tour(page, visit):
    visit("shelldry")
    for tab in ("deck", "layout", "cards", "rules", "game", "print"):
        page.click(f"#tab-{tab}")
        yield f"the {tab} tab"
    page.click("#tab-deck")
    page.click("#front-iron")
    yield "a large card"
    page.click("#open-bin")
    yield "the bin"
    page.keyboard.press("Escape")
    page.click("#games")
    page.wait_for_selector("[id='open-bundled:shelldry']")
    yield "the gallery"
