"""Build the course as a static website, from the outputs stored in the notebooks."""

import argparse
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from sphinx.cmd.build import build_main

from coursekit.text.language import (
    LANGUAGES,
    add_language_option,
    language_in,
    use_language,
)
from coursekit.workspace.contents import notes_on_contents
from helpers.translation import _

from .site.pages import ROOT, gather
from .translate import keeps_chinese

STYLE_SHEET = "_static/course.css"  # every page of ours links to it


def build_edition(
    language: str, other_edition: str, solution: bool, scratch: Path
) -> int:
    """Build one language into `scratch`/html, and return Sphinx's exit status."""
    use_language(language)
    gather(scratch / "source", solution=solution)
    settings = ["-c", str(ROOT / "tools" / "site"), "-d", str(scratch / "doctrees")]
    settings += ["-D", f"other_edition={other_edition}"]
    return build_main(["-q", "-W", *settings, f"{scratch}/source", f"{scratch}/html"])


def build_site(out: Path, front: str, solution: bool) -> None:
    """The language `front` is at the top of the site, and the other in a folder."""
    others = [each for each in LANGUAGES if each != front and keeps_chinese()]
    editions = {front: "".join(others), **dict.fromkeys(others, "..")}
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(2) as pool:
        builds = [
            pool.submit(
                build_edition, language, other, solution, Path(scratch, language)
            )
            for language, other in editions.items()
        ]
        if any(build.result() for build in builds):
            sys.exit(_("The site was not built. The reason is above."))
        remove_earlier_site(out)
        for language in editions:
            target = out if language == front else out / language
            shutil.copytree(Path(scratch, language, "html"), target, dirs_exist_ok=True)


def remove_earlier_site(out: Path) -> None:
    """Remove what a build wrote. Other files, such as a host's settings, stay."""
    for edition in (out, *(out / language for language in LANGUAGES)):
        if not (edition / STYLE_SHEET).is_file():
            continue
        folders = (edition / name for name in ("notebooks", "data", "docs"))
        inner = (page for folder in folders for page in folder.rglob("*.html"))
        for page in [*edition.glob("*.html"), *inner]:
            if STYLE_SHEET.encode() in page.read_bytes():
                page.unlink()
        for index in ("searchindex.js", "objects.inv"):
            (edition / index).unlink(missing_ok=True)
        for name in ("_images", "_downloads", "_static"):
            if (edition / name).is_dir():
                shutil.rmtree(edition / name)


def main() -> None:
    use_language(language_in(sys.argv[1:]) or "en")
    parser = argparse.ArgumentParser(
        "python course.py site", description=_("build the course as a static website")
    )
    parser.add_argument(
        "--out", type=Path, default=ROOT / "site", help=_("the folder (default: site)")
    )
    parser.add_argument(
        "--solution", action="store_true", help=_("include the homework solution")
    )
    add_language_option(parser)
    args = parser.parse_args()
    try:
        for note in notes_on_contents(manual=ROOT / "docs"):
            print(note)
    except ValueError as error:
        sys.exit(str(error))
    build_site(args.out, args.language or "en", args.solution)
    print(_("Open {page} in a browser.").format(page=args.out / "index.html"))


if __name__ == "__main__":
    main()
