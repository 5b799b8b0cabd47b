"""The machine's own Chromium, for Playwright to drive."""

import shutil

NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]  # The lightest first.
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATH = next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=PATH, args=FLAGS)
