"""A cache of bounded size."""

from __future__ import annotations

from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """Forgets what was used longest ago, once the sizes add up to more than `room`."""

    def __init__(self, room: float) -> None:
        self._free = room
        self._entries: dict[Key, tuple[Value, int]] = {}

    def get(self, key: Key) -> Value | None:
        if key not in self._entries:
            return None
        self._entries[key] = self._entries.pop(key)
        return self._entries[key][0]

    def put(self, key: Key, value: Value, size: int = 1) -> None:
        """For a key that it does not hold."""
        self._entries[key] = value, size
        self._free -= size
        while self._free < 0:
            self._free += self._entries.pop(next(iter(self._entries)))[1]
