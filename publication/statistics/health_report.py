"""Puts the health of the ratings into tables, charts and plain words."""

from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from django.utils.translation import gettext as _

from common.spreadsheets.writing import OutputSheet, SheetRow, file_name, xlsx_bytes
from publication.statistics.ages import AGE_BANDS, age_title
from publication.statistics.charts import BarValue, bar_chart
from publication.statistics.health import (
    EVERY_AGE,
    GAP_STEP,
    WIDEST_GAP,
    GapScores,
    PoolTotals,
    RatingHealth,
)
from publication.statistics.tables import StatisticsTable
from rating_engine import RULEBOOKS
from rating_engine.tables import rounded

# Less than these is not put into words.
FEWEST_GAMES = 200
FEWEST_PLAYERS = 30
SMALLEST_MISS = 2  # Percentage points.
SMALLEST_DRIFT = 5  # Rating points.

NEARLY_A_YEAR = timedelta(days=300)
READING_WIDTH = 140


class HealthReport:
    def __init__(self, health: RatingHealth) -> None:
        self.health = health
        self.title = f"{_('Health of the ratings')} · {_(RULEBOOKS[health.system].title)}"
        self.file_name = file_name(self.title.replace(" · ", "-"), "xlsx")

    def reading(self) -> list[str]:
        return [self._reading_of_scores(), self._reading_of_drift()]

    def tables(self) -> list[StatisticsTable]:
        return [self._by_gap(), self._by_year(), self._drift_by_year(), self._drift_by_age()]

    def workbook(self) -> bytes:
        sentences = [[sentence] for sentence in self.reading()]
        reading = OutputSheet(_("In plain words"), [self.title], sentences, widths=[READING_WIDTH])
        return xlsx_bytes([reading, *(table.sheet([self.title]) for table in self.tables())])

    def _reading_of_scores(self) -> str:
        """Judges the last two years together, since the latest may have only just begun."""
        years = sorted(self.health.by_year)[-2:]
        scores = sum((self.health.by_year[year] for year in years), GapScores())
        if scores.games < FEWEST_GAMES:
            return _(
                "There are too few recent games between rated players to judge the ratings by."
            )
        expected = _mean(scores.expected, scores.games)
        scored = _mean(scores.scored, scores.games)
        facts = _(
            "Since the start of %(year)s, the higher-rated player was expected to score "
            "%(expected)s%%, and scored %(scored)s%%."
        ) % {"year": years[0], "expected": expected, "scored": scored}
        miss = scores.scored - scores.expected
        if abs(miss) < SMALLEST_MISS * scores.games or not scores.is_beyond_chance:
            verdict = _("That is close, or no further off than chance explains.")
        elif miss < 0:
            verdict = _(
                "So the gaps between ratings are wider than the gaps in strength: lower-rated "
                "players are underrated, and take points from the rest. Look at the base, the "
                "first ratings and K."
            )
        else:
            verdict = _(
                "So the gaps between ratings are narrower than the gaps in strength: ratings have "
                "not yet spread out. A higher K would spread them sooner."
            )
        return f"{facts} {verdict}"

    def _drift_span(self) -> tuple[date, date] | None:
        """Returns the latest two lists that are a year apart, or else the latest two."""
        spans = list(pairwise(self.health.pools))
        whole_years = [(since, day) for since, day in spans if day - since >= NEARLY_A_YEAR]
        return max(whole_years or spans, default=None)

    def _reading_of_drift(self) -> str:
        too_few = _("Too few players have been on two of these lists to show a drift.")
        span = self._drift_span()
        if span is None:
            return too_few
        since, day = span
        pool = self.health.pools[day].get(EVERY_AGE, PoolTotals())
        if pool.stayed < FEWEST_PLAYERS:
            return too_few
        facts = _(
            "From %(since)s to %(day)s, players who were active on both lists moved by %(change)s "
            "points on average."
        ) % {"since": since, "day": day, "change": f"{_mean(pool.change, pool.stayed):+}"}
        if abs(pool.change) < SMALLEST_DRIFT * pool.stayed:
            verdict = _("The pool is steady.")
        elif pool.change < 0:
            verdict = _("They are losing points. Unless they grew weaker, that is deflation.")
        else:
            verdict = _(
                "They are gaining points. That is natural in children, and in adults may be "
                "inflation."
            )
        return f"{facts} {verdict}"

    def _by_gap(self) -> StatisticsTable:
        scores = {_gap_title(gap): each for gap, each in sorted(self.health.by_gap.items())}
        note = _(
            "Every rated game in which both players had an entry rating, from the side of the "
            "higher-rated one, or of White if they are level. The expected score is table 2's, "
            "with any cap of the day."
        )
        return _scores_table(_("Scores by rating difference"), _("Rating gap"), scores, note)

    def _by_year(self) -> StatisticsTable:
        scores = {str(year): each for year, each in sorted(self.health.by_year.items())}
        return _scores_table(_("Scores by year"), _("Year of the event"), scores)

    def _drift_by_year(self) -> StatisticsTable:
        pools = {
            str(day): ages.get(EVERY_AGE, PoolTotals()) for day, ages in self.health.pools.items()
        }
        note = _(
            "The active players on the first list, and on each year's latest. The drift is the "
            "mean change of those who were also active on the list in the row above."
        )
        rows: list[SheetRow] = [[day, *_pool_cells(pool)] for day, pool in pools.items()]
        header = [_("List of"), *_pool_headings()]
        chart = bar_chart([_("Drift")], _drift_bars(pools))
        return StatisticsTable(_("Drift by year"), header, rows, note, chart)

    def _drift_by_age(self) -> StatisticsTable:
        rows: list[SheetRow] = []
        bars: dict[str, list[BarValue]] = {}
        span = self._drift_span()
        for day, ages in reversed(self.health.pools.items()):
            pools = {f"{day} · {age_title(band)}": ages[band] for band in AGE_BANDS if band in ages}
            rows += [[label, *_pool_cells(pool)] for label, pool in pools.items()]
            if span and day == max(span):
                bars = _drift_bars(pools)
        note = _("The same, by the age that each player turned in the list's year.")
        header = [_("Age group"), *_pool_headings()]
        return StatisticsTable(_("Drift by age"), header, rows, note, bar_chart([_("Drift")], bars))


