import gettext

import pytest

from common.catalogues import compile_catalogues, find_problems


def test_every_string_has_one_sound_translation_and_every_translation_is_used():
    assert find_problems() == []


@pytest.fixture
def project(tmp_path):
    files = {
        "app/__init__.py": (
            '_("List"); text("%(count)s games", count=f"{n}")\n'
            'pgettext("colour", "White"); f"{_(\'Draw\')}"'
        ),
        "templates/page.html": """{% translate "Rank" %}
              <p>{% blocktranslate count n=n trimmed %}One
                 list{% plural %}{{ n }} lists{% endblocktranslate %}
            </p>""",
        "locale/zh_Hans/one.po": """
            msgid "List"
            msgstr "名单"

            msgid "%(count)s games"
            msgstr "%(games)s 局"

            msgctxt "colour"
            msgid "White"
            msgstr "白方"

            msgid "One list"
            msgid_plural "%(n)s lists"
            msgstr[0] "%(n)s 份名单"
        """,
        "locale/zh_Hans/stored.po": 'msgid "Old words"\nmsgstr "旧词"\n',
        "locale/zh_Hans/two.po": 'msgid "List"\nmsgstr "列表"\n\nmsgid "Gone"\nmsgstr "没了"\n',
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    return tmp_path


def test_each_kind_of_problem_is_named_with_its_file(project):
    assert find_problems(project) == [
        "app/__init__.py: missing: 'Draw'",
        "locale/zh_Hans/one.po: placeholders differ: '%(count)s games' is '%(games)s 局'",
        "locale/zh_Hans/two.po: conflict: 'List' is '列表' here "
        "and '名单' in locale/zh_Hans/one.po",
        "locale/zh_Hans/two.po: unused: 'Gone'",
        "templates/page.html: missing: 'Rank'",
    ]


def test_the_catalogues_are_merged_with_their_contexts_and_plurals(project):
    compile_catalogues(project)
    chinese = gettext.translation("django", project / "locale", ["zh_Hans"])
    assert chinese.gettext("Gone") == "没了"
    assert chinese.gettext("Old words") == "旧词"
    assert chinese.pgettext("colour", "White") == "白方"
    assert chinese.ngettext("One list", "%(n)s lists", 2) == "%(n)s 份名单"
