"""The modules behind agora_client.py.

The kit joins them into one file, so they import each other only as `from .module import name`,
and no two of them define the same top-level name.
"""
