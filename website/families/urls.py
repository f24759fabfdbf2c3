"""The addresses for families: the private ones, and those that lead to a link."""

from django.urls import path

from families.models import FamilyRequest
from website.families import applications, certificates, coaches, held_data, mail, pages

private_pages = [
    path("check/<slug:code>/", certificates.check_certificate, name="check"),
    path("mail/<slug:code>/confirm/", mail.confirm, name="confirm_mail"),
    path("mail/<slug:code>/stop/", mail.stop, name="stop_mail"),
    path("<str:secret>/", pages.ratings, name="ratings"),
    path("<str:secret>/consent/", pages.consent, name="consent"),
    path("<str:secret>/coaches/", coaches.choose_coaches, name="coaches"),
    path("<str:secret>/requests/", pages.requests, name="requests"),
    path("<str:secret>/mail/", mail.choose_mail, name="mail"),
    path("<str:secret>/data/", held_data.show, name="data"),
    path("<str:secret>/data.xlsx", held_data.download, name="download"),
    path("<str:secret>/link/", pages.link, name="link"),
    path("<str:secret>/link/renew/", pages.renew, name="renew"),
    path(
        "<str:secret>/certificate/<slug:system>/<slug:day>/",
        certificates.open_certificate,
        name="certificate",
    ),
]

visitors_pages = [
    path("", applications.introduction, name="introduction"),
    path("number/", applications.apply, {"kind": FamilyRequest.Kind.NUMBER}, name="number"),
    path("link/", applications.apply, {"kind": FamilyRequest.Kind.LINK}, name="link"),
    path("sent/", applications.sent, name="sent"),
]
