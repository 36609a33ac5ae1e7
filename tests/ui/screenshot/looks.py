"""Draws boards in looks that differ from the original game's."""

from random import Random

from PIL import Image, ImageDraw, ImageFont

from game import Board
from tests.ui.screenshot.drawing import FONTS, colour, random_board

# This is not one of the reader's own pixel fonts. Each pair of hex digits is a row of a digit.
PIXEL_DIGITS = [
    "1c22222222221c", "0818080808081c", "1c22020c10203e", "3c02021c02023c", "040c14243e0404",
    "3e20203c02023c", "1c20203c22221c", "3e020408080808", "1c22221c22221c", "1c22221e02021c",
]  # fmt: skip


class Sketch:
    """A page with room for one board, whose cells a look then draws."""

    def __init__(self, rng, board=None, page="white"):
        while board is None or board.size > 6:
            board = random_board(rng)
        self.board, self.pitch = board, rng.randint(70, 1000 // max(board.size, 4))
        self.left, self.top = rng.choice([(24, 24), (40, 400), (300, 120)])
        side = self.pitch * board.size
        self.box = self.left, self.top, self.left + side, self.top + side
        self.picture = Image.new("RGB", (side + 2 * self.left, side + 2 * self.top), page)
        self.pen, self.font = ImageDraw.Draw(self.picture), str(rng.choice(FONTS))
        self.hue, self.text_size = rng.random(), self.pitch * rng.uniform(0.28, 0.42)

    def cells(self, gap):
        for row, line in enumerate(self.board.rows):
            for column, tile in enumerate(line):
                x, y = self.left + column * self.pitch, self.top + row * self.pitch
                near, far = gap - gap // 2, self.pitch - gap // 2 - 1
                yield tile, (x + near, y + near, x + far, y + far)

    def fill(self, tile, lightness=0.75):
        return colour(self.hue + 0.07 * tile.bit_length(), lightness, 0.6)

    def write(self, tile, box, ink, shift=(0, 0), room=1.0):
        size = min(self.text_size, room * self.pitch / len(str(tile)))
        middle = [(box[axis] + box[axis + 2]) / 2 + shift[axis] * self.pitch for axis in (0, 1)]
        self.pen.text(middle, str(tile), ink, ImageFont.truetype(self.font, size), anchor="mm")


def printed_zeros(rng):
    sketch, is_plain = Sketch(rng), rng.random() < 0.3
    sketch.pen.rectangle(sketch.box, "#99a")
    for tile, box in sketch.cells(rng.randint(4, 12)):
        sketch.pen.rounded_rectangle(box, 5, sketch.fill(tile) if tile and not is_plain else "#ccd")
        sketch.write(tile, box, "#223")
    return sketch


def pixel_font(rng):
    sketch = Sketch(rng, page="black")
    dot, is_bold = max(round(sketch.pitch * rng.uniform(0.008, 0.016)), 1), rng.random() < 0.5
    for tile, box in sketch.cells(rng.randint(2, 8)):
        sketch.pen.rectangle(box, sketch.fill(tile, 0.4) if tile else "#334")
        text = str(tile) if tile else ""
        left, top = (box[0] + box[2] - 7 * dot * len(text)) // 2, (box[1] + box[3] - 7 * dot) // 2
        for place, digit in enumerate(text):
            for row, bits in enumerate(bytes.fromhex(PIXEL_DIGITS[int(digit)])):
                for column in range(7):
                    if (bits | bits >> is_bold) & 64 >> column:
                        x, y = left + (7 * place + column) * dot, top + row * dot
                        sketch.pen.rectangle((x, y, x + dot - 1, y + dot - 1), "white")
    return sketch


def outlined_tiles(rng):
    sketch, line = Sketch(rng), rng.randint(1, 4)
    inset, radius = (round(sketch.pitch * rng.uniform(*each)) for each in ((0, 0.1), (0.06, 0.2)))
    left, top, right, bottom = sketch.box
    sketch.pen.rectangle(
        (left - line // 2, top - line // 2, right + line // 2, bottom + line // 2), 0
    )
    outline, ground = rng.randint(1, 4), rng.choice(["white", "#ddd"])
    for tile, box in sketch.cells(line):
        sketch.pen.rectangle(box, ground)
        if tile:
            face = box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset
            sketch.pen.rounded_rectangle(face, radius, sketch.fill(tile), "black", outline)
            sketch.write(tile, box, "black", room=0.9)
    return sketch


def hairline_gaps(rng):
    size = rng.choice([4, 4, 5])
    cells = [2, rng.choice([2, 4])] + [0] * (size**2 - 2)
    rng.shuffle(cells)
    board = Board.from_rows(cells[first : first + size] for first in range(0, size**2, size))
    sketch, line = Sketch(rng, board), rng.choice(["white", "#bbada0", "#c4b8ab", "#555"])
    sketch.pen.rectangle(sketch.box, line)
    radius = rng.choice([0, 0, 6])
    for tile, box in sketch.cells(rng.choice([1, 1, 2])):
        sketch.pen.rounded_rectangle(box, radius, "#eee4da" if tile else "#cdc1b4")
        if tile:
            sketch.write(tile, box, "#776e65")
    if rng.random() < 0.6:  # On a phone's long page, the board is sought in a smaller copy.
        page = Image.new("RGB", (sketch.picture.width, 3000), "white")
        page.paste(sketch.picture)
        sketch.picture = page
    return sketch


def pale_digits(rng):
    sketch, paleness = Sketch(rng), rng.uniform(0.07, 0.2)
    shift = rng.uniform(-0.15, 0.15), rng.uniform(-0.22, 0.22)
    sketch.pen.rectangle(sketch.box, colour(sketch.hue, 0.7, 0.2))
    empty = colour(sketch.hue, rng.choice([0.66, 0.73]), 0.2)
    for tile, box in sketch.cells(rng.randint(4, 12)):
        fill = colour(sketch.hue + 0.01 * tile.bit_length(), 0.75, 0.3)
        sketch.pen.rounded_rectangle(box, 4, fill if tile else empty)
        if tile:
            sketch.write(tile, box, colour(sketch.hue, 0.75 + paleness, 0.3), shift, room=0.75)
    return sketch


LOOKS = [printed_zeros, pixel_font, outlined_tiles, hairline_gaps, pale_digits]


def sketches(look, count):
    return [look(Random(seed)) for seed in range(count)]
