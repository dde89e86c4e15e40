"""What the script needs to play a game through: every position, figure and path, worked out."""

from vcpgn.formats.moment import account
from vcpgn.formats.page.graph import evaluation
from vcpgn.formats.page.stops import Stop
from vcpgn.formats.picture.backdrop import Backdrop
from vcpgn.formats.picture.figures import SQUARE, Figure
from vcpgn.formats.picture.scene import spot, strokes_of, tray_places
from vcpgn.game.played import PlayedGame
from vcpgn.rules.design import ORTHODOX_PIECES
from vcpgn.rules.fen import write_fen, write_placement
from vcpgn.rules.move import mover_of
from vcpgn.rules.position import Position
from vcpgn.rules.spelling import Speller
from vcpgn.rules.squares import fen_letter, piece_of
from vcpgn.rules.strokes import arrows_of


class Playback:
    def __init__(self, game: PlayedGame, backdrop: Backdrop, speller: Speller) -> None:
        self._game = game
        self._backdrop = backdrop
        self._rules = backdrop.rules
        self._speller = speller
        self._templates: dict[str, int] = {}

    def data(self, stops: list[Stop]) -> dict[str, object]:
        backdrop = self._backdrop
        pieces = self._rules.design.pieces
        listed = [self._stop(stop) for stop in stops]
        return {
            "stops": listed,
            "templates": list(self._templates),
            "box": backdrop.view_box(),
            "grid": [backdrop.files, backdrop.ranks, SQUARE],
            "shapes": backdrop.ids,
            "names": {letter: piece.name for letter, piece in pieces.items()},
            "unusual": {
                letter: piece.remark or f"moves {piece.moves} in Betza's notation"
                for letter, piece in pieces.items()
                if piece != ORTHODOX_PIECES.get(letter)
            },
        }

    def _stop(self, stop: Stop) -> list[object]:
        """In the order in which `game.js` reads it."""
        rules, moment = self._rules, stop.moment
        return [
            stop.number - stop.parent,
            stop.line,
            stop.replaces,
            stop.address(),
            write_fen(rules, moment.position),
            write_placement(rules, moment.position),
            int(moment.position.side),
            [self._figure(each) for each in stop.scene.beside],
            [self._figure(each) for each in stop.scene.under],
            [self._figure(each) for each in stop.scene.over],
            account(self._game, moment, self._speller),
            [self._step(before, move, at > 0) for at, (before, move) in enumerate(moment.steps)],
            stop.readings.clock,
            evaluation(stop),
        ]

    def _figure(self, figure: Figure) -> list[object]:
        return [self._templates.setdefault(figure.template, len(self._templates)), *figure.places]

    def _step(self, before: Position, move: int, is_later: bool) -> list[object]:
        """The board before it, unless that is the last stop's; what travels; and what flares up.

        A journey is its beat, its piece, where that stood, and its strokes.
        """
        backdrop = self._backdrop
        journeys: list[object] = []
        flares: list[object] = []
        for way in arrows_of(self._rules, move):
            strokes = strokes_of(backdrop, before, move, way)
            if len(way.squares) > 1:
                stood = way.rider or way.squares[0]
                letter = fen_letter(before.board[stood])
                journeys.append([way.beat, letter, backdrop.places[stood], strokes])
            elif way.kind == "move":
                piece = piece_of(mover_of(move), before.side)
                trays = [at for held, at in tray_places(backdrop, before) if held.piece == piece]
                start = trays[0] if trays else strokes[0][0]
                journeys.append([way.beat, fen_letter(piece), start, [[start, *strokes[0]]]])
            else:
                flares.append([way.beat, self._figure(spot(way, strokes[0][0]))])
        return [write_placement(self._rules, before) if is_later else "", journeys, flares]
