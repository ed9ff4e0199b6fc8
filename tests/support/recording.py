"""A short video of a roll, its push and the next roll."""

import cv2

from tests.support.camera import stage
from vision.synthetic.film import Film

SIZE, FPS = (640, 480), 10
ROLLS = [(False, [2, 6], [4]), (True, [5, 6], [2, 3]), (False, [1, 3, 4], [])]


def record(path):
    film = Film(stage(SIZE), FPS)
    film.wait(0.4)
    _, *loose = film.throw(base=[6, 2], stress=[4])
    film.wait(0.4)
    film.lift(*loose)
    film.throw(base=[5], stress=[2, 3])
    film.wait(0.4)
    film.sweep()
    film.throw(base=[1, 3, 4])
    film.wait(0.4)
    return write_video(path, (frame.picture for frame in film.frames()))


def write_video(path, pictures):
    writer = cv2.VideoWriter(
        str(path), cv2.CAP_OPENCV_MJPEG, cv2.VideoWriter.fourcc(*"MJPG"), FPS, SIZE
    )
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return path
