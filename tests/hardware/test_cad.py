"""Measures the meshes that OpenSCAD really makes."""

import math
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
import trimesh

from hardware import export
from vision.dice import MOST_DICE

BED = 220
DIE = 16
RIBBON = 500

pytestmark = pytest.mark.skipif(not shutil.which("openscad"), reason="OpenSCAD is not installed")


def shared_volume(one, other):
    common = trimesh.boolean.intersection([one, other])
    with np.errstate(all="ignore"):  # Parts that only touch have no centre of mass in common.
        return common.volume


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return Model(tmp_path_factory.mktemp("stl"))


class Model:
    def __init__(self, folder):
        self.layout = export.layout()
        places = [*self.layout["printed"], *self.layout["bought"], ("sight", np.eye(4))]
        names = list(dict(places))
        with ThreadPoolExecutor(2) as pool:
            files = pool.map(lambda name: export.export_part(name, folder), names)
        meshes = dict(zip(names, map(trimesh.load_mesh, files), strict=True))
        self.on_the_bed = {name: meshes[name] for name, _ in self.layout["printed"]}
        self.placed = [(name, meshes[name].copy().apply_transform(at)) for name, at in places]

    def __getitem__(self, name):
        return dict(self.placed)[name]


def test_parts_are_printable(model):
    for name, mesh in model.on_the_bed.items():
        assert mesh.is_volume, f"{name} is not watertight"
        assert mesh.extents.max() <= BED, f"{name} is too big"
        assert mesh.bounds[0, 2] == pytest.approx(0, abs=1e-3), f"{name} does not lie on the bed"
        overhanging = (mesh.face_normals[:, 2] < -0.75) & (mesh.triangles_center[:, 2] > 0.01)
        # The roof of the mast's tube is a short bridge; elsewhere there are only small holes.
        if name != "mast":
            assert mesh.area_faces[overhanging].sum() < 100, f"{name} needs supports"


def test_nothing_collides(model):
    """One of the parts is the camera's line of sight."""
    plugged_in = [{"ribbon", "camera"}, {"ribbon", "pi"}]
    collisions = [
        (name, other_name)
        for (name, mesh), (other_name, other) in combinations(model.placed, 2)
        if {name, other_name} not in plugged_in and shared_volume(mesh, other) > 0.5
    ]
    assert collisions == []


def test_it_stands_on_the_table(model):
    assert min(mesh.bounds[0, 2] for _, mesh in model.placed) == pytest.approx(0, abs=0.01)
    for feet, carried in [("tray", ("mast", "lamp")), ("stand", ("display", "pi", "lid"))]:
        points = model[feet].vertices
        on_table = points[points[:, 2] < 0.01, :2]
        meshes = [model[name] for name in (feet, *carried)]
        centre = np.average([m.center_mass[:2] for m in meshes], 0, [m.volume for m in meshes])
        assert np.all((on_table.min(0) + 15 < centre) & (centre < on_table.max(0) - 15)), feet


def test_the_camera_sees_forty_dice(model):
    camera, felt = model["camera"].vertices, model["felt"].bounds
    lens = camera[camera[:, 2] < camera[:, 2].min() + 0.01].mean(axis=0)
    spread = np.tan(np.radians(model.layout["field_of_view"]) / 2)
    height = lens[2] - felt[1, 2]
    reach = np.abs(felt[:, :2] - lens[:2]).max(axis=0)
    assert np.all(reach + 5 <= (height - DIE) * spread), "a die by the wall is out of view"
    assert DIE * model.layout["picture_size"][0] / (2 * height * spread[0]) >= 60
    # However each die is turned.
    assert np.prod(model["felt"].extents[:2] // (DIE * math.sqrt(2))) >= MOST_DICE


def test_the_ribbon_reaches(model):
    route = np.linalg.norm(np.diff(model.layout["ribbon"], axis=0), axis=1).sum()
    assert route + 25 <= RIBBON


def test_the_case_is_vented(model):
    lid = model.on_the_bed["lid"]
    assert lid.volume / np.prod(lid.extents) < 0.75
