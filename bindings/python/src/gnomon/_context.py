"""A gn_context: its life, its lock, and its log as exceptions and warnings."""
from __future__ import annotations

import operator
import os
import threading
import warnings
import weakref
from typing import Any, Callable

from . import _abi
from ._abi import lib
from ._errors import Error, ShadowWarning


class Context:
    """Hold `lock` round each `call`, and round whatever must agree with the library's state."""

    def __init__(self, threads: int | None, **fields: Any) -> None:
        count = 0 if threads is None else operator.index(threads)
        if not 0 <= count < 1 << 32:
            raise ValueError(f"threads is {count}; leave it out to use every core")
        self.lock = threading.RLock()
        log: list[tuple[int, bytes]] = []
        callback = _abi.gn_log_callback(lambda _, code, text: log.append((code, text)))
        self._log = log
        self._desc = _abi.gn_context_desc(log=callback, threads=count, **fields)  # Keeps callbacks.
        self._pointer = lib.gn_create(self._desc)
        self._report()
        self._destroy = weakref.finalize(self, lib.gn_destroy, self._pointer)
        self._destroy.atexit = False  # A daemon thread may still be in a call.
        if "get_proc" in fields:
            self._destroy.detach()  # The collector may run while another GL context is current.
        with _registry_lock:
            _registry.add(self)

    def check_open(self) -> None:
        if not self._pointer:
            raise ValueError("The scene is closed")

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self.check_open()
        result = function(self._pointer, *arguments)
        if self._log:
            self._report()
        return result

    def close(self) -> None:
        pointer, self._pointer = self._pointer, None
        self._destroy.detach()
        lib.gn_destroy(pointer)

    def _report(self) -> None:
        entries = self._log.copy()
        self._log.clear()
        for code, text in entries:
            message, name = text.decode(errors="replace"), lib.gn_result_name(code).decode()
            if name == "GN_ERROR_OUT_OF_MEMORY":
                raise MemoryError(message)
            if code < _abi.FIRST_WARNING:
                raise Error(message, name)
            warnings.warn(message, ShadowWarning)


# A fork waits for other threads' calls to end, or the child would get a context that is half
# changed and locked for ever.
_registry: weakref.WeakSet[Context] = weakref.WeakSet()
_registry_lock = threading.Lock()
_locked: list[Context] = []


def _lock_all() -> None:
    _registry_lock.acquire()
    for context in list(_registry):
        context.lock.acquire()
        _locked.append(context)


def _unlock_all() -> None:
    while _locked:
        _locked.pop().lock.release()
    _registry_lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_lock_all, after_in_parent=_unlock_all, after_in_child=_unlock_all)
