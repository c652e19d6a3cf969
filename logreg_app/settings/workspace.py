"""A visitor's settings for every data set: the one in use, and the others on a shelf.

What was chosen for one data set never acts on another, and is still there on coming back.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from logreg_app.settings.fields import Scope
from logreg_app.settings.schema import DEFAULTS, Settings
from logreg_app.settings.sections.source import UPLOAD

SHELF_SIZE = 16


@dataclass(frozen=True)
class Workspace:
    settings: Settings = DEFAULTS
    shelf: tuple[Settings, ...] = ()  # the last one used comes first

    def changed(self, **changes: Any) -> "Workspace":
        """A change of `data` brings back what was chosen for that data set."""
        data = changes.get("data", self.settings.data)
        now = self
        if data != self.settings.data:
            now = self.opened(self.find(lambda kept: kept.data == data) or Settings(data=data))
        return replace(now, settings=now.settings.changed(**changes))

    def find(self, is_wanted: Callable[[Settings], bool]) -> Settings | None:
        return next(filter(is_wanted, self._all()), None)

    def opened(self, chosen: Settings) -> "Workspace":
        """With another data set's settings in use. Tabs and language stay as they are."""
        others = [kept for kept in self._all() if _identity(kept) != _identity(chosen)]
        settings = replace(chosen, **self.settings.of(Scope.page, Scope.visitor))
        return Workspace(settings, _worth_keeping(others))

    def in_experiment(self, name: str, changes: Mapping[str, Any]) -> "Workspace":
        """It starts from the defaults, so that what it claims always holds."""
        own = self.settings.of(Scope.visitor)
        return Workspace(Settings(experiment=name, **changes, **own), self._all())

    def after_experiment(self) -> "Workspace":
        before, *others = self._all() or (DEFAULTS,)
        return Workspace(replace(before, **self.settings.of(Scope.visitor)), tuple(others))

    def _all(self) -> tuple[Settings, ...]:
        """An experiment is not among them: nothing done in one is kept."""
        if self.settings.experiment:
            return self.shelf
        return Settings(**self.settings.of(Scope.data_set, Scope.page)), *self.shelf


def _identity(settings: Settings) -> tuple[object, ...]:
    if settings.data != UPLOAD:
        return (settings.data,)
    return (settings.data, settings.file or settings.file_shape)  # version 1 knew only the shape


def _worth_keeping(shelf: list[Settings]) -> tuple[Settings, ...]:
    own = (Settings(**kept.of(Scope.data_set)) for kept in shelf)
    return tuple(kept for kept in own if kept != Settings(data=kept.data))[:SHELF_SIZE]
