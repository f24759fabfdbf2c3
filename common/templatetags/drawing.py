"""Tags that save a busy page some work."""

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.translation import get_language

from common.macros import draw_macro

register = template.Library()
register.simple_tag(draw_macro, name="macro")


class OnceNode(template.Node):
    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist
        self.by_language: dict[str | None, str] = {}

    def render(self, context: template.Context) -> str:
        language = get_language()
        if language not in self.by_language:
            self.by_language[language] = self.nodelist.render(context.new())
        return self.by_language[language]


@register.tag
def once(parser: Parser, token: Token) -> OnceNode:
    """Draws fixed content once for each language. It sees no variables, and must read no data."""
    nodelist = parser.parse(["endonce"])
    parser.delete_first_token()
    return OnceNode(nodelist)
