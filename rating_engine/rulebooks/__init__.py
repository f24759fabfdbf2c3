"""Each package here is one regulation, and lists the systems that it governs in `SYSTEMS`."""

from importlib import import_module
from pkgutil import iter_modules

from rating_engine.traits import SystemTraits

# Typed by their traits alone, so that mypy refuses a figure that is read without a date.
# A `Timeline` gives the rulebook of a day.
RULEBOOKS: dict[str, SystemTraits] = {
    rulebook.system: rulebook
    for module in iter_modules(__path__)
    for rulebook in import_module(f"{__name__}.{module.name}").SYSTEMS
}
