"""Sending a page's form as a browser would: with every value that the page put into it."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tournaments.models import Submission

CROSSTABLE = """春季杯成绩表
名次,编号,姓名,性别,第1轮,第2轮,第3轮,积分
1,1,赵一鸣,男,4w1,3b1,2w1,3
2,2,钱双双,女,3w1,4b=,1b0,1.5
3,3,王小明,男,2b0,1w0,4w1,1
4,4,王小明,男,1b0,2w=,3b0,0.5
"""


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.select = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            self.forms.append((attributes.get("action"), {}))
        elif tag == "select":
            self.select = self.forms[-1][1].setdefault(name, [])
            self.select.append(None)
        elif tag == "option" and (self.select[-1] is None or "selected" in attributes):
            self.select[-1] = value
        elif tag == "input" and name:
            if attributes.get("type") not in ("checkbox", "radio"):
                self.forms[-1][1].setdefault(name, []).append(value)
            elif "checked" in attributes:
                self.forms[-1][1].setdefault(name, []).append(value or "on")


def send(page, having="stamp", **changes):
    """Posts the first form with the field `having`. In a name, `__` stands for a hyphen."""
    content = page.text.partition("<main")[2]
    action, values = next(form for form in _Forms(content).forms if having in form[1])
    values |= {name.replace("__", "-"): value for name, value in changes.items()}
    return page.client.post(action or page.wsgi_request.get_full_path(), values, follow=True)


def change_language(page):
    """Presses the language's button, on a page where that is a form."""
    action, values = next(form for form in _Forms(page.text).forms if "/language/" in form[0])
    return page.client.post(action, values, follow=True)


def address(name, submission, *more):
    return reverse(f"arbiter:{name}", args=[submission.section_id, *more])


def upload(client, *contents, system="chess-amateur", **fields):
    files = [SimpleUploadedFile(f"file{n}.csv", each) for n, each in enumerate(contents, 1)]
    return client.post(
        reverse("arbiter:upload"), {"system": system, "file": files} | fields, follow=True
    )


def newest():
    return Submission.objects.latest("pk")
