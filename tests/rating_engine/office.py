"""An office in memory. A player's key is also their start number.

Players 1 to 9 are unrated unless a test lists them. Players 11 to 69 are the field, all on the
opening list.
"""

from datetime import date, timedelta
from itertools import combinations

from rating_engine import RULEBOOKS
from rating_engine.outlook import outlook
from rating_engine.period import Period
from rating_engine.timeline import Timeline
from rating_engine.values import ACTIVE, Entrant, Event, Game, Paperwork, PlayerEntry, Terms

OPENING, MARCH = date(2025, 1, 1), date(2025, 3, 1)
HALVES = {"W": 2, "D": 1, "L": 0}
# Four rated players, who meet the quota of D4.
BYSTANDERS = [Game(1, 66, 67, 1), Game(1, 68, 69, 1)]
GOOD_TERMS = Terms(level="national", rounds=9, minutes=90, increment=30)
GOOD_PAPERWORK = Paperwork(True, True, "Swiss-Manager", organiser_qualified=True, fee_paid=True)


def listed(rating, games=30, female=False, last_played=OPENING):
    return PlayerEntry(ACTIVE, rating, games, last_played, female, rule="opening")


def card(player, results, opponents=range(11, 66), excluded=""):
    """`results` is like "WDL", from round 1 on."""
    lines = enumerate(zip(results, opponents, strict=False), 1)
    return [
        Game(number, player, opponent, HALVES[result], excluded)
        for number, (result, opponent) in lines
    ]


def all_play_all(players, wins=()):
    """Every game is drawn, but for the (winner, loser) pairs."""
    pairs = enumerate(combinations(players, 2), 1)
    return [
        Game(number, one, two, 1 + ((one, two) in wins) - ((two, one) in wins))
        for number, (one, two) in pairs
    ]


def reasons(result):
    return [game.reason for game in result.uncounted]


def ks(result):
    return [(factor.k, factor.games) for factor in result.rating_change.factors]


def status_and_rating(entry):
    return entry.status, entry.rating


def status_rating_games(entry):
    return entry.status, entry.rating, entry.games


def rating_and_games(entry):
    return entry.rating, entry.games


def rating_games_date(entry):
    return entry.rating, entry.games, entry.last_played


def term_findings(system, players=10, **terms):
    findings = RULEBOOKS[system].check_terms(GOOD_TERMS.replace(**terms), players)
    return [(finding.severity, finding.code) for finding in findings]


def paper_findings(system, level="national", **paperwork):
    findings = RULEBOOKS[system].check_paperwork(
        GOOD_TERMS.replace(level=level), GOOD_PAPERWORK.replace(**paperwork)
    )
    return [(finding.severity, finding.code) for finding in findings]


class Office:
    def __init__(self, system, field, players=None, amendments=()):
        """`players` gives ratings, or whole entries."""
        self.rulebook = RULEBOOKS[system]
        self.timeline = Timeline(self.rulebook, amendments)
        everyone = dict.fromkeys(range(11, 70), field) | (players or {})
        opening = {
            key: each if isinstance(each, PlayerEntry) else listed(each)
            for key, each in everyone.items()
        }
        self.women = {key for key, entry in opening.items() if entry.female}
        self.lists = {OPENING: opening}
        self.period = Period(self.timeline, opening)
        self.events = 0

    def rate(self, games, start=MARCH, end=None, facts=None, **terms):
        """Results by player. `facts` has the fields of `Entrant`, by player."""
        entrants = [
            Entrant(no, no, no in self.women).replace(**(facts or {}).get(no, {}))
            for no in sorted({no for game in games for no in (game.white, game.black)})
        ]
        self.events += 1
        event = Event(
            self.events,
            start,
            end or start + timedelta(4),
            GOOD_TERMS.replace(**terms),
            entrants,
            games,
        )
        rated = self.period.rate(event, self.lists[max(day for day in self.lists if day <= start)])
        self.findings = [(finding.severity, finding.code) for finding in rated.findings]
        return {result.no: result for result in rated.results}

    def swiss(self, games, **details):
        return self.rate([*games, *BYSTANDERS], **details)

    def round_robin(self, games, **details):
        return self.rate(games, format="round-robin", **details)

    def outlook(self, player):
        period, day = self.period, self.timeline.list_after(max(self.lists))
        return outlook(self.timeline, period.previous.get(player), period.holdings[player], day)

    def issue(self, through=None):
        """The next list, or all up to a date. Returns the last."""
        while True:
            day = self.timeline.list_after(max(self.lists))
            self.lists[day] = self.period.close(day)
            self.period = Period(self.timeline, self.lists[day])
            if day >= (through or day):
                return self.lists[day]
