"""The colour of a class that was given none: the usual one for its name, or one that stands apart."""

from __future__ import annotations

import colorsys
import math
import re
from collections.abc import Collection

_WATER = "#2F7FD6"
_USUAL = {
    _WATER: "water waterbody lake river pond sea ocean stream canal reservoir hydro pool agua río "
    "lago eau wasser 水 河 湖",
    "#1B6B35": "forest tree wood woodland canopy coniferous deciduous evergreen plantation bosque "
    "árbol árboles forêt wald 林 树",
    "#3FA34D": "vegetation vegetación végétation green park 植被",
    "#A6D96A": "grass grassland meadow pasture lawn herbaceous rangeland pasto prado pradera "
    "prairie wiese 草",
    "#8A9A3B": "shrub shrubland scrub bush heath matorral 灌",
    "#E3D565": "crop cropland agriculture agricultural farmland farm field arable rice paddy wheat "
    "maize cultivo acker 耕地 农田",
    "#B5BD3C": "orchard vineyard huerto viñedo 园地",
    "#4FB8A8": "wetland marsh swamp bog mangrove reed humedal 湿地",
    "#C9A677": "bare soil barren bareland dirt earth mud fallow suelo sol boden 裸",
    "#EFDFB0": "sand beach dune desert sediment arena playa sable 沙",
    "#8F8780": "rock rocky gravel stone scree quarry roca 岩",
    "#D6453D": "urban built builtup developed settlement residential town city urbano urbain "
    "siedlung 城 居民",
    "#9B59A8": "industrial industry commercial 工业",
    "#F2C91F": "building house roof rooftop footprint edificio bâtiment gebäude 建筑",
    "#8B5A2B": "road street highway track path carretera calle route strasse 路",
    "#6F747C": "pavement paved impervious asphalt concrete parking pavimento 不透水",
    "#4A3B52": "rail railway railroad 铁路",
    "#FAFDFF": "snow ice glacier nieve hielo neige schnee 雪 冰",
    "#E4D6F0": "cloud nube nuage wolke 云",
    "#2B2F3A": "shadow sombra ombre schatten 阴影",
    "#5C2320": "burnt burned burn fire quemado 火烧",
    "#CFCFCF": "background unclassified otro otros autre 其他 背景",
}
_BY_WORD = {word: colour for colour, words in _USUAL.items() for word in words.split()}
_NEGATIONS = {"no", "non", "not", "sin", "非"}
# None is blue, which readers take for water.
_SPARE = (
    *("#E7298A", "#FF7F0E", "#7B3FA0", "#19D3C5", "#F7A8C4", "#A50F15", "#C2A5E8"),
    *("#C8F03C", "#FFBE7D", "#6B6B14", "#E040FB", "#0B5D5D", "#FB6A5A", "#5E1046"),
)
_APART = 90  # by `distance`: what can be told apart at a glance
_LIGHTENINGS = (0, -0.16, 0.16, -0.3, 0.3)


def colour_for(name: str, taken: Collection[str]) -> str:
    """`name` is in lower case. Kinds of one thing get shades of its colour."""

    def room(colour: str) -> float:
        return min((distance(colour, other) for other in taken), default=math.inf)

    usual = _usual(name)
    for bases in ([usual] if usual else [], _SPARE):
        shades = [_lightened(colour, by) for by in _LIGHTENINGS for colour in bases]
        if free := next((shade for shade in shades if room(shade) >= _APART), None):
            return free
    return max(shades, key=room)


def colour_of_code(code: int) -> str:
    """Hues a golden angle apart, so that neighbouring codes differ."""
    return _text(
        colorsys.hsv_to_rgb((0.72 + code * 0.381966) % 1, 0.6, 0.9 - 0.2 * (code // 5 % 2))
    )


def colour_of_change(old: str, new: str) -> str:
    """The new class's colour with a tinge of the old, and dark enough to show on white."""
    red, green, blue = (
        (a + 3 * b) / 1020 for a, b in zip(bytes.fromhex(old[1:]), bytes.fromhex(new[1:]))
    )
    light = colorsys.rgb_to_hls(red, green, blue)[1]
    return _lightened(_text((red, green, blue)), min(0.52 - light, 0))


def distance(one: str, other: str) -> float:
    """In RGB, weighted roughly as the eye is."""
    pairs = zip((2, 4, 3), bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))
    return math.sqrt(sum(weight * (a - b) ** 2 for weight, a, b in pairs))


def _usual(name: str) -> str:
    """The last known word decides: a forest road is a road. Chinese has no spaces."""
    words = re.findall(r"[^\W\d_]+", name)
    if _NEGATIONS & {*words[:1], name[:1]}:
        return _BY_WORD["background"]
    known = [each for word in words for each in (word[:-1] * word.endswith("s"), word)]
    known += sorted((word for word in _BY_WORD if word >= "一" and word in name), key=len)
    return next((_BY_WORD[word] for word in reversed(known) if word in _BY_WORD), "")


def _lightened(colour: str, by: float) -> str:
    hue, light, saturation = colorsys.rgb_to_hls(*(v / 255 for v in bytes.fromhex(colour[1:])))
    return _text(colorsys.hls_to_rgb(hue, min(max(light + by, 0.08), 0.97), saturation))


def _text(rgb: tuple[float, float, float]) -> str:
    return "#" + bytes(round(255 * part) for part in rgb).hex().upper()
