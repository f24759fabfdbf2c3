"""Amateur chess."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from rating_engine.conditions import (
    check_deadline,
    check_program,
    check_rounds,
    check_time,
)
from rating_engine.dates import years_before
from rating_engine.formulas import with_rounding
from rating_engine.rulebook import Rulebook
from rating_engine.rulebooks.amateur import calculation, rules_page
from rating_engine.rulebooks.amateur.clauses import CLAUSES
from rating_engine.rulebooks.amateur.parameters import AmateurParameters
from rating_engine.values import (
    ACTIVE,
    REMOVED,
    Entrant,
    Entries,
    EntryRating,
    Event,
    Holdings,
    Paperwork,
    PlayerEntry,
    RatedEvent,
    RuleFinding,
    Terms,
    Verdict,
)
from rating_engine.wording import FigureTable
from rating_engine.wording import gettext_noop as _


class Amateur(Rulebook):
    system = "chess-amateur"
    title = _("Amateur chess")
    regulation = "中国国际象棋协会业余棋手等级分实施条例"
    clauses = CLAUSES
    rules = rules_page.RULES
    has_title_bases = True
    is_associations_work = True  # 1(2), 3, 4(2)
    parameters: AmateurParameters

    def __init__(self, parameters: AmateurParameters) -> None:
        super().__init__(parameters)
        self.deadline_days = parameters.deadline_days
        self.fee_percent = Decimal(parameters.fee_percent) / 100
        self.idle_years = parameters.idle_years

    def check_terms(self, terms: Terms, players: int) -> Iterator[RuleFinding]:
        yield from check_rounds(terms, players, self.parameters.least_rounds(players), "7(2)")
        yield from check_time(terms, self.parameters, "7(3)")

    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[RuleFinding]:
        if not paperwork.organiser_qualified:
            template = _("The organiser is not attested as a qualified legal entity (article 5).")
            yield RuleFinding("breach", "organiser", template)
        if not paperwork.fee_paid:
            template = _("The rating fee has not been paid (article 4(2)).")
            yield RuleFinding("breach", "fee", template)
        yield from check_program(paperwork, article="8")
        yield from check_deadline(paperwork, self.parameters.deadline_days, article="9")

    def entry_rating(self, entrant: Entrant, listed: PlayerEntry | None) -> EntryRating:
        return calculation.entry_rating(self.parameters, entrant, listed)

    def rate(self, event: Event, in_force: Entries, holdings: Holdings) -> RatedEvent:
        results = calculation.AmateurEvent(self.parameters, event, in_force).results(holdings)
        return RatedEvent(with_rounding(results, self.parameters.rounding), findings=[])

    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """Removes a player who has been idle too long (A3)."""
        if last_played < years_before(list_date, self.idle_years):
            return Verdict(REMOVED, None, "idle")
        return Verdict(ACTIVE, rating)

    def figure_tables(self) -> list[FigureTable]:
        return rules_page.figure_tables(self.parameters)


SYSTEMS = [Amateur(AmateurParameters())]
