"""What is true of a rating system on every day, whatever has been amended."""

from collections.abc import Mapping


class SystemTraits:
    """The part of a `Rulebook` that may be read without a date."""

    system: str  # Its code in addresses and commands.
    title: str
    regulation: str = ""  # The regulation's published name.
    points_for_win = 1

    # What the regulation has, for the pages and commands that offer it.
    has_new_player_k = False  # K depends on the games that a player has behind them (G10).
    has_title_bases = False  # A title raises a newcomer's base rating.
    has_two_game_rounds = False  # A pair may play twice in a round.
    has_standard = False  # First ratings start from the event's Cm, whoever the opponents are.
    has_sign_off = False  # Each authority signs off its own band of a list: see `ceilings`.
    # Only the national office and its delegates approve and correct its events (G20).
    is_associations_work = False
    needs_registration = False  # Nothing is kept for guests and unregistered players.
    pools_first_ratings = False  # A first rating may come from several events: see `pool`.
    takes_fmjd_ratings = False  # The outside rating is the FMJD one, which a report may give.
    outside_rating = ""  # The register's field that becomes `Entrant.outside`.
    # The fields of `Terms` that only an officer sets, each with the words that ask for a reason.
    decisions: Mapping[str, str] = {}
