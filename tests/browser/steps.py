"""What a visitor does, in a few words."""

from playwright.sync_api import Error, expect


def press(page, selector):
    """Presses a button that sends the form, and waits for the page that comes of it."""
    memory = page.query_selector("[name=memory]") or page.query_selector("#outcome")
    page.click(selector)
    for _ in range(1_000):
        try:
            if not memory.evaluate("element => element.isConnected"):
                break
        except Error:  # without script, the whole document has gone
            break
        page.wait_for_timeout(20)
    page.wait_for_load_state()
    return page


def choose_file(page, data, name="data.csv", *, script=True, field="table"):
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    memory = page.query_selector("#outcome")
    page.set_input_files(f"#{field}-file", file)
    if script:
        page.wait_for_function("element => !element.isConnected", arg=memory)
    else:
        press(page, "#calculate")


def paste(page, selector, text):
    """Over all that the box holds."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus(selector)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")


def enter(page, **fields):
    for name, value in fields.items():
        page.fill(f"#{name}", value)
    return press(page, "#calculate")


def shows(page, **figures):
    for card, text in figures.items():
        expect(page.locator(f"#{card.replace('_', '-')}-value")).to_have_text(text)


def paragraph(page):
    return " ".join(page.locator("#manuscript-text").text_content().split())
