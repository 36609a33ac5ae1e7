"""Places the header, the board, and the words under it or beside it."""

from dataclasses import dataclass, field, replace
from functools import partial

from ui.window.actions import Button, Command, ScrollTo
from ui.window.view.buttons import LARGE, add_buttons
from ui.window.view.cards.card import Card
from ui.window.view.column import Area, Slider, Style
from ui.window.view.geometry import NOWHERE, Box, Point
from ui.window.view.layout.header import add_header
from ui.window.view.layout.status import add_buttons_first, add_status
from ui.window.view.scene import Scene, Side
from ui.window.view.text import Measure, Ruler

BOARD, MARGIN, TOP, GAP = 500, 20, 14, 10
HEADER, STATUS = 108, 114  # their usual heights, with the header above the board
SIDE, SIDE_HEADER = 290, 204  # the header's usual size beside the board
LOW_STATUS, LOW_WINDOW = 90, 420  # a window that is lower gives its board the room instead
TALL_STATUS = 200  # the least height of the status, where it stands beside the board
SMALLEST_UNIT, SMALLEST_UNIT_BESIDE = 0.6, 0.75  # in a smaller window, only the board shrinks
LEAST_BOARD_FOR_WORDS = 400  # pixels
LEAST_ENDED_BOARD = 0.85  # of its usual side, where it makes room for buttons


@dataclass
class Layout:
    unit: float
    board: Box
    header: Area
    status: Area
    score: Box = NOWHERE
    status_buttons: Area = field(default_factory=Area)  # where they stand apart from its words
    panel: Area = field(default_factory=Area)
    cards: list[Card] = field(default_factory=list)  # those that the panel shows
    sides: list[tuple[Box, Side]] = field(default_factory=list)
    opponent: Box = NOWHERE  # its board, in a race
    arrows: list[tuple[Box, Command]] = field(default_factory=list)  # that make their move
    is_board_covered: bool = False
    dialog: Box = NOWHERE
    dialog_area: Area | None = None

    @property
    def areas(self) -> list[Area]:
        """The parts of the page, which a dialog lies over."""
        return [self.header, self.status, self.status_buttons, self.panel]

    @property
    def is_free_under_board(self) -> bool:
        return self.status.view.right <= self.board.x and not self.status_buttons.buttons

    @property
    def active_areas(self) -> list[Area]:
        return [self.dialog_area] if self.dialog_area else self.areas

    @property
    def buttons(self) -> list[tuple[Box, Button]]:
        """The buttons that the player can reach: the dialog's, or else the page's."""
        return [placed for area in self.active_areas for placed in area.buttons]

    def targets(self) -> list[tuple[Box, Command]]:
        """Return everything that can be clicked, and that Tab visits."""
        return [target for area in self.active_areas for target in area.targets()]

    def area_at(self, point: Point) -> Area | None:
        return next((area for area in self.active_areas if area.view.contains(point)), None)

    def command_at(self, point: Point) -> Command | None:
        area = self.area_at(point)
        places = (area.targets() if area else []) + ([] if self.dialog_area else self.arrows)
        return next((command for box, command in places if box.contains(point)), None)

    def slider_at(self, point: Point) -> Slider | None:
        sliders = area.sliders if (area := self.area_at(point)) else []
        return next((slider for slider in sliders if slider.box.contains(point)), None)

    def scroll_to_show(self, command: Command | None) -> ScrollTo | None:
        """Return how to bring that command's button into sight, if its area scrolls."""
        for area in filter(lambda area: area.hidden, self.active_areas):
            for box in (box for box, each in area.targets() if each == command):
                above, below = area.view.y - box.y, box.bottom - area.view.bottom
                return area.scroll_by(-above if above > 0 else max(below, 0))
        return None


def style_of(scene: Scene, measure: Measure, unit: float) -> Style:
    return Style(Ruler(measure, unit, scene.viewing.density), scene.theme, scene.viewing.scrolled)


def page_in(room: Box, scene: Scene, measure: Measure) -> Layout:
    """Put the header above the board, or beside it if that makes the board clearly larger."""
    return (header_beside if is_better_beside(room, scene) else header_above)(room, scene, measure)


def is_better_beside(room: Box, scene: Scene) -> bool:
    # This goes by the usual heights, so that no words can make the header jump to the other place.
    return size_beside(room, scene)[1] > 1.1 * size_above(room, scene)[1]


def usual_status(room: Box, scene: Scene) -> float:
    return LOW_STATUS if room.height < LOW_WINDOW * scene.viewing.density else STATUS


def least_unit(scene: Scene, usual: float) -> float:
    """Return how far the text may shrink. Where the player has enlarged it, the board gives way."""
    return scene.viewing.zoom if scene.viewing.text_zoom > 1 else usual * scene.viewing.density


def size_above(room: Box, scene: Scene) -> tuple[float, float]:
    """Return the unit and the board's usual side, with the header above the board."""
    others = TOP + HEADER + usual_status(room, scene)
    unit = min(room.width / (BOARD + 2 * MARGIN), room.height / (others + 100))
    unit = min(unit, max(room.height / (others + BOARD), least_unit(scene, SMALLEST_UNIT)))
    return unit, min(BOARD * unit, room.height - others * unit)


