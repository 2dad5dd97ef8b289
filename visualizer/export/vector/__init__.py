"""Writes drawings as SVG and PDF: shapes and real text, with fonts cut down to what each document uses."""
