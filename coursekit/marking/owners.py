"""Whose file is this? The names on its path say so, or else its hand-out does."""

import hashlib
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from ..text.punctuation import comma_list
from .listing import MEGABYTE, READ_ERRORS, ZIP_MEGABYTES, Entry
from .notes import Note, note
from .record import STAMP, ClassRecord
from .roster import other_ids

# Parts of a name whose digits are nobody's id: the homework's own files, a browser's
# "(1)", a date with its time, and the number that Moodle gives to a participant.
NOISE = re.compile(
    r"(?<!\d)06_homework|breastcancer(_predict)?|roc_part_[ab]|\(\d\)"
    r"|(?<!\d)20\d\d-[01]\d-[0-3]\d([-_ t]\d\d[-_.]\d\d[-_.]\d\d)?(?!\d)"
    r"|_\d+_assignsubmission_file_?|(\.(ipynb|zip|txt|png|json))+$"
)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _kind(character: str) -> str:
    if character.isdigit():
        return "digit"
    return "letter" if character.isascii() and character.isalpha() else ""


def _find(part: str, wanted: Mapping[str, set[str]]) -> set[str]:
    """The owners of the words in a name, where 101 is not in 1010 nor li in lin."""
    text, spans = NOISE.sub(" ", _plain(part)), []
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


def _spellings(name: str) -> Iterator[str]:
    """ "Arden, Mira" is also "Mira Arden", "mira_arden" and Canvas's "ardenmira"."""
    words = re.findall(r"[^\s,]+", _plain(name))
    for start in range(len(words)):
        for joint in ("", " ", "_", "-", ", "):
            yield joint.join(words[start:] + words[:start])


class Owners:
    def __init__(self, record: ClassRecord) -> None:
        self.students = record.students
        self.ids: dict[str, set[str]] = defaultdict(set)
        self.names: dict[str, set[str]] = defaultdict(set)
        for who, value in other_ids(record.rows):
            self.ids[_plain(value)].add(who)
        for who, student in record.students.items():
            self.ids[_plain(who)].add(who)
            for spelling in _spellings(student.name) if student.name[1:] else ():
                self.names[spelling].add(who)

    def named_in(self, part: str) -> set[str]:
        """A name settles a doubt between ids, and raises one where it contradicts."""
        by_id, by_name = _find(part, self.ids), _find(part, self.names)
        return (by_id & by_name) or (by_id | by_name)

    def has_owner(self, entry: Entry) -> bool:
        return any(map(self.named_in, entry.parts))

    def sort(
        self, entries: Iterable[Entry]
    ) -> tuple[dict[str, list[Entry]], dict[str, list[Note]], list[Note]]:
        """Each student's files, notes on how they were found, and nobody's files."""
        files: dict[str, list[Entry]] = defaultdict(list)
        notes: dict[str, list[Note]] = defaultdict(list)
        nameless, strays = [], []
        for entry, part, owners in self._by_path(entries):
            if len(owners) == 1:
                (owner,) = owners
                has_id = (owner in _find(each, self.ids) for each in entry.parts)
                if owner not in files and not any(has_id):
                    notes[owner].append(note("by_name", file=part))
                files[owner].append(entry)
            elif owners:
                ids = comma_list(sorted(owners))
                strays.append(note("several_owners", file=str(entry), ids=ids))
                for owner in owners:
                    notes[owner].append(strays[-1])
            else:
                nameless.append(entry)
        named = set(files)  # a second copy of their hand-out may be a classmate's work
        for entry, owner in self._by_handout(nameless):
            if owner and owner not in named:
                notes[owner] = [note("by_handout", file=str(entry))]
                files[owner].append(entry)
            else:
                strays.append(note("no_owner", file=str(entry)))
                strays += [entry.problem] if entry.problem else []
        return files, notes, strays

    def _by_path(
        self, entries: Iterable[Entry]
    ) -> Iterator[tuple[Entry, str, set[str]]]:
        """Each file, the outermost name on its path that has owners, and those."""
        named_in = cache(self.named_in)
        listed = [(entry, list(map(named_in, entry.parts))) for entry in entries]
        below: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for entry, found in listed:
            for depth in range(1, len(entry.parts)):
                below[entry.parts[:depth]].update(*found[depth:])
        for entry, found in listed:
            # A folder such as "class 3" that holds the work of many is not one's own.
            own = (
                (entry.parts[depth], owners)
                for depth, owners in enumerate(found)
                if owners and len(below[entry.parts[: depth + 1]] - owners) < 3
            )
            part, owners = next(own, ("", set()))
            if len(owners) > 1 and not _find(part, self.ids):  # they share a name
                owners = next((o for o in found if o and o < owners), owners)
            yield entry, part, owners

    def _by_handout(self, entries: list[Entry]) -> Iterator[tuple[Entry, str]]:
        """A file goes with its folder, if that holds parts of just one hand-out."""
        own = {entry: self._handed_to(entry) for entry in entries}
        inside: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for entry in filter(own.get, own):
            inside[entry.parts[:-1]].add(own[entry])
        for entry in entries:
            folders = (entry.parts[:depth] for depth in range(1, len(entry.parts)))
            around = set().union(*(inside[folder] for folder in folders))
            yield entry, own[entry] or (around.pop() if len(around) == 1 else "")

    def _handed_to(self, entry: Entry) -> str:
        if entry.problem or entry.size > ZIP_MEGABYTES * MEGABYTE:
            return ""
        with suppress(*READ_ERRORS, TypeError):
            if entry.suffix == ".ipynb":
                return self.students[json.loads(entry.read())["metadata"][STAMP]].id
            if entry.suffix == ".txt":
                digest = hashlib.sha256(entry.read()).hexdigest()
                return {s.sha256: s.id for s in self.students.values()}[digest]
        return ""