def size_beside(room: Box, scene: Scene) -> tuple[float, float]:
    across, column = SIDE + 3 * MARGIN, SIDE_HEADER + LOW_STATUS + 2 * GAP
    unit = min(room.width / (across + BOARD), room.height / (2 * GAP + BOARD))
    unit = max(unit, least_unit(scene, SMALLEST_UNIT_BESIDE))
    unit = min(unit, room.height / column, room.width / (across + 150))
    return unit, min(room.width - across * unit, room.height - 2 * GAP * unit)


def header_above(room: Box, scene: Scene, measure: Measure) -> Layout:
    unit, side = size_above(room, scene)
    style, width = style_of(scene, measure, unit), BOARD * unit
    header = style.height_of(partial(add_header, header=scene.header), width)
    side = min(side, room.height - header - (TOP + usual_status(room, scene)) * unit)
    status = usual_status(room, scene) * unit
    top = max(room.height - header - side - status + TOP * unit, 0) / 2
    # Long words take the free room under them. Then a large board gives way, and then they scroll.
    words = style.height_of(partial(add_status, status=scene.status), width)
    lacking = words - status + GAP * unit if words > status else 0
    free = min(lacking, max(room.height - top - header - side - status, 0))
    given = max(min(lacking - free, side - LEAST_BOARD_FOR_WORDS * scene.viewing.zoom), 0)
    status, side = status + free + given, max(side - given, 1)
    page = Box(room.centre[0] - width / 2, top, width, header)
    square = Box(room.centre[0] - side / 2, page.bottom, side, side)
    return page_of(style, scene, page, square, page.band(header + side, status))


def header_beside(room: Box, scene: Scene, measure: Measure) -> Layout:
    """Put the header beside the board. If the status is crowded, its buttons go under the board."""
    layout = side_by_side(room, scene, measure)
    if not (layout.is_free_under_board and layout.status.hidden and may_move_buttons(scene)):
        return layout
    style, usual, words = style_of(scene, measure, layout.unit), layout.board, layout.status.view
    fill = partial(add_buttons, buttons=scene.status.buttons, height=LARGE)
    height, gap = style.height_of(fill, usual.width), GAP * layout.unit
    side = min(usual.width, room.bottom - usual.y - height - 2 * gap)
    # A board in play keeps its size, or it would jump at each hint.
    if side >= (LEAST_ENDED_BOARD if scene.board.is_over else 1) * usual.width:
        layout.board = Box(usual.centre[0] - side / 2, usual.y, side, side)
        layout.status_buttons = style.area("status buttons", usual.band(side + gap, height), fill)
        rest = replace(scene, status=scene.status.without_buttons())
        layout.status = status_area(style, rest, words, 0)
    return layout


def may_move_buttons(scene: Scene) -> bool:
    """Tell whether the status has buttons that enlarged text may push out of sight."""
    return bool(scene.status.buttons) and scene.viewing.text_zoom > 1


def side_by_side(room: Box, scene: Scene, measure: Measure) -> Layout:
    """Put the header beside the board. The status goes under whichever leaves it more room."""
    unit, side = size_beside(room, scene)
    style, width = style_of(scene, measure, unit), SIDE * unit
    header, height = style.height_of(partial(add_header, header=scene.header), width), room.height
    used = max(side, min((SIDE_HEADER + TALL_STATUS) * unit, height - 2 * GAP * unit))
    is_under_board = height - side >= (STATUS + 2 * GAP) * unit and side >= 0.8 * BOARD * unit
    used = side + STATUS * unit if is_under_board else used
    left = room.centre[0] - (width + MARGIN * unit + side) / 2
    page = Box(left, (height - used) / 2, width, min(header, used - LOW_STATUS * unit / 2))
    square = Box(page.right + MARGIN * unit, page.y, side, side)
    if is_under_board:
        return page_of(style, scene, page, square, square.band(side, STATUS * unit))
    return page_of(style, scene, page, square, page.band(page.height, used - page.height), 0)


def page_of(
    style: Style, scene: Scene, header: Box, board: Box, status: Box, centred: float = 1
) -> Layout:
    """Fill the header and the status. The words are `centred` in that share of their room."""
    scores: list[Box] = []
    area = style.area(
        "header", header, lambda column: scores.append(add_header(column, scene.header))
    )
    words = status_area(style, scene, status, centred * status.height)
    return Layout(style.ruler.unit, board, area, words, scores[-1])


def status_area(style: Style, scene: Scene, view: Box, height: float) -> Area:
    """Fill the status. If it has to scroll, buttons that may move come first."""
    fill = partial(add_status, status=scene.status)
    area = style.area("status", view, lambda column: column.centred(fill, height))
    if area.hidden and may_move_buttons(scene):
        return style.area("status", view, partial(add_buttons_first, status=scene.status))
    return area
