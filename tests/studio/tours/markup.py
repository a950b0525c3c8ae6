"""The pictures, keywords and styles under Game, and the bar and the list of a text field."""


def tour(page, visit):
    visit("adventure", tab="game", topic="pictures")
    page.click("#picture-coin")
    page.wait_for_selector(".picture-details :text('It is used by')")
    page.wait_for_selector(".markup-sample img")
    yield "a picture"
    page.click("#remove-picture")
    page.wait_for_selector("dialog[open]")
    yield "removing a picture"
    page.keyboard.press("Escape")
    page.click("#topic-keywords")
    page.wait_for_selector(".style .markup-sample img")
    yield "keywords and styles"
    page.click("#setting-keywords")
    page.click("dialog [name=markup]")
    page.click("#text-icon")
    page.wait_for_selector("#text-choices img")
    yield "the icons in a dialog"
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    page.click("#tab-cards")
    page.dblclick("#cell-2-text")
    page.keyboard.type(" :co")
    page.wait_for_selector("#text-choices img")
    yield "an icon being typed"
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    page.click("#tab-rules")
    page.click("#markdown")
    page.keyboard.press("Control+e")
    page.wait_for_selector("#text-choices img")
    yield "the icons in the rules"
    page.keyboard.press("Escape")
