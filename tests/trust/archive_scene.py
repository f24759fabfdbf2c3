"""An archive behind its addresses. It has one question, about the scene's child."""

from accounts.actors import Actor
from publication.models import CorrectionJob
from ratings.archives.staged.actions import stage_archive
from ratings.archives.staged.running import run_archive
from ratings.archives.staged.surveys import survey_of
from tests.office import AMATEUR
from tests.trust.scene import AWKWARD, CHILD
from tournaments.submissions.sources import OriginalFile

TABLE = f"""男子组
比赛日期：2025-05-04至2025-05-04
编号,姓名,学校,第1轮
1,{CHILD},<b>,2w1
2,周南,=1+1,1b0
"""


def add_archive(scene):
    """The archive belongs to the same officer as the scene's job."""
    officer = Actor.of(CorrectionJob.objects.get(pk=scene["job"]).user)
    file = OriginalFile(f"{AWKWARD}.csv", TABLE.encode())
    archive = stage_archive(officer, AMATEUR, [file], {"level": "county"})
    run_archive(archive.pk)
    archive.refresh_from_db()
    assert survey_of(archive).questions, archive.survey_json
    return {"archive": archive.pk}
