"""The rules that all systems share, as the public page words them for each one."""

from rating_engine.wording import Rule, Where, WhereSet
from rating_engine.wording import gettext_noop as _

COMMON_RULES = [
    Rule(
        "G1",
        _("Exact arithmetic"),
        text=[
            _(
                "Every figure is worked out exactly. Rounding is to the nearest whole number, and "
                "a half goes up: 2112.5 becomes 2113."
            )
        ],
    ),
    Rule(
        "G2",
        _("The two tables"),
        text=[
            _(
                "Table 1 turns a share of the points (p, rounded to two places) into a rating "
                "difference (dp). Table 2 turns a rating difference (D) into an expected share "
                "(Pd): column H for the higher-rated side, column L for the lower."
            ),
            _(
                "All systems use the tables of the draughts regulation, because the amateur text "
                "has none and the local text's copy is damaged."
            ),
            WhereSet(
                "cap",
                _(
                    "In this system, table 2 is read at a difference of %(cap)s at most: a larger "
                    "one counts as %(cap)s."
                ),
            ),
            Where("cap", None, _("In this system, the rating difference has no cap.")),
        ],
        readings=[
            _(
                "Table 1 prints nothing for a full score or for no points. They take the nearest "
                "rows: 677 and −677."
            )
        ],
    ),
    Rule(
        "G3",
        _("Averages"),
        text=[
            Where(
                "expectation",
                "average",
                _(
                    "The expected score comes from one average of the opponents, not from each "
                    "game in turn."
                ),
            )
        ],
        readings=[
            Where(
                "expectation",
                "game",
                _(
                    "In this system, table 2 is read for each opponent in turn. An average serves "
                    "only where a rule names one."
                ),
            ),
            _(
                "An average is rounded before use, so the figure that you see is the one that was "
                "used."
            ),
            _("An opponent who is met twice is in the average twice."),
        ],
    ),
    Rule(
        "G4",
        _("Only played games count"),
        text=[
            _(
                "A bye or a forfeit is not a game. An entrant who played no game is not counted as "
                "taking part, nor as having been active."
            )
        ],
        readings=[_("Only the draughts regulation says this. The office applies it to chess too.")],
    ),
    Rule(
        "G5",
        _("Ratings change only with a list"),
        text=[
            _(
                "An approved event gives a pending change. The next list adds the period's changes "
                "to the old rating: Rn = Ro + ΣΔR. If the list that an event depends on has yet to "
                "be issued, its figures use the latest list and are marked provisional."
            )
        ],
        readings=[
            _("An event uses the list in force: the latest one dated on or before its first day."),
            Where(
                "rounding",
                "list",
                _("The sum is rounded once per list. Only the amateur regulation says so."),
            ),
            Where(
                "rounding",
                "event",
                _(
                    "In this system, each event's change is rounded before it is added. A half "
                    "goes up, so −2.5 becomes −2."
                ),
            ),
        ],
    ),
    Rule(
        "G6",
        _("Which list takes an event"),
        text=[
            _(
                "A list takes all approved events that ended before its date and that no earlier "
                "list has taken."
            ),
            _("Months whose first day has a list in this system: %(list_months)s."),
        ],
        readings=[
            _(
                "An event approved too late for its own list goes on the next, with the ratings of "
                "its first day. It stays on that list if history is recalculated."
            )
        ],
    ),
    Rule(
        "G7",
        _("Order of events"),
        text=[
            _(
                "Within a period, events are taken by last day, first day, name, and finally a "
                "digest of their games. The order in which they were approved makes no difference."
            )
        ],
    ),
    Rule(
        "G8",
        _("Removed while an event was waiting"),
        readings=[
            _(
                "A player who was rated in an event, other than at a base, may be removed before "
                "the event is counted. One played game in it then brings the player back, from the "
                "figure that the removing list tested (even below the floor) and with the same "
                "game count. The new list's tests still apply."
            )
        ],
    ),
    Rule(
        "G9",
        _("Rated in the meantime"),
        readings=[
            _(
                "In draughts and local chess, a player may be unrated in an event and yet hold a "
                "rating when it is counted. For the opponents, the zero-score rule and the quotas, "
                "the player stays unrated. The player's own result is an ordinary change from the "
                "rating now held, which also decides K; a champion is protected."
            )
        ],
    ),
    Rule(
        "G10",
        _("K by number of games"),
        text=[
            _(
                "Where K depends on experience, only games that counted add to a player's total, "
                "which carries on from one event to the next. Games are taken by round; a grid "
                "without rounds goes by the opponent's number, and then by the file's order."
            )
        ],
        readings=[
            Where("k_by", "game", _("K is set for each game, so it can change within an event.")),
            Where(
                "k_by",
                "event",
                _("In this system, the number of games before an event sets K for all of it."),
            ),
        ],
    ),
    Rule(
        "G11",
        _("Years without a game"),
        text=[
            _(
                "A player last played on the last day of their latest counted event, even if no "
                "game of it changed a rating."
            ),
            WhereSet(
                "idle_years",
                _(
                    "A player has gone %(idle_years)s years without a game if that day is before "
                    "the list's date less %(idle_years)s years. For a list dated 1 July, 30 June "
                    "of that earlier year is too long ago, and 1 July is not."
                ),
            ),
        ],
    ),
    Rule(
        "G12",
        _("Complete round robins"),
        text=[
            _(
                "A round robin is complete if it is declared as one and every pair played equally "
                "often. Every other event is rated as a Swiss: team events, matches, "
                "Scheveningens, events of several stages, and round robins with a game missing."
            )
        ],
        readings=[
            _("The rule is from the draughts regulation. The office applies it to chess too."),
            _(
                "A declared round robin in which some pairs were paired more or less often than "
                "the rest is a breach. A forfeit counts as a pairing."
            ),
        ],
    ),
    Rule(
        "G13",
        _("Errors, breaches and notes"),
        text=[
            _(
                "A report with an error contradicts itself and cannot be submitted. A breach is an "
                "unmet condition of the regulation: an officer may waive it, with a reason, and "
                "the event is then rated as usual. A note is for information."
            )
        ],
    ),
    Rule(
        "G14",
        _("Time to report"),
        text=[
            WhereSet(
                "deadline_days",
                _(
                    "In this system, a report is due by the end of day %(deadline_days)s after the "
                    "event, and a later one is a breach. The first submission without errors stops "
                    "the clock, even if it is returned."
                ),
            ),
            Where("deadline_days", None, _("This system has no deadline.")),
        ],
    ),
    Rule(
        "G15",
        _("The opening list"),
        text=[
            _(
                "A system starts from an opening list, taken as given, or starts empty with the "
                "first list due after its earliest approved event. An event that began before the "
                "opening list is a breach; if that is waived, it is rated on the opening list."
            )
        ],
        readings=[
            _(
                "A row without a game count is given 30 games. One without a last-played date is "
                "given the list's date."
            ),
            WhereSet(
                "removal_years",
                _(
                    "If that row is inactive, it is given the date %(idle_years)s years and a day "
                    "earlier."
                ),
            ),
        ],
    ),
    Rule(
        "G16",
        _("Rank"),
        text=[_("Active players are ranked by rating. Equal ratings share a place: 1, 2, 2, 4.")],
    ),
    Rule(
        "G17",
        _("Facts are fixed at approval"),
        text=[
            _(
                "An approval copies each entrant's sex, title, FMJD and national ratings and "
                "registration, so later edits to the register do not alter past events. A "
                "correction keeps the copy, unless that is what it mends. It keeps the event's "
                "list too, as long as the event still ends before that list's date."
            )
        ],
        readings=[
            _(
                "If the first day is corrected, registration is checked for the new day, except "
                "for a player whose register entry no longer agrees with the copy."
            )
        ],
    ),
    Rule(
        "G18",
        _("Merging two records"),
        text=[
            _(
                "The record that is kept takes over the other's games, with its own facts and its "
                "own row on an opening list. Two records that played in the same event cannot be "
                "merged."
            )
        ],
    ),
    Rule(
        "G19",
        _("The pairing program"),
        readings=[
            _(
                "The draughts and amateur regulations require a designated program without naming "
                "it. The office keeps a list of those that it accepts. While the list is empty, "
                "any named program will do."
            )
        ],
    ),
    Rule(
        "G20",
        _("Who decides"),
        text=[
            _(
                "Draughts and amateur chess ratings are the association's own work. Only the "
                "national office approves or corrects their events and records a fee, unless it "
                "has delegated that to a named officer, who cannot pass it on."
            )
        ],
        readings=[
            _(
                "Below the national office, nobody waives a breach of their own report. An event "
                "whose level is above its authority needs an officer at that level or higher."
            )
        ],
    ),
    Rule(
        "V5",
        _("Adjustments"),
        readings=[
            _(
                "The national office may decide a player's rating on any list after the opening "
                "one. Its figure replaces the new rating before that list's tests, and later lists "
                "carry on from it. The game count and the last-played date stay."
            ),
            _(
                "It may instead remove the player, who resumes under G8 from the calculated "
                "rating. Or it may list someone who has no rating: with 30 games if never rated, "
                "and with the list's date as the last-played date if none is known."
            ),
        ],
    ),
]
