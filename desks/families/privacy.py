"""The page on which the national office edits the privacy notice."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from families.privacy_notice import edit_notice, notice_in

LONGEST_NOTICE = 20_000
LANGUAGES = {"chinese": "zh-hans", "english": "en"}  # By field.


def _wording_field(label: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 16})
    return forms.CharField(label=label, required=False, max_length=LONGEST_NOTICE, widget=widget)


class PrivacyNoticeForm(forms.Form):
    chinese = _wording_field("简体中文")
    english = _wording_field("English")


@officer_page
def edit_privacy_notice(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_officer()
    current = {field: notice_in(language) for field, language in LANGUAGES.items()}
    form = PrivacyNoticeForm(request.POST or None, initial=current)
    if form.is_valid():
        edit_notice(actor, {LANGUAGES[field]: typed for field, typed in form.cleaned_data.items()})
        messages.success(request, _("The privacy notice is saved."))
        return redirect(request.path)
    return render(request, "families/desk/privacy.html", {"form": form})
