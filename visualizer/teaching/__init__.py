"""Puts a recording into words: narration, chapters, reasons, the quiz and the comparison."""
