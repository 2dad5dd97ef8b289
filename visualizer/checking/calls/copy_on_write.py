"""An `open` for a student's Python that spares the files outside the scratch folder."""

import builtins
import io
import os
import shutil
from pathlib import Path
from typing import Any

from visualizer.checking.scratch import below


def spare_old_files(root: Path, began: float) -> None:
    """From now on, a write to a file that is older than the check goes to a copy below `root`."""
    real_open = open

    def place(file: str | bytes | os.PathLike[str], mode: str) -> Path | None:
        """The copy to open instead, if any."""
        original = Path(os.path.realpath(os.fsdecode(file)))
        if original.is_relative_to(root) or not os.path.isfile(original):
            return None
        copy = below(root / ".written", original)
        if not copy.exists() and set(mode) & set("wa+") and original.stat().st_mtime < began:
            copy.parent.mkdir(parents=True, exist_ok=True)
            with real_open(original, "rb") as source, real_open(copy, "wb") as target:
                shutil.copyfileobj(source, target)
        return copy if copy.exists() else None

    def sparing_open(file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
        is_path = isinstance(file, str | bytes | os.PathLike)
        return real_open((is_path and place(file, mode)) or file, mode, *others, **options)

    vars(builtins)["open"] = vars(io)["open"] = sparing_open
