"""The Cards tab's menus, dialogs, selection and tally."""


def tour(page, visit):
    visit("adventure", tab="cards")
    page.click("#column-wood")
    page.wait_for_selector("[role=menuitem]")
    yield "a column's menu"
    page.get_by_role("menuitem", name="What it is for").click()
    page.wait_for_selector("#column-blank")
    yield "what a column is for"
    page.keyboard.press("Escape")
    page.click("#column-wood")
    page.get_by_role("menuitem", name="Remove").click()
    page.wait_for_selector("dialog .removal")
    yield "removing a column in use"
    page.keyboard.press("Escape")
    page.dblclick("#column-wood")
    page.wait_for_selector("dialog [name=labels]")
    yield "renaming a column"
    page.keyboard.press("Escape")
    page.click("#table-menu")
    page.get_by_role("menuitem", name="Google Sheets").click()
    page.wait_for_selector("dialog [name=link]")
    yield "the link to a sheet"
    page.keyboard.press("Escape")
    page.select_option("#tally-column", "coin")
    page.click("#cell-3-wood")
    page.click("#cell-6-coin", modifiers=["Shift"])
    page.wait_for_selector("#tally table")
    yield "a range and a tally"
