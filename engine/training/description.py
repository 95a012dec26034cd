"""The card of the model that a run will make."""

from __future__ import annotations

from dataclasses import replace
from itertools import zip_longest

from ..arrays.expectation import rounded
from ..contract.classes import HIDDEN, fold
from ..contract.jobs import Training
from ..imagery.matching import positions_of
from ..labels.places import record_places
from ..model.card import ModelCard
from ..network.design import Parts
from ..teaching.features import COARSE_METRES
from .material import Material


def card_for(material: Material, options: Training, base: ModelCard | None) -> ModelCard:
    scaling, first = material.scaling(), material.scenes[0]
    is_label = material.survey.lookup < HIDDEN
    places = record_places(material.scenes, material.training, material.held_out, is_label)
    resolution = next(filter(None, (scene.grid.resolution for scene in material.scenes)), None)
    classes = tuple(material.survey.classes)
    resolution = options.resolution or (resolution and rounded(resolution))
    positions, roles = positions_of(first), tuple(band.role for band in first.bands)
    is_chosen = bool(options.bands) and first.source.palette is None
    bands = positions if is_chosen or positions != tuple(range(1, len(first.offered) + 1)) else ()
    is_coarse = (resolution or 0) >= COARSE_METRES
    if base is None:
        return ModelCard(
            architecture=options.architecture,
            size=options.size,
            classes=classes,
            scaling=scaling,
            visible=first.visible,
            bands=bands,
            resolution=resolution,
            roles=roles,
            places=tuple(places),
            parts=Parts(is_coarse, fixed_gates=material.has_few_labels, gauge=True),
            objects=tuple(material.objects),
        )
    kept = base.scaling
    if base.reads_stored_values and any(band.is_scaled for band in first.bands):
        kept = kept.converted(*zip(*((b.scale, b.offset) for b in first.bands), strict=True))
    if not kept.suits(scaling) or kept.band_in_other_units(scaling) is not None:
        kept = scaling
    objects = {each.code: each for each in (*base.objects, *material.objects)}
    return replace(
        base,
        objects=() if fold(options.objects) == "none" else tuple(objects.values()),
        classes=classes,
        bands=bands,
        resolution=resolution or (base.resolution and rounded(base.resolution)),
        scaling=kept,
        roles=tuple(new or old for new, old in zip_longest(roles, base.roles, fillvalue="")),
        reads_stored_values=False,
        parts=replace(base.parts, detail=base.parts.detail or is_coarse, gauge=True),
        places=tuple(dict.fromkeys([*base.places, *places])),
    )
