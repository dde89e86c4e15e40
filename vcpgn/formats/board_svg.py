"""A position as a picture, with the variant's zones and the last turn as arrows."""

import math

from vcpgn.base.languages import BLACK_FIGURINES, WHITE_FIGURINES
from vcpgn.formats.markup import element, label, picture, tip
from vcpgn.game.moment import Moment
from vcpgn.rules.core import Rules
from vcpgn.rules.position import Position
from vcpgn.rules.squares import FILE_LETTERS, WHITE, file_of, kind_of, letter_of, rank_of, side_of
from vcpgn.rules.strokes import Point, arrows_of, centre, route
from vcpgn.rules.values import Arrow, Zone

_SQUARE = 48
_PAPER, _LIGHT, _DARK, _INK, _FAINT = "#faf8f3", "#f0dcb8", "#bd9064", "#1f2428", "#5f6870"
_FELT, _HOLE, _HOLE_INK = "#2f6b4f", "#16352a", "#b9d6c7"
_MOVE, _CHECK = "#1565c0", "#e03131"
_FONT = "system-ui, 'Segoe UI', 'DejaVu Sans', sans-serif"
_PIECE_FONT = "'DejaVu Sans', 'Segoe UI Symbol', 'Noto Sans Symbols 2', 'Apple Symbols', sans-serif"
_CAPTION_LINE = 20
_CAPTION_CHARACTER = 8


def board_svg(rules: Rules, moment: Moment, caption: list[str], flipped: bool = False) -> str:
    return _Drawing(rules, flipped).draw(moment, caption)


