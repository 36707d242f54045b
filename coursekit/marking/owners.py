"""Whose file is this? The answer comes from the names on its path."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from ..text.punctuation import comma_list
from .listing import Entry
from .notes import Note, note

# Parts of a name whose digits are nobody's id: the homework's own files, a browser's
# "(1)", a date with its time, and the number that Moodle gives to a participant.
NOISE = re.compile(
    r"(?<!\d)06_homework|breastcancer(_predict)?|roc_part_[ab]|\(\d\)"
    r"|(?<!\d)20\d\d-[01]\d-[0-3]\d([-_ t]\d\d[-_.]\d\d[-_.]\d\d)?(?!\d)"
    r"|\.(ipynb|zip|txt|png)$"
)
MOODLE = re.compile(r"_\d+_assignsubmission_file_?")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _kind(character: str) -> str:
    if character.isdigit():
        return "digit"
    return "letter" if character.isascii() and character.isalpha() else ""


def _find(text: str, wanted: Mapping[str, list[str]]) -> set[str]:
    """The owners of the words in `text`, where 101 is not in 1010 nor li in lin."""
    spans = []
    for word in (word for word in wanted if word in text):
        for match in re.finditer(re.escape(word), text):
            start, end = match.span()
            before, after = _kind(text[:start][-1:]), _kind(text[end : end + 1])
            if not (before and before == _kind(word[0])) and not (
                after and after == _kind(word[-1])
            ):
                spans.append((start, end, word, not (before or after)))
    longest = [
        (word, alone)
        for start, end, word, alone in spans
        if not any(s <= start and end <= e and w != word for s, e, w, *rest in spans)
    ]
    # In "hw1_7", 7 stands alone and 1 does not.
    best = [word for word, alone in longest if alone] or [word for word, a in longest]
    return {owner for word in best for owner in wanted[word]}


class Owners:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` has each student's name by their id."""
        self.ids = {_plain(student_id): [student_id] for student_id in names}
        self.names: dict[str, list[str]] = defaultdict(list)
        for student_id, name in names.items():
            if len(name) > 1:
                for spelling in {name, name.replace(" ", ""), name.replace(" ", "_")}:
                    self.names[_plain(spelling)].append(student_id)

    def ids_in(self, part: str) -> set[str]:
        text = MOODLE.sub(" ", _plain(part))
        found = _find(NOISE.sub(" ", text), self.ids)
        return (found & self.names_in(part)) or found if len(found) > 1 else found

    def names_in(self, part: str) -> set[str]:
        return _find(NOISE.sub(" ", _plain(part)), self.names)

    def has_owner(self, entry: Entry) -> bool:
        return any(self.ids_in(part) or self.names_in(part) for part in entry.parts)

    def sort(
        self, entries: Iterable[Entry]
    ) -> tuple[dict[str, list[Entry]], dict[str, list[Note]], list[Note]]:
        """Each student's files, notes on how they were found, and nobody's files."""
        listed = [(entry, list(map(self.ids_in, entry.parts))) for entry in entries]
        below: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for entry, found in listed:
            for depth in range(1, len(entry.parts)):
                below[entry.parts[:depth]].update(*found[depth:])
        files: dict[str, list[Entry]] = defaultdict(list)
        notes: dict[str, list[Note]] = defaultdict(list)
        strays = []
        for entry, found in listed:
            # The outermost name decides, unless it is a folder such as "class 3" that
            # holds the work of many.
            own = [
                depth
                for depth, ids in enumerate(found)
                if len(below.get(entry.parts[: depth + 1], set()) - ids) < 3
            ]
            by_id = next((found[depth] for depth in own if found[depth]), set())
            by_name = (self.names_in(entry.parts[depth]) for depth in own)
            owners = by_id or next(filter(None, by_name), set())
            if len(owners) == 1:
                (owner,) = owners
                files[owner].append(entry)
                if not by_id and entry.suffix == ".ipynb":
                    notes[owner].append(note("by_name", file=str(entry)))
            elif entry.problem or entry.suffix in {".ipynb", ".rar", ".7z"}:
                code = "several_owners" if owners else "no_owner"
                stray = note(code, file=str(entry), ids=comma_list(sorted(owners)))
                strays += [stray, entry.problem] if entry.problem else [stray]
                for owner in owners:
                    notes[owner].append(stray)
        return files, notes, strays
