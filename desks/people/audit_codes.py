"""Words for the codes that audit entries store."""

from django.utils.translation import gettext_lazy as _

# By the code of a breach, or the name of a decision.
WAIVERS = {
    "before-opening": _("Began before the opening list"),
    "champion-not-highest": _("First place is not the highest scorer's"),
    "champion-not-ranked": _("The winner has no place"),
    "champion-undecided": _("A tie for first place"),
    "champion_unprotected": _("Lift the champion's protection"),
    "chief-arbiter": _("The chief arbiter's signature"),
    "cm": _("Adjusted standard (Cm)"),
    "event-rules": _("The event's rules"),
    "fee": _("Fee unpaid"),
    "entry-fees-differ": _("The sections' entry fees differ"),
    "founding": _("Mark it as a founding event"),
    "late": _("Late report"),
    "level": _("Level"),
    "newcomer-registration": _("Newcomers' registration"),
    "not-over": _("The event is not over"),
    "organiser": _("Organiser"),
    "pairing-officer": _("The chief pairing officer's signature"),
    "possible-duplicate": _("Possibly a duplicate report"),
    "program": _("Pairing program"),
    "round-robin-pairs": _("A round robin's pairings"),
    "rounds": _("Rounds"),
    "suspended": _("A suspended player"),
    "annulled": _("Annulled games"),
    "time": _("Time control"),
    "unrated-in-match": _("Unrated players in a match"),
}
PLAYER_FACTS = {
    "name": _("Name"),
    "sex": _("Sex"),
    "birth": _("Birth date"),
    "home_id": _("Region"),
    "title": _("Title"),
    "consent": _("Consent"),
    "fide_id": _("FIDE ID"),
    "fmjd_id": _("FMJD ID"),
    "fmjd_100": _("FMJD rating, 100 squares"),
    "fmjd_64": _("FMJD rating, 64 squares"),
    "national_rating": _("National rating"),
    "registrations": _("Registration periods"),
}
