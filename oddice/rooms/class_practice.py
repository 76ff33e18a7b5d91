"""The teacher's copy of a class's practice."""

from oddice.practice.work.class_skills import ClassSkills
from oddice.rooms.class_records import Call, ClassRecords


class ClassPractice:
    def __init__(self) -> None:
        self._class_records = ClassRecords("skills")
        self.skills = ClassSkills()
        self.handed_in: set[int] = set()
        """The students who have practice from a hand-in."""

    def read(self, call: Call) -> ClassSkills:
        """Asks only for the records that are new."""
        owners = dict(self._class_records.read(call)["owners"])
        logs = self._class_records.logs
        self.handed_in = {student for student, owner, _ in logs if owner != owners.get(student)}
        self.skills.read(logs)
        return self.skills
