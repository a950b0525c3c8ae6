"""The Design topic, for a game with no design and then with one."""


def tour(page, visit):
    visit("blank", tab="game", topic="design")
    page.click("#design-prototype")
    yield "the question before a switch"
    page.click("dialog .primary")
    page.wait_for_selector("#kind-color-0")
    yield "the places and colours"
    page.click("#tab-cards")
    page.click("#add-column")
    page.fill("dialog input", "Might")
    page.keyboard.press("Enter")
    page.wait_for_selector("#place-column")
    yield "a column with no place"
