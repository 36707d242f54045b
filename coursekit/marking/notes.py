"""What the teacher is told about a submission, as codes and data."""

from dataclasses import dataclass, field

from helpers.translation import N_, _

TEMPLATES = {
    "missing": N_("No file or folder was found for this student."),
    "double": N_(
        "There is more than one version of the work, so none was marked: {files}."
    ),
    "repeated": N_("The same notebook was handed in more than once."),
    "no_work": N_(
        "There is no notebook, answer sheet or code among these files: {files}."
    ),
    "not_run": N_(
        "The notebook has no saved results of its checks. Update the course, open the "
        "notebook beside its predictions file, run all of its cells, save it, and hand "
        "it in again."
    ),
    "not_checked": N_(
        "These tasks earn no marks, because the notebook has no saved result of their "
        "checks: {tasks}."
    ),
    "changed_code": N_(
        "The code of these tasks was changed after their checks ran: {tasks}. The "
        "marks are for the code as it was run."
    ),
    "bad_record": N_(
        "The saved results of the checks in {file} are damaged, too large, or from a "
        "newer release of the course. Run all of its cells, save it, and hand it in "
        "again."
    ),
    "bad_sheet": N_("The answer sheet {file} cannot be read. {reason}"),
    "no_header": N_("{file} lacks the columns item and value of an answer sheet."),
    "no_sheet": N_(
        "There is code, but answers.csv is missing or empty, so no task was marked "
        "automatically. Knitting homework.Rmd fills in that sheet."
    ),
    "sheet_unused": N_("Part A was marked from the notebook, not the answer sheet."),
    "answer_elsewhere": N_(
        "Read these files too, since they may hold a written answer: {files}."
    ),
    "earlier_marks": N_(
        "These marks were given by an earlier release of the course, which ran the "
        "notebook."
    ),
    "bad_notebook": N_("{file} is damaged, or is not a Jupyter notebook."),
    "bad_zip": N_("{file} is damaged, has a password, or is not an ordinary zip."),
    "other_archive": N_("{file} is not a zip. Unpack it by hand."),
    "too_large": N_(
        "{file} is over the limit of {megabytes} MB or {count} files when unpacked."
    ),
    "unsafe_zip": N_("{file} has paths that lead out of its folder, and was not read."),
    "link": N_("{file} is a link or a special file, and was not read."),
    "cannot_open": N_("{file} could not be opened."),
    "by_name": N_(
        "{file} has no id in its name, and was matched by the student's name."
    ),
    "by_handout": N_(
        "{file} has no student's id or name, and was matched by the hand-out in it."
    ),
    "no_owner": N_("{file} has no id of this class in its name."),
    "several_owners": N_("{file} could belong to several students: {ids}."),
    "other_file": N_(
        "Part A was done on predictions that are not this student's, and earns no "
        "marks."
    ),
    "file_of": N_("Those predictions were handed out to {id}."),
    "example_file": N_(
        "Part A was done on the course's example file, and earns no marks. Put the "
        "file from the hand-out beside the work, run it again, and hand it in again."
    ),
    "solution_text": N_("The notebook has marker lines from the course's solution."),
    "not_marked": N_("An error stopped the marking of this submission: {reason}"),
    "replaced": N_(
        "This download has an earlier submission. The one that came after it counts."
    ),
    "new_version": N_(
        "This is version {version} of the work. Your row in marks.xlsx is for version "
        "{old}, and does not count. Check its marks and comment against this work, and "
        "enter {version} in the column version."
    ),
    "no_row": N_(
        "marks.xlsx has no row for this student. Add one with the id {id} and the "
        "version {version}."
    ),
    "unused_mark": N_(
        "The mark in {column} does not count, because {row} includes the picture. "
        "Empty that cell."
    ),
    "changed_mark": N_("The teacher changed {column} from {automatic} to {mark}."),
}
# These name a classmate or raise a suspicion. The teacher decides what to say.
PRIVATE = {
    "file_of",
    "changed_code",
    "answer_elsewhere",
    "earlier_marks",
    "solution_text",
    "by_name",
    "by_handout",
    "replaced",
    "new_version",
    "no_row",
    "unused_mark",
    "several_owners",
}


@dataclass(frozen=True)
class Note:
    code: str
    values: dict[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return _(TEMPLATES[self.code]).format(**self.values)


def note(code: str, **values: object) -> Note:
    return Note(code, values)
