"""The teacher's copy of a class's practice."""

from oddice.practice.work.class_skills import ClassSkills
from oddice.rooms.class_records import Call, ClassRecords


class ClassPractice:
    def __init__(self) -> None:
        self._class_records = ClassRecords("skills")
        self.skills = ClassSkills()

    def read(self, call: Call) -> ClassSkills:
        """Asks only for the records that are new."""
        self._class_records.read(call)
        self.skills.read(self._class_records.logs)
        return self.skills
