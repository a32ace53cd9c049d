"""The SSH gateway, which runs the client for visitors who have only `ssh`.

`gateway.py` listens and authenticates, `channel.py` carries one session's bytes, and `visit.py`
runs the client on them. Nothing here starts a program, and a visitor's view is given no files.
"""
