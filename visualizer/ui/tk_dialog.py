"""The system's file dialog, as a program of its own: Tk and SDL cannot share a process on macOS."""

import json
import sys


def main() -> None:
    import tkinter
    from tkinter import filedialog

    wish = json.loads(sys.argv[1])
    root = tkinter.Tk()
    root.withdraw()
    root.attributes("-topmost", True)
    if wish["name"]:
        path = filedialog.asksaveasfilename(
            title=wish["title"], initialdir=wish["folder"], initialfile=wish["name"], confirmoverwrite=False
        )
    else:
        path = filedialog.askopenfilename(title=wish["title"], initialdir=wish["folder"])
    print(json.dumps(path or ""))


if __name__ == "__main__":
    main()
