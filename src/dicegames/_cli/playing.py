"""The ``play`` command: from its flags to a session."""

from argparse import Namespace

from dicegames import Record, Seeded
from dicegames._cli.console import CommandError, quoted, show
from dicegames._cli.files import SaveFile, read, saved_record
from dicegames._cli.games import AnyGame, AnyRecord, find_game
from dicegames._cli.options import chosen_rules, chosen_seed
from dicegames._cli.resuming import Settings, kept_settings
from dicegames._cli.session import Session
from dicegames._frontend import printable


def play(args: Namespace) -> None:
    game = find_game(args.game)
    data = b"" if args.resume is None else read(args.resume)
    record, settings = _new(game, args) if args.resume is None else _resumed(game, data, args)
    if settings.humans > (seats := record.state.seats):
        raise CommandError(f"--humans is {settings.humans}, but this game has {seats} seats.")
    target = args.resume if args.save is None else args.save
    file = None if target is None else SaveFile(target, args.resume, data)
    session = Session(record, settings, file)
    try:
        session.run()
    except KeyboardInterrupt:
        print()
        _leave(session, args.game)
        raise
    _leave(session, args.game)


def _new(game: AnyGame, args: Namespace) -> tuple[AnyRecord, Settings]:
    settings = Settings(chosen_seed(args), args.humans or 1, args.lang or "en")
    start = game.new(chosen_rules(game, args, settings.humans), Seeded(settings.seed))
    return Record(game, start), settings


def _resumed(game: AnyGame, data: bytes, args: Namespace) -> tuple[AnyRecord, Settings]:
    for flag in "rule", "preset", "board", "encoding":
        if getattr(args, flag) not in (None, []):
            raise CommandError(f"--{flag} cannot go with --resume: a saved game keeps its rules.")
    record, saved = saved_record(args.resume, data, game)
    if (name := record.game.name) != game.name:
        command = _command(name, args.resume)
        raise CommandError(f"{args.resume!r} holds a game of {name}. Run: {command}")
    state, kept = record.state, kept_settings(saved)
    # A record that another program saved does not say which seats are people. Assume the first
    # seats, up to the one that is to move.
    settings = kept or Settings(chosen_seed(args), 1 if state.over else state.to_move + 1, "en")
    flags = {flag: getattr(args, flag) for flag in settings._fields}
    settings = settings._replace(**{flag: each for flag, each in flags.items() if each is not None})
    return record, settings


def _leave(session: Session, game: str) -> None:
    """Save once more, in case the file has changed, and print the command that resumes the game."""
    session.keep(session.record)
    if session.file and not session.record.state.over:
        show(session.say.saved.format(_command(game, session.file.name)))


def _command(game: str, file: str) -> str:
    return printable(" ".join(map(quoted, ["dicegames", "play", game, f"--resume={file}"])))
