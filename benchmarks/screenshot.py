"""How long a phone's screenshot takes to read: `python -m benchmarks.screenshot`."""

import io
from statistics import median

import pygame
from PIL import Image

from game import Game
from tests.common import played, timed
from ui.core.themes import THEMES
from ui.screenshot.reading import read_screenshot
from ui.window.view.canvas import Canvas
from ui.window.view.drawing import draw
from ui.window.view.fonts import text_width
from ui.window.view.layout import arrange
from ui.window.view.scene import Scene

PHONE = (1170, 2532)


def main() -> None:
    pygame.font.init()
    scene, surface = (
        Scene(THEMES["light"], played(Game.new(seed=1), 80).board),
        pygame.Surface(PHONE),
    )
    draw(Canvas(surface), scene, arrange(*PHONE, scene, text_width), 0)
    Image.frombytes("RGB", PHONE, pygame.image.tobytes(surface, "RGB")).save(
        file := io.BytesIO(), "PNG"
    )
    assert read_screenshot(file.getvalue()).sure_board() == scene.board
    reading = median(timed(lambda: read_screenshot(file.getvalue())) for _ in range(9))
    decoding = median(timed(lambda: Image.open(file).load()) for _ in range(9))
    print(f"A phone's screenshot: {reading:.2f} s, {reading / decoding:.0f} times decoding it")


if __name__ == "__main__":
    main()
