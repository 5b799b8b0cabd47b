"""What the browser tests do again and again."""

PHONE = {"width": 375, "height": 740}


def press(page, label, within=None):
    with page.expect_navigation():
        (within or page).locator("a, button").get_by_text(label, exact=True).first.click()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"
