"""Local chess."""

from collections.abc import Iterator
from datetime import date

from rating_engine.formulas import with_rounding
from rating_engine.rulebook import Rulebook
from rating_engine.rulebooks.local import calculation, rules_page
from rating_engine.rulebooks.local.clauses import CLAUSES
from rating_engine.rulebooks.local.parameters import LEVELS, LocalParameters
from rating_engine.values import (
    ACTIVE,
    EarnedRating,
    Entrant,
    Entries,
    EntryRating,
    Event,
    Holding,
    Holdings,
    Memory,
    Paperwork,
    PlayerEntry,
    RatedEvent,
    Result,
    RuleFinding,
    Terms,
    Verdict,
)
from rating_engine.wording import FigureTable
from rating_engine.wording import gettext_noop as _


class Local(Rulebook):
    system = "chess-local"
    title = _("Local chess")
    regulation = "国际象棋地方等级分制实施细则"
    clauses = CLAUSES
    rules = rules_page.RULES
    has_new_player_k = True
    has_standard = True
    has_sign_off = True
    outside_rating = "national_rating"
    decisions = {"cm": _("Setting the standard (Cm) needs a reason.")}
    parameters: LocalParameters

    def __init__(self, parameters: LocalParameters) -> None:
        super().__init__(parameters)
        self.new_games = parameters.new_games
        self.first_games = parameters.first_games
        self.first_bonus = parameters.first_bonus
        self.ceilings = parameters.ceilings
        self.standards = parameters.standards
        self.annex = parameters.annex

    def check_terms(self, terms: Terms, players: int) -> Iterator[RuleFinding]:
        parameters = self.parameters
        if self.standard(terms) is None:
            template = _(
                "This event is not in the annex, so the officer must give its standard (Cm)."
            )
            yield RuleFinding("error", "no-standard", template)
        if calculation.is_short(parameters, terms):
            template = _(
                "With under %(rounds)s rounds the event gives no first ratings (article 7(2))."
            )
            yield RuleFinding("note", "short-event", template, {"rounds": parameters.first_rounds})
        elif terms.minutes is None:
            # A breach, so that a missing fact cannot cost anyone a first rating unnoticed.
            template = _("Without a time control the event gives no first ratings (article 7(3)).")
            yield RuleFinding("breach", "time", template)
        if terms.minutes is not None and calculation.is_fast(parameters, terms):
            template = _(
                "With under %(minutes)s minutes a side, increment included, the event gives no "
                "first ratings (article 7(3))."
            )
            yield RuleFinding("note", "fast-event", template, {"minutes": parameters.first_minutes})

    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[RuleFinding]:
        level = "national" if terms.level == "international" else terms.level
        if level in LEVELS and LEVELS.index(level) > LEVELS.index(paperwork.authority_level):
            template = _("The event's level is above that of its authority.")
            yield RuleFinding("breach", "level", template)

    def check_standard(self, cm: int, by_own_authority: bool) -> Iterator[RuleFinding]:
        """Checks an adjusted Cm, which the authority above must approve (article 7(6))."""
        lowest = self.parameters.lowest_rating
        highest = self.parameters.ceiling_province
        if not lowest <= cm <= highest:
            template = _("The standard (Cm) must be between %(lowest)s and %(highest)s.")
            yield RuleFinding("error", "cm", template, {"lowest": lowest, "highest": highest})
        elif by_own_authority:
            template = _(
                "An adjusted standard (Cm) needs an officer of the authority above the event's own."
            )
            yield RuleFinding("error", "cm", template)

    def entry_rating(self, entrant: Entrant, listed: PlayerEntry | None) -> EntryRating:
        return calculation.entry_rating(self.parameters, entrant, listed)

    def unlisted_rating(self, held: Holding | None, start: date) -> int | None:
        return calculation.unlisted_rating(held, start)

    def is_outside_rating(self, rating: int) -> bool:
        return rating > self.parameters.ceiling_province

    def standard(self, terms: Terms) -> int | None:
        return calculation.standard_of(self.parameters, terms)

    def rate(self, event: Event, in_force: Entries, holdings: Holdings) -> RatedEvent:
        results = calculation.LocalEvent(self.parameters, event, in_force, holdings).results()
        return RatedEvent(with_rounding(results, self.parameters.rounding), findings=[])

    def remember(self, memory: Memory, result: Result, event: int, end: date) -> Memory:
        """Remembers a first rating, which serves before it is listed (L1)."""
        if result.first is None:
            return memory
        return Memory(first=EarnedRating(result.first.rating, end))

    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """Holds a rating within its limits. Nobody lapses (L4)."""
        if rating > self.parameters.ceiling_province:
            return Verdict(ACTIVE, self.parameters.ceiling_province, "referred")
        if rating < self.parameters.lowest_rating:
            return Verdict(ACTIVE, self.parameters.lowest_rating, "minimum")
        return Verdict(ACTIVE, rating)

    def figure_tables(self) -> list[FigureTable]:
        return rules_page.figure_tables(self.parameters)


SYSTEMS = [Local(LocalParameters())]