def _mean(total: int, count: int) -> Decimal | None:
    """Returns a mean to one decimal place."""
    return Decimal(rounded(10 * total, count)).scaleb(-1) if count else None


def _gap_title(lowest: int) -> str:
    return f"{lowest}+" if lowest == WIDEST_GAP else f"{lowest}–{lowest + GAP_STEP - 1}"


def _scores_table(
    title: str, heading: str, scores: dict[str, GapScores], note: str = ""
) -> StatisticsTable:
    series = [_("Expected %"), _("Scored %")]
    rows: list[SheetRow] = []
    bars = {}
    for label, each in scores.items():
        totals = [each.expected, each.scored]
        rows.append([label, each.games, *(_mean(total, each.games) for total in totals)])
        bars[label] = [_mean_bar(total, each.games) for total in totals]
    header = [heading, _("Games played"), *series]
    return StatisticsTable(title, header, rows, note, bar_chart(series, bars))


def _mean_bar(total: int, count: int) -> BarValue:
    return BarValue(rounded(10 * total, count), _mean(total, count))


def _pool_headings() -> list[str]:
    return [_("Drift"), _("On both lists"), _("Active players"), _("Mean rating")]


def _pool_cells(pool: PoolTotals) -> SheetRow:
    mean_rating = _mean(pool.ratings, pool.players)
    return [_mean(pool.change, pool.stayed), pool.stayed, pool.players, mean_rating]


def _drift_bars(pools: dict[str, PoolTotals]) -> dict[str, list[BarValue]]:
    return {
        label: [_mean_bar(pool.change, pool.stayed)] for label, pool in pools.items() if pool.stayed
    }
