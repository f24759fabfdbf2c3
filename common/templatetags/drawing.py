"""Tags that save a busy page some work."""

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.translation import get_language

from common.macros import draw_macro

register = template.Library()
register.simple_tag(draw_macro, name="macro")


class OnceNode(template.Node):
    child_nodelists = ()  # Or Django would search it for blocks each time that a page is drawn.

    def __init__(self, nodelist: NodeList, names: list[str]) -> None:
        self.nodelist = nodelist
        self.names = names
        self.drawn: dict[tuple[object, ...], str] = {}

    def render(self, context: template.Context) -> str:
        variables = {name: context[name] for name in self.names}
        key = (get_language(), *variables.values())
        if key not in self.drawn:
            self.drawn[key] = self.nodelist.render(context.new(variables))
        return self.drawn[key]


@register.tag
def once(parser: Parser, token: Token) -> OnceNode:
    """Draws content once for each language, and for each value of the variables that it names.

    It sees no other variables, and must read no data. Every drawing is kept, so the values are few.
    """
    _tag, *names = token.split_contents()
    nodelist = parser.parse(["endonce"])
    parser.delete_first_token()
    return OnceNode(nodelist, names)
