"""What the last reading of a staged archive found, which is all that its pages show."""

from collections.abc import Mapping

import msgspec

from common.findings import Refusal, Text, text
from ratings.archives.staged.questions import ArchiveQuestion
from ratings.archives.staged.reading import FileSummary
from ratings.models import StagedArchive
from ratings.task_refusals import decode_refusal


class Survey(msgspec.Struct):
    files: list[FileSummary] = []
    questions: list[ArchiveQuestion] = []

    @property
    def ready(self) -> list[FileSummary]:
        return [file for file in self.files if file.is_ready]

    @property
    def sections(self) -> int:
        return sum(file.sections for file in self.ready)

    @property
    def entries(self) -> int:
        return sum(file.entries for file in self.ready)

    def unanswered(self, answers: Mapping[str, str]) -> list[ArchiveQuestion]:
        return [question for question in self.questions if not question.answer_in(answers)]

    def obstacle(self, answers: Mapping[str, str]) -> Text | None:
        """Says why the archive cannot be loaded yet."""
        if any(file.is_in_the_way for file in self.files):
            return text("Mend the files that have errors, or set them aside.")
        if not self.ready:
            return text("No file is left to load.")
        unanswered = self.unanswered(answers)
        if unanswered:
            return text("Questions still to answer: %(count)s.", count=len(unanswered))
        return None


def survey_of(archive: StagedArchive) -> Survey:
    return msgspec.json.decode(archive.survey_json or "{}", type=Survey)


def last_refusal(archive: StagedArchive) -> Refusal | None:
    return decode_refusal(archive.refusal_json)
