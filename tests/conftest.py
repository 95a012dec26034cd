import os
import sys

import pytest

from scripts import DATA, synthetic
from tests.helpers import train

EXIT_STATUS = pytest.StashKey[int]()


def pytest_sessionfinish(session, exitstatus):
    session.config.stash[EXIT_STATUS] = int(exitstatus)


@pytest.hookimpl(tryfirst=True)
def pytest_unconfigure(config):
    """Exit with pytest's own status, before Python frees what is left of QGIS and GDAL.

    QGIS has shut GDAL down by now, so freeing a dataset or a layer would crash.
    """
    if EXIT_STATUS in config.stash:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(config.stash[EXIT_STATUS])


@pytest.fixture(scope="session", autouse=True)
def own_graph_cache(tmp_path_factory):
    """The pretrained encoder stays in the user's cache; graphs and ledgers of test models do not."""
    cache = os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))
    os.environ.setdefault("HF_HOME", os.path.join(cache, "huggingface"))
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip(f"the real data is not at {DATA}; set DCAM_DATA")
    return DATA


@pytest.fixture(scope="session")
def town():
    return synthetic.make_town(512)


@pytest.fixture(scope="session")
def image(town, tmp_path_factory):
    return synthetic.write_raster(tmp_path_factory.mktemp("town") / "town.tif", town.image)


@pytest.fixture(scope="session")
def labels(town, tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "labels.gpkg"
    return synthetic.write_labels(path, synthetic.some_labels(town, 30))


@pytest.fixture(scope="session")
def model(image, labels, tmp_path_factory):
    return train(tmp_path_factory.mktemp("model"), image, labels, steps=120)[0]
