"""Recognises the download of Moodle, Canvas or Gradescope, and sorts its files by student."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ai.lab.downloads import canvas, gradescope
from ai.lab.downloads.members import Member, by_first_name, inside, is_a_folder, without_litter
from ai.lab.hand_ins import is_litter, may_hold_code

MOODLE_NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?", re.DOTALL
)
DEEPEST_DOWNLOAD = 5  # in the folders that wrap it
DIGITS_OF_A_SUBMISSION = 6  # at least; a teacher's own submission_1 is not Gradescope's

Groups = dict[str, list[Member]]


@dataclass
class Student:
    """One hand-in of a download, which may be a team's."""

    name: str
    number: str  # the platform's
    members: list[Member] = field(default_factory=list)
    has_endings: bool = False  # Canvas's; the members then go from the first to the latest


class Download(NamedTuple):
    students: list[Student]
    strays: list[Member]  # what lies among them, and is no student's

    @property
    def is_sure(self) -> bool:
        """Whether it is one even among other hand-ins.

        A lone bot_1_2_final.py is not Canvas's, and a lone submission_20261105 is not Gradescope's.
        """
        names = {each.name for each in self.students}
        return len(names) > 1 or any(
            not (each.has_endings or gradescope.FOLDER.fullmatch(each.name))
            for each in self.students
        )


def download_in(members: list[Member], depth: int = 0) -> Download:
    """Sort out the members, also in the folders further in. No students means no download."""
    # A team may be called .NET, but ._Ada is only what macOS knows of Ada's files.
    groups = {
        name: group
        for name, group in by_first_name(members).items()
        if not is_litter(name) or (MOODLE_NAME.fullmatch(name) and not name.startswith("._"))
    }
    students = take_moodles(groups) or take_gradescopes(groups) or take_canvases(groups)
    strays = []
    for group in groups.values():
        if depth < DEEPEST_DOWNLOAD and is_a_folder(group):
            inner = download_in(inside(group), depth + 1)
            if inner.is_sure or (inner.students and len(groups) == 1 and not students):
                students += inner.students
                group = inner.strays
        strays += group
    return Download(students, without_litter(strays))


def take_moodles(groups: Groups) -> list[Student]:
    """Take Moodle's files and folders out of the groups, and return their students."""
    students: dict[tuple[str, str], Student] = {}
    for found in filter(None, map(MOODLE_NAME.fullmatch, list(groups))):
        key = found["name"], found["id"] or ""
        student = students.setdefault(key, Student(*key))
        folder = [] if found["kind"] == "file" else [found["kind"]]  # such as onlinetext
        student.members += under(groups.pop(found.string), *folder, found["file"])
    return list(students.values())


def take_gradescopes(groups: Groups) -> list[Student]:
    folders = list(filter(gradescope.FOLDER.fullmatch, groups))
    if folders and gradescope.METADATA in groups:
        names = gradescope.submitters_in(groups.pop(gradescope.METADATA)[0])
    else:
        names = {}
        folders = [name for name in folders if len(number_of(name)) >= DIGITS_OF_A_SUBMISSION]
    return [
        Student(names.get(folder) or folder, number_of(folder), under(groups.pop(folder, [])))
        for folder in dict.fromkeys([*names, *folders])
    ]


def number_of(folder: str) -> str:
    return folder.rpartition("_")[2]


def take_canvases(groups: Groups) -> list[Student]:
    matches = list(filter(None, map(canvas.NAME.fullmatch, groups)))
    # Anyone may name a file so, as in bot_1_2_old.py. In Canvas's download, most code is, or at
    # least half of it has a number as long as Canvas's.
    code = [found for found in matches if may_hold_code(found.string)]
    others = sum(map(may_hold_code, groups)) - len(code)
    has_long_numbers = any(len(found["attachment"]) > 2 for found in code)
    if len(code) + has_long_numbers <= others:
        return []
    files: dict[tuple[str, str], Groups] = {}
    for found in sorted(matches, key=lambda found: int(found["attachment"] or 0)):
        key = found["anonymous"] or found["name"] or found["id"], found["id"] or ""
        name, own = found["file"] or found["page"], files.setdefault(key, {})
        own.pop(name, None)  # so that the latest comes last
        own[name] = under(groups.pop(found.string), name)
    return [
        Student(*key, [member for group in own.values() for member in group], has_endings=True)
        for key, own in files.items()
    ]


def under(group: list[Member], *names: str | None) -> list[Member]:
    """Return the members of one file or folder with these names in the place of its own."""
    start = [name for name in names if name and name not in (".", "..")]
    moved = [member.moved_to(*start, *member.parts[1:]) for member in group]
    # Where a link or a file stands in the place of a student's folder, it keeps its name.
    return [
        new if new.parts else old
        for old, new in zip(group, moved)
        if new.parts or old.open or old.fault
    ]
