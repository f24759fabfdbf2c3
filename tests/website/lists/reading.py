import csv
from hashlib import sha256
from io import BytesIO, StringIO

from python_calamine import CalamineWorkbook


def api(client, address, **query):
    reply = client.get(f"/api/v1/{address}", query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def listed(client, address, *fields, **query):
    items = api(client, f"lists/{address}", page_size=1000, **query)["items"]
    return [
        tuple(item[field] for field in fields) if fields[1:] else item[fields[0]] for item in items
    ]


def records(text):
    return list(csv.DictReader(StringIO(text)))


def downloaded(client, address, **query):
    return records(client.get(f"/lists/{address}", query).getvalue().decode("utf-8-sig"))


def workbook(client, address, **options):
    content = client.get(f"/lists/{address}", **options).getvalue()
    return (
        CalamineWorkbook.from_filelike(BytesIO(content))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )


def checksum_of(rows):
    """As the manual tells a reader to work it out."""
    lines = (
        ",".join(row[field] for field in ("id", "status", "rating", "games", "last_played"))
        for row in rows
    )
    return f"{sum(int(sha256(line.encode()).hexdigest(), 16) for line in lines) % 2**256:064x}"
