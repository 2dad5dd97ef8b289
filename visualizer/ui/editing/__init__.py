"""What the editor's tools share. Each kind of puzzle has its own in `kinds/<kind>/tools.py`."""
