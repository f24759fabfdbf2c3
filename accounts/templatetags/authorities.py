"""Template filters that write an authority's path."""

from django import template

from accounts.regions import display_path, public_path

register = template.Library()
register.filter("authority", display_path)


@register.filter
def public_authority(path: str) -> str:
    return display_path(public_path(path))
