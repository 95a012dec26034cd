import random

import pytest

from dcam.engine.contract.classes import STANDARD, LandClass, Meaning, number_classes
from dcam.engine.errors import DcamError
from dcam.engine.jobs import Labels, LegendRow
from dcam.engine.labels.legend import LabelValue, Legend, read_legend
from dcam.engine.labels.pairs import find_pairs

CLEAN = "value,class,color\n1,Forêt,#00AA00\n#ff0000,building,\nRail,unlabelled,\n"
VALUES = [LabelValue("1"), LabelValue("7", "#FF0000"), LabelValue("rail ")]


def numbered(titles, base=()):
    return [(each.code, each.name) for each in number_classes(map(Meaning, titles), base)]


def legend(tmp_path, text, encoding="utf-8"):
    (tmp_path / "legend.csv").write_bytes(text.encode(encoding))
    return Legend(Labels(legend_file=str(tmp_path / "legend.csv")))


@pytest.mark.parametrize("seed", range(5))
def test_names_get_the_same_codes_in_any_order(seed):
    titles = [
        "Building",
        "building ",
        "BUILDING",
        "水体",
        "Forêt",
        "forêt ",
        "Road",
        "Sand",
        "Étang",
    ]
    random.Random(seed).shuffle(titles)
    assert numbered(titles) == [
        (2, "building"),
        (4, "road"),
        (5, "Étang"),
        (6, "Forêt"),
        (7, "Sand"),
        (8, "水体"),
    ]


def test_numbers_stay_numbers_and_get_no_names():
    assert numbered(["523", " 3", "3.0", "0", "255"]) == [(0, ""), (3, ""), (255, ""), (523, "")]


def test_a_base_keeps_its_codes():
    base = [STANDARD[4], LandClass(5, "Sand", "#000000")]
    assert numbered(["Ice", "sand", "water"], base) == [
        (4, "road"),
        (5, "Sand"),
        (3, "water"),
        (6, "Ice"),
    ]


@pytest.mark.parametrize(
    ("titles", "base", "cause"),
    [
        (["1", "road"], (), "legend"),
        (["1", "2"], STANDARD, "legend"),
        (["-1", "2"], (), "-1"),
        (map(str, range(255)), (), "limit is 254"),
    ],
)
def test_classes_that_cannot_be_numbered(titles, base, cause):
    with pytest.raises(DcamError, match=cause):
        numbered(titles, base)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("value,class,color", " Value , CLASS ,Colour"),
        "My legend,,\n,,\n" + CLEAN.replace("\n", "\n,,\n\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("1,", "1.00,"),
        CLEAN.replace("1,", '"1,0",'),
        CLEAN.replace("\n", ",note\n"),
        "class,color,value\nForêt,#00aa00,1\nbuilding,,#FF0000\nunlabelled,,RAIL",
    ],
)
def test_a_legend_reads_alike_however_it_was_saved(tmp_path, text):
    assert legend(tmp_path, text).meanings(VALUES) == [
        Meaning("Forêt", "#00AA00"),
        Meaning("building"),
        None,
    ]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (CLEAN, "cp1252", "UTF-8"),
        (CLEAN, "utf-16", "UTF-8"),
        ("1,a\n2,b", "utf-8", "header"),
        (CLEAN + "1,road,", "utf-8", "two classes"),
        (CLEAN + "2,road,red", "utf-8", "#RRGGBB"),
        ("value,class\n1,a", "utf-8", "lacks these label values: 7, rail"),
    ],
)
def test_a_legend_that_cannot_be_used_says_why(tmp_path, text, encoding, cause):
    with pytest.raises(DcamError, match=cause):
        legend(tmp_path, text, encoding).meanings(VALUES)


def test_a_table_renames_some_values_and_leaves_the_rest():
    table = Legend(Labels(legend_rows=(LegendRow("hydro", "water"),)))
    assert table.meanings([LabelValue("Hydro"), LabelValue("Road")]) == [
        Meaning("water"),
        Meaning("Road"),
    ]


def test_fuzzed_legends_fail_only_with_our_error(tmp_path):
    chance, outcomes = random.Random(0), set()
    for _ in range(1500):
        content = bytearray(CLEAN.encode())
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(content))
            content[at : at + chance.randrange(3)] = chance.choice(
                [b'"', b"\0", b"\n", b",", b"\xff", b"9" * 5000, b"{x}"]
            )
        (tmp_path / "legend.csv").write_bytes(content)
        try:
            meanings = Legend(Labels(legend_file=str(tmp_path / "legend.csv"))).meanings(VALUES)
            outcomes.add(bool(number_classes(filter(None, meanings))))
        except DcamError as error:
            outcomes.add(not str(error))
    assert outcomes == {True, False}


def test_a_huge_legend_is_refused(tmp_path):
    (tmp_path / "legend.csv").write_text("1,a\n" * 300_000)
    with pytest.raises(DcamError, match="limit"):
        read_legend(str(tmp_path / "legend.csv"))


def paired(folder, *names):
    for name in names:
        (folder / name).touch()
    return {
        image[len(str(folder)) + 1 :]: label[len(str(folder)) + 1 :]
        for image, label in find_pairs(str(folder))
    }


def test_ccf_folders_pair_up(tmp_path):
    pairs = {
        "1.png": "1_class.png",
        "1_8bits.png": "1_class_8bits.png",
        "train1.png": "train1_labels_8bits.png",
        "train10.png": "train10_labels.png",
        "A.JPG": "a_Mask.tif",
    }
    assert (
        paired(
            tmp_path, *pairs, *pairs.values(), "._1.png", "notes.txt", "train10_labels_8bits.png"
        )
        == pairs
    )


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["a.png", "b.png", "a_mask.png"], "no label file: b.png"),
        (["a.png", "a_mask.png", "a_labels.tif"], "a_labels.tif, a_mask.png"),
    ],
)
def test_an_image_needs_exactly_one_label_file(tmp_path, names, cause):
    with pytest.raises(DcamError, match=cause):
        paired(tmp_path, *names)
