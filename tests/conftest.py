import gc
import os
from functools import lru_cache
from unittest.mock import patch

import pytest
from filelock import FileLock
from osgeo import gdal
from qgis.core import QgsMapLayer, QgsProcessingContext
from qgis.PyQt import sip

from scripts import DATA, synthetic  # isort: skip (it makes dcam importable)
from dcam.engine.contract.sizes import SIZES
from dcam.engine.prediction import runners
from tests.helpers import train

gc.set_threshold(100_000)  # as the worker does
_RECIPE = SIZES["fast"].recipe
_WHOLE_BATCH = _RECIPE.batch


@pytest.fixture(scope="session", autouse=True)
def closed_before_qgis_exits(qgis_app):
    """QGIS shuts GDAL down as it exits, and a dataset that is freed after that crashes."""
    yield
    gc.collect()
    for each in gc.get_objects():
        # Sources that were opened outside of a job, or by a Dask worker's copy of the engine.
        if type(each) is gdal.Dataset and each.this is not None and each.thisown:
            each.Close()
        # QGIS never frees the traceback of an algorithm that failed, nor the layers in its frames.
        is_of_qgis = issubclass(type(each), (QgsProcessingContext, QgsMapLayer))
        if is_of_qgis and sip.ispyowned(each) and not sip.isdeleted(each):
            sip.delete(each)


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def own_graph_cache(tmp_path_factory, shared_folder):
    """The pretrained encoder stays in the user's cache; graphs and ledgers of test models do not."""
    cache = os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))
    os.environ.setdefault("HF_HOME", os.path.join(cache, "huggingface"))
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["XDG_DATA_HOME"] = str(shared_folder / "data")


@pytest.fixture(scope="session", autouse=True)
def thrift():
    """Half batches, since the town is easy, and each graph loaded once. Workers have neither."""
    sessions = lru_cache(4)(runners.OnnxSession)
    with patch.dict(vars(_RECIPE), batch=8), patch.object(runners, "OnnxSession", sessions):
        yield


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
def model(image, labels, shared_folder):
    """By the real recipe, and once for all the processes of a run."""
    path = shared_folder / "model.dcam"
    with FileLock(f"{path}.lock"), patch.dict(vars(_RECIPE), batch=_WHOLE_BATCH):
        return str(path) if path.exists() else train(shared_folder, image, labels, steps=120)[0]
