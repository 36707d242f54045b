"""Print docs/summary.md to notebooks/summary.pdf, in each language. Needs Chromium."""

import argparse
import shutil
import sys
from pathlib import Path

from markdown_it import MarkdownIt
from playwright.sync_api import Page, sync_playwright

from coursekit.storage.writing import write_whole

ROOT = Path(__file__).resolve().parent.parent
EDITIONS = {
    "en": (ROOT / "docs/summary.md", ROOT / "notebooks/summary.pdf"),
    "zh": (ROOT / "docs/zh/summary.md", ROOT / "notebooks/zh/summary.pdf"),
}
STYLE = """
@page { size: A4; margin: 13mm 15mm; }
html { text-rendering: geometricPrecision; }
body { margin: 0 1pt; font: 9.5pt/1.35 "Noto Sans CJK SC", sans-serif; }
h1 { margin: 0; font-size: 17pt; }
h2 { margin: 9pt 0 4pt; font-size: 12pt; color: #005a8c; }
table { width: 100%; margin: 5pt 0; border-collapse: collapse; }
th, td { padding: 2pt 5pt; border: 0.5pt solid #888; text-align: left; }
th { background: #e8f1f7; }
ul, ol { margin: 4pt 0; padding-left: 15pt; }
code { font: 8.5pt monospace; white-space: nowrap; }
p:has(a[href$=".pdf"]) { display: none; }
"""


def printed(page: Page, markdown: str, language: str) -> bytes:
    """The text as a PDF, which carries its fonts and so looks the same everywhere."""
    body = MarkdownIt().enable("table").render(markdown)
    page.set_content(
        f'<!doctype html><html lang="{language}"><style>{STYLE}</style>{body}</html>'
    )
    page.evaluate("document.title = document.querySelector('h1').textContent")
    return page.pdf(prefer_css_page_size=True, print_background=True, tagged=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    program = shutil.which("google-chrome") or shutil.which("chromium")
    if program is None:
        sys.exit("This needs chromium or google-chrome on the PATH.")
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=program).new_page()
        for language, (source, pdf) in EDITIONS.items():
            write_whole({pdf: printed(page, source.read_text("utf-8"), language)})
            print(f"Wrote {pdf.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
