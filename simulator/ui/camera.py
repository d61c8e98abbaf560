"""Which part of a large drawing the window shows."""

from attrs import define

from simulator.core.frames import CELL_WIDTH, Line, Place
from simulator.ui.frame_history import Extent, FrameHistory
from simulator.ui.overview import overview

PAN_STEPS = 3  # to cross the window


@define
class Camera:
    shows_whole: bool = False
    follows_rival: bool = False
    panned_to: Place | None = None

    def draw(self, history: FrameHistory, frame: int, height: int, width: int) -> list[Line]:
        if self.shows_whole:
            return overview(history, frame, height, width)
        return history.drawing(frame, self._window(history, frame, height, width))

    def pan(self, way: Place, history: FrameHistory, frame: int, height: int, width: int) -> None:
        """From the middle of the window, so that pushing against an edge leaves nothing to take back."""
        window = self._window(history, frame, height, width)
        row, column = (
            span[len(span) // 2] + sign * max(len(span) // PAN_STEPS, 1) for span, sign in zip(window, way, strict=True)
        )
        self.shows_whole, self.panned_to = False, (row, column)

    def follow_next(self, has_rival: bool) -> None:
        """Come back to the seat that was followed, or else go to the other."""
        if not self.shows_whole and not self.panned_to:
            self.follows_rival = has_rival and not self.follows_rival
        self.shows_whole, self.panned_to = False, None

    def _window(self, history: FrameHistory, frame: int, height: int, width: int) -> Extent:
        caption = history.captions[frame]
        centre = self.panned_to or (self.follows_rival and caption.rival) or caption.focus
        return history.extent(frame).window(centre, height, max(width // CELL_WIDTH, 1))
