"""An actor is whoever takes an action: a user, or the command line or the schedule acting for the national office."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User


class Actor(NamedTuple):
    user: User | None
    via: str
    is_officer: bool = True
    authority_path: str = ""
    systems: frozenset[str] | None = None  # None is every system.

    @classmethod
    def of(cls, user: User, via: str = "web") -> "Actor":
        return cls(
            user, via, user.role == User.Role.OFFICER, user.authority.path, frozenset(user.systems)
        )

    def works_in(self, system: str) -> bool:
        return self.systems is None or system in self.systems

    def covers(self, path: str) -> bool:
        """Whether the authority at `path` is the actor's own or one below it."""
        return not self.authority_path or f"{path}/".startswith(f"{self.authority_path}/")

    def covering(self, path_field: str) -> Q:
        """`covers` as a filter, such as `covering("authority__path")`."""
        if not self.authority_path:
            return Q()
        return Q(**{path_field: self.authority_path}) | Q(
            **{f"{path_field}__startswith": f"{self.authority_path}/"}
        )

    def is_officer_for(self, system: str | None = None, path: str = "") -> bool:
        return self.is_officer and self.covers(path) and (system is None or self.works_in(system))

    def require_officer(self, system: str | None = None, path: str = "") -> None:
        """The default path asks for an officer of the national office."""
        if not self.is_officer_for(system, path):
            raise PermissionDenied(_("This needs a rating officer of that authority and system."))


COMMAND_LINE = Actor(None, "command")
SCHEDULE = Actor(None, "schedule")
