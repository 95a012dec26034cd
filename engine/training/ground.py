"""Where the scenes of a run show the same ground, such as two dates or overlapping tiles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
import shapely

from ..geo.projection import WGS84, is_on_earth, reproject
from ..geo.shapes import Region, onto_grid, onto_ground
from ..imagery.scene import Scene
from ..labels.label_map import Spot, blocks_over

_Key = TypeVar("_Key")


class SharedGround:
    def __init__(self, scenes: Sequence[Scene], share_labels: bool) -> None:
        """Scenes with no CRS share ground if they `share_labels`, or are the same image."""
        self._scenes = scenes
        self.neighbours: dict[int, list[int]] = defaultdict(list)
        if len(scenes) > 1:
            frames = [
                "Earth"
                if is_on_earth(scene.grid.crs)
                else ""
                if share_labels or scene.native.is_referenced
                else scene.fingerprint
                for scene in scenes
            ]
            for frame, members in _grouped(frames).items():
                boxes = np.array([_box(scenes[index], frame == "Earth") for index in members])
                for one, other in shapely.STRtree(boxes).query(boxes).T.tolist():
                    if one != other:
                        self.neighbours[members[one]].append(members[other])

    def elsewhere(self, spots: Iterable[Spot], only_later: bool = False) -> dict[int, Region]:
        """The ground of these spots on each other scene that shows some of it."""
        found = defaultdict(list)
        spots = [spot for spot in spots if spot.scene in self.neighbours]
        for scene, members in _grouped([spot.scene for spot in spots]).items():
            grid = self._scenes[scene].grid
            ground = onto_ground(
                shapely.box(*np.transpose([spots[n].window.bounds for n in members])), grid
            )
            for other in self.neighbours[scene]:
                if other > scene or not only_later:
                    found[other].append(onto_grid(ground, grid.crs, self._scenes[other].grid))
        return {scene: Region(np.concatenate(shapes)) for scene, shapes in found.items()}

    def blocks_under(self, scene: int, region: Region) -> list[Spot]:
        whole = self._scenes[scene].window
        windows = (Region(np.array([shape])).window for shape in region.shapes)
        return list(dict.fromkeys(b for each in windows for b in blocks_over(scene, each, whole)))


def _grouped(keys: Sequence[_Key]) -> dict[_Key, list[int]]:
    groups = defaultdict(list)
    for index, key in enumerate(keys):
        groups[key].append(index)
    return groups


def _box(scene: Scene, in_degrees: bool) -> shapely.Geometry:
    points = scene.grid.to_world(scene.grid.lattice(5))
    if in_degrees:
        points = reproject(points, scene.grid.crs, WGS84)
        points[:, 0] = (points[:, 0] + 180) % 360 - 180
        if not np.isfinite(points).all() or np.ptp(points[:, 0]) > 180:
            return shapely.box(-180, -90, 180, 90)
    return shapely.box(*points.min(axis=0), *points.max(axis=0))
