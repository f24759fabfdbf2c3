from accounts.actors import COMMAND_LINE
from players.importing.columns import PLAYERS
from players.importing.register_files import ImportOptions, import_players
from players.models import Player


def load(table, actor=COMMAND_LINE, **options):
    return import_players(actor, PLAYERS.read(table.encode()), ImportOptions(**options))


def register(*rows, columns="id,name,sex,birth_date"):
    load("\n".join([columns, *rows]))


def player(number):
    return Player.objects.get(number=number)


def merge(keep, drop):
    Player.objects.filter(number=drop).update(merged_into=player(keep))