class _Drawing:
    def __init__(self, rules: Rules, flipped: bool) -> None:
        self.rules = rules
        self.geometry = rules.geometry
        self.files, self.ranks = rules.geometry.size()
        self.flipped = flipped
        zones = rules.zones()
        self.inner_zones = [zone for zone in zones if self.geometry.on_board[zone.squares[0]]]
        self.outer_zones = [zone for zone in zones if zone not in self.inner_zones]
        # Zones outside the board need a whole square all round, and so may a folded path.
        self.margin = 1.1 if self.outer_zones else 0.85 if rules.has_edges else 0.5
        self.width = (self.files + 2 * self.margin) * _SQUARE
        self.height = (self.ranks + 2 * self.margin) * _SQUARE

    def at(self, point: Point) -> Point:
        across, down = point[0] - 0.5, self.ranks + 0.5 - point[1]
        x, y = (across + self.margin) * _SQUARE, (down + self.margin) * _SQUARE
        return (self.width - x, self.height - y) if self.flipped else (x, y)

    def box(self, squares: tuple[int, ...], **attributes: object) -> str:
        xs, ys = zip(*(self.at(centre(square)) for square in squares), strict=True)
        left, top = min(xs) - _SQUARE / 2, min(ys) - _SQUARE / 2
        width, height = max(xs) - min(xs) + _SQUARE, max(ys) - min(ys) + _SQUARE
        return element("rect", x=left, y=top, width=width, height=height, **attributes)

    def draw(self, moment: Moment, caption: list[str]) -> str:
        position = moment.position
        full_height = self.height + _CAPTION_LINE * len(caption) + 8
        parts = [
            tip(". ".join(caption)),
            element("rect", width=self.width, height=full_height, fill=_PAPER),
        ]
        parts += self.ring() if self.outer_zones else self.coordinates()
        for square in self.geometry.squares:
            parts.append(
                self.box(
                    (square,), fill=_LIGHT if (file_of(square) + rank_of(square)) % 2 else _DARK
                )
            )
        if position.check:
            x, y = self.at(centre(self.rules.king(position, position.side)))
            parts.append(element("circle", cx=x, cy=y, r=22, fill=_CHECK, opacity=0.6))
        for square in self.geometry.squares:
            if position.board[square]:
                parts += self.piece(position.board[square], self.at(centre(square)))
        for zone in self.inner_zones:
            parts.append(
                self.box(zone.squares, fill="none", stroke=_FELT, stroke_width=3, class_="zone")
            )
        for zone in self.inner_zones:
            parts += self.zone_label(zone)
        for before, move in moment.steps:
            parts += self.arrows(before, move)
        room = int(self.width / _CAPTION_CHARACTER)
        for index, line in enumerate(caption):
            text = line if len(line) <= room else line[: room - 1] + "…"
            y = self.height + _CAPTION_LINE * index + 14
            parts.append(label(text, self.width / 2, y, font_size=13, fill=_INK))
        namespace = "http://www.w3.org/2000/svg"
        svg = picture(
            ". ".join(caption),
            self.width,
            full_height,
            [f"\n{part}" for part in parts],
            xmlns=namespace,
            font_family=_FONT,
        )
        size = f'<svg width="{self.width:g}" height="{full_height:g}"'
        return svg.replace("<svg", size, 1) + "\n"

    def coordinates(self) -> list[str]:
        outside = self.margin - 0.25
        low_file = self.files + 0.5 + outside if self.flipped else 0.5 - outside
        low_rank = self.ranks + 0.5 + outside if self.flipped else 0.5 - outside
        places = [
            (FILE_LETTERS[file], self.at((file, low_rank))) for file in range(1, self.files + 1)
        ]
        places += [(str(rank), self.at((low_file, rank))) for rank in range(1, self.ranks + 1)]
        return [label(text, x, y + 4, font_size=12, fill=_FAINT) for text, (x, y) in places]

    def ring(self) -> list[str]:
        ring = tuple(square for zone in self.outer_zones for square in zone.squares)
        parts = [self.box(ring, rx=20, fill=_FELT)]
        for zone in self.outer_zones:
            x, y = self.at(centre(zone.squares[0]))
            parts.append(element("circle", cx=x, cy=y, r=17, fill=_HOLE, class_=zone.kind))
            parts.append(label(zone.label, x, y + 4, font_size=11, fill=_HOLE_INK))
        return parts

    def zone_label(self, zone: Zone) -> list[str]:
        """It straddles the zone's upper border, where no piece reaches."""
        points = [self.at(centre(square)) for square in zone.squares]
        middle = sum(x for x, _ in points) / len(points)
        top = min(y for _, y in points) - _SQUARE / 2
        width = 5.4 * len(zone.label) + 10
        return [
            element(
                "rect", x=middle - width / 2, y=top - 6, width=width, height=12, rx=6, fill=_FELT
            ),
            label(zone.label, middle, top + 3.2, font_size=9, fill="#ffffff"),
        ]

    def piece(self, piece: int, place: Point) -> list[str]:
        x, y = place
        letter = letter_of(kind_of(piece))
        is_white = side_of(piece) == WHITE
        body, line = ("#ffffff", _INK) if is_white else (_INK, "#ffffff")
        if letter not in BLACK_FIGURINES:
            return [
                element("circle", cx=x, cy=y + 1, r=15, fill=body, stroke=_INK, stroke_width=2),
                label(
                    letter,
                    x,
                    y + 8,
                    font_size=20,
                    font_weight="bold",
                    font_family="serif",
                    fill=line,
                ),
            ]
        # A white piece is the solid shape in white under its outline. The selector forbids emoji.
        layers = [(BLACK_FIGURINES[letter], body)] + (
            [(WHITE_FIGURINES[letter], _INK)] if is_white else []
        )
        return [
            label(glyph + "\ufe0e", x, y + 16, font_size=43, font_family=_PIECE_FONT, fill=colour)
            for glyph, colour in layers
        ]

    def arrows(self, before: Position, move: int) -> list[str]:
        arrows = arrows_of(self.rules, move)
        parts = []
        for arrow in arrows:
            strokes = [[centre(square) for square in arrow.squares]]
            if arrow is arrows[-1]:
                further = strokes[0][2:]
                strokes = route(self.rules, before, move)
                strokes[-1] += further
            parts += self.arrow(strokes, arrow) if len(arrow.squares) > 1 else [self.spot(arrow)]
        return parts

    def spot(self, arrow: Arrow) -> str:
        """For something that happens on one square."""
        x, y = self.at(centre(arrow.squares[0]))
        colour = arrow.colour or _MOVE
        return element(
            "circle",
            cx=x,
            cy=y,
            r=21,
            fill="none",
            stroke=colour,
            stroke_width=4,
            class_=arrow.kind,
        )

    def arrow(self, strokes: list[list[Point]], arrow: Arrow) -> list[str]:
        colour = arrow.colour or _MOVE
        lines = [[self.at(point) for point in stroke] for stroke in strokes]
        (from_x, from_y), (x, y) = lines[-1][-2:]
        length = math.hypot(x - from_x, y - from_y)
        # From a shuffled start, a king or a rook may castle without leaving its square.
        if not length:
            return []
        along_x, along_y = (x - from_x) / length, (y - from_y) / length

        def behind(distance: float, aside: float = 0) -> Point:
            return (
                x - along_x * distance - along_y * aside,
                y - along_y * distance + along_x * aside,
            )

        # The tip stops short, so that the piece or the zone's name stays in view.
        gap = min(13.0, length / 4)
        head = [behind(gap), behind(gap + 14, 9), behind(gap + 14, -9)]
        lines[-1][-1] = behind(min(gap + 13, length))
        shafts = [
            element(
                "polyline",
                points=_points(line),
                fill="none",
                stroke=colour,
                stroke_width=6,
                stroke_linejoin="round",
                **({"stroke_dasharray": "7 4"} if arrow.dashed else {}),
            )
            for line in lines
        ]
        return [
            element(
                "g",
                *shafts,
                element("polygon", points=_points(head), fill=colour),
                opacity=0.85,
                class_=arrow.kind,
            )
        ]


def _points(points: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
