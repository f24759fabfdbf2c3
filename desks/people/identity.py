"""The page on which the national office sets its name, logo, seal, contact and filing number."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.identity import OfficeIdentity, read_identity
from accounts.models import Permission, StoredIdentity
from common.forms import refusal_as_invalid
from publication.identity.editing import edit_identity
from publication.identity.pictures import LONGEST_SIDES, redraw_picture


class PictureField(forms.FileField):
    """An upload that cleans to a redrawn picture."""

    def __init__(self, kind: str, **options: Any) -> None:
        widget = forms.FileInput({"accept": "image/png,image/jpeg,image/webp"})
        super().__init__(required=False, widget=widget, **options)
        self.kind = kind

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data)
        with refusal_as_invalid():
            return redraw_picture(upload, self.kind) if upload else None


class OfficeIdentityForm(forms.ModelForm):
    new_logo = PictureField("logo", label=_("Logo"), help_text=_("PNG, JPEG or WebP, up to 5 MB."))
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    new_seal = PictureField(
        "seal",
        label=_("Seal"),
        help_text=_(
            "It goes on certificates and fee receipts, always with that document's number across "
            "it. Nobody can download it bare."
        ),
    )
    remove_seal = forms.BooleanField(label=_("Remove the seal"), required=False)

    class Meta:
        model = StoredIdentity
        fields = ["chinese_name", "english_name", "contact", "icp_number"]
        labels = {
            "chinese_name": _("Name in Chinese"),
            "english_name": _("Name in English"),
            "contact": _("How to reach the office"),
            "icp_number": _("ICP filing number"),
        }
        help_texts = {
            "contact": _("An address, a telephone number or an email address. It is public."),
            "icp_number": _(
                "As in 京ICP备12345678号-1. Every page links it to the ministry's site."
            ),
        }

    def __init__(self, request: HttpRequest, current: OfficeIdentity) -> None:
        super().__init__(request.POST or None, request.FILES or None, initial=current._asdict())
        if not current.logo_digest:
            del self.fields["remove_logo"]
        if not current.seal_digest:
            del self.fields["remove_seal"]

    def words(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.Meta.fields}

    def changed_pictures(self) -> dict[str, bytes]:
        pictures = {}
        for kind in LONGEST_SIDES:
            if self.cleaned_data[f"new_{kind}"]:
                pictures[kind] = self.cleaned_data[f"new_{kind}"]
            elif self.cleaned_data.get(f"remove_{kind}"):
                pictures[kind] = b""
        return pictures


@officer_page
def identity_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Permission.APPROVAL)
    form = OfficeIdentityForm(request, read_identity())
    if form.is_valid():
        edit_identity(actor, form.words(), form.changed_pictures())
        messages.success(request, _("The office's details are saved."))
        return redirect(request.path)
    return render(request, "accounts/identity.html", {"form": form})
