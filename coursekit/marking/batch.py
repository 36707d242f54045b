"""Mark every student, several at a time, and keep each run for the next command."""

import hashlib
import json
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from ..homework.rubric import PICTURES
from ..storage.writing import write_whole
from .folder import MarksFolder
from .listing import Entry
from .notes import note
from .record import ClassRecord, Student
from .results import Result, judge, pictures
from .runner import Problem, Run, Runner
from .sandbox import PACKAGES
from .steps import plan
from .submission import Submission, file_owners, gather


@cache
def _course_digest() -> str:
    """A run is used again only with the code that made it."""
    digest = hashlib.sha256()
    for path in sorted(path for top in PACKAGES for path in top.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


@dataclass
class Batch:
    record: ClassRecord
    folder: MarksFolder
    runner: Runner
    jobs: int
    again: bool = False

    def results(self, files: dict[str, list[Entry]]) -> Generator[Result, None, None]:
        """Each result as it is ready. Few submissions are in memory at once."""
        owners = file_owners(self.record)
        running: dict[Future[Run], tuple[Student, Submission]] = {}

        def finished(leave: int) -> Iterator[Result]:
            while len(running) > leave:
                # With no timeout, Windows would not let Ctrl+C end the wait.
                for future in wait(running, 1, FIRST_COMPLETED).done:
                    yield self._result(*running.pop(future), future)

        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                for who, student in self.record.students.items():
                    try:
                        found = gather(who, files.get(who, []), self.record, owners)
                    except Exception as error:  # one submission never stops the rest
                        yield self._failed(student, error)
                        continue
                    if found.cells:
                        running[pool.submit(self._run, who, found)] = student, found
                    else:
                        self._save_pictures(who, {})
                        yield Result(student, found.status, found.notes)
                    yield from finished(leave=self.jobs)
                yield from finished(leave=0)
            finally:
                self.runner.stop.set()
                pool.shutdown(cancel_futures=True)

    def _run(self, who: str, submission: Submission) -> Run:
        steps, path = plan(submission.cells, submission.files), self.folder.run(who)
        inputs = (steps, sorted(submission.files.items()), self.runner.limits)
        key = hashlib.sha256(f"{_course_digest()}{inputs!a}".encode()).hexdigest()
        if not self.again and (kept := _kept_run(path, key)):
            return kept
        run = self.runner.run(steps, submission.files)
        if run.ending != "not_started":
            problems = [asdict(problem) for problem in run.problems]
            stored = {**vars(run), "key": key, "problems": problems}
            write_whole({path: json.dumps(stored).encode()})
        return run

    def _result(
        self, student: Student, submission: Submission, future: Future[Run]
    ) -> Result:
        try:
            run = future.result()
            self._save_pictures(student.id, pictures(run))
            return judge(student, submission, run, self.record)
        except Exception as error:  # one submission never stops the rest
            return self._failed(student, error)

    def _failed(self, student: Student, error: Exception) -> Result:
        self._save_pictures(student.id, {})
        reason = f"{type(error).__name__}: {error}"[:300]
        return Result(student, "failed", [note("not_marked", reason=reason)])

    def _save_pictures(self, who: str, found: dict[str, bytes]) -> None:
        write_whole({self.folder.picture(who, part): found[part] for part in found})
        for part in PICTURES.keys() - found.keys():
            self.folder.picture(who, part).unlink(missing_ok=True)


def _kept_run(path: Path, key: str) -> Run | None:
    try:
        stored = json.loads(path.read_bytes())
        problems = [Problem(**problem) for problem in stored["problems"]]
        run = Run(stored["ending"], stored["values"], problems)
        return run if stored["key"] == key else None
    except (OSError, ValueError, LookupError, TypeError):
        return None
