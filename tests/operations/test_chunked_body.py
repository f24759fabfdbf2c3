import json
from http.client import HTTPConnection

from tournaments.formats import MAX_REPORT_BYTES

CREATE_TOKEN = """
from accounts.actors import Actor
from accounts.tokens import create_token
authority = Authority.objects.get(path="广东")
user = User.objects.create(username="陈静", authority=authority, role="arbiter")
print(create_token(Actor.of(user), "program"))
"""


def post_in_chunks(address, token, chunks):
    connection = HTTPConnection(address.removeprefix("http://"), timeout=60)
    headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"}
    connection.request("POST", "/api/v1/reports", iter(chunks), headers)
    reply = json.load(connection.getresponse())
    connection.close()
    return " ".join(finding["message"] for finding in reply["findings"])


def test_the_api_reads_a_chunked_body_to_its_end_or_to_the_limit(new_office):
    office = new_office()
    with office.serving() as address:
        token = office.python(CREATE_TOKEN)
        broken_at_its_end = [b"{", *[b"\n" * 1000] * 300, b"?"]
        assert "broken at line 300001" in post_in_chunks(address, token, broken_at_its_end)
        assert "10 MB" in post_in_chunks(address, token, [b"{", b" " * MAX_REPORT_BYTES])
        assert "empty" in post_in_chunks(address, token, [])
