"""Whether the lens is calibrated, and a calibration that is under way."""

from typing import Any

from calibration import PictureError
from calibration.lens import lens_for
from calibration.table import Lens
from companion.setup.advice import Finding
from companion.setup.waving import ENOUGH, Waving

_REFOCUSED = "The camera has been refocused since its lens was calibrated. Calibrate it again, or forget that."


class LensStep:
    """Each lens gets one of its own. `note` is what to say while all is well."""

    def __init__(self, note: str = "Calibrated.") -> None:
        self.waving: Waving | None = None
        self.refocused = False
        self._note = note

    def finish(self) -> tuple[Lens, "LensStep"]:
        result = (self.waving or Waving()).finish()
        agreement = f"Calibrated: {len(result.used)} views agree to {result.error:.2f} pixels."
        return result.lens, LensStep(" ".join([agreement, *result.warnings]))

    def view(self, lens: Lens | None, picture_size: tuple[int, int] | None) -> dict[str, Any]:
        waving = self.waving
        return {
            "verdict": self._verdict(lens, picture_size),
            "waving": waving
            and {
                "views": len(waving.views),
                "enough": ENOUGH,
                "coverage": waving.coverage,
                "corners": waving.latest.pixels if waving.latest else [],
                "prompt": waving.prompt,
            },
        }

    def _verdict(self, lens: Lens | None, picture_size: tuple[int, int] | None) -> Finding:
        if lens is None:
            return Finding("Lens", None, "Not calibrated.")
        try:
            lens_for(lens, picture_size or lens.image_size)
        except PictureError as error:
            return Finding("Lens", False, str(error))
        return Finding("Lens", not self.refocused, _REFOCUSED if self.refocused else self._note)
