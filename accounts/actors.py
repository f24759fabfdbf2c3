"""Who takes an action, and what they may do."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Authority, Permission, User
from accounts.places.regions import is_within
from common.findings import Text, text

PERMISSION_NEEDED = {
    Permission.REGISTER: text("This needs an officer with permission to keep the register."),
    Permission.APPROVAL: text("This needs an officer with permission to approve and correct."),
    Permission.MONEY: text("This needs an officer with permission to record fees."),
}


class NotPermitted(PermissionDenied):
    """A denial that says who can do it instead, in a sentence that can be stored."""

    def __init__(self, message: Text) -> None:
        super().__init__(str(message))
        self.message = message


class Actor(NamedTuple):
    """A user, or the command line or the schedule acting for the national office."""

    user: User | None
    via: str
    is_officer: bool = True
    authority_path: str = ""
    systems: frozenset[str] | None = None  # None is every system.
    level: str = Authority.Level.NATIONAL
    permissions: frozenset[str] = frozenset(Permission.values)
    delegated: frozenset[str] = frozenset()
    # A coach is not staff. They have no system and cover no authority, not even their own.
    is_coach: bool = False

    @classmethod
    def of(cls, user: User, via: str = "web") -> "Actor":
        is_coach = user.role == User.Role.COACH
        systems = None if user.all_systems else frozenset(user.systems)
        return cls(
            user=user,
            via=via,
            is_officer=user.role == User.Role.OFFICER,
            authority_path=user.authority.path,
            systems=frozenset() if is_coach else systems,
            level=user.authority.level,
            permissions=frozenset(user.permissions),
            delegated=frozenset(user.delegated),
            is_coach=is_coach,
        )

    @property
    def is_national(self) -> bool:
        return not self.authority_path and not self.is_coach

    def works_in(self, system: str) -> bool:
        return self.systems is None or system in self.systems

    def covers(self, path: str) -> bool:
        """Returns whether the authority at `path` is the actor's own or one below it."""
        if self.is_coach:
            return False
        return is_within(path, self.authority_path)

    def covering(self, path_field: str) -> Q:
        """Returns `covers` as a filter, such as `covering("authority__path")`."""
        if self.is_coach:
            return Q(pk__in=[])
        if not self.authority_path:
            return Q()
        own = Q(**{path_field: self.authority_path})
        below = Q(**{f"{path_field}__startswith": f"{self.authority_path}/"})
        return own | below

    def is_officer_for(self, system: str | None = None, path: str = "") -> bool:
        return self.is_officer and self.covers(path) and (system is None or self.works_in(system))

    def require_officer(self, system: str | None = None, path: str = "") -> None:
        """Refuses all but an officer for that system and authority (by default, the national)."""
        if not self.is_officer_for(system, path):
            raise PermissionDenied(_("This needs a rating officer of that authority and system."))

    def holds(self, permission: str) -> bool:
        return self.is_officer and permission in self.permissions

    def acts_for_association(self, permission: str) -> bool:
        """Returns whether the actor may use a permission on the association's own work (G20)."""
        return self.holds(permission) and (self.is_national or permission in self.delegated)

    def require(self, permission: Permission, system: str | None = None, path: str = "") -> None:
        """Refuses all but an officer for that system and authority who holds the permission."""
        self.require_officer(system, path)
        if not self.holds(permission):
            raise NotPermitted(PERMISSION_NEEDED[permission])


COMMAND_LINE = Actor(user=None, via="command")
SCHEDULE = Actor(user=None, via="schedule")
