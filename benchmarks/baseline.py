"""The usual way to find pips, against which the reader and the motion watcher are timed."""

import cv2


def blob_recipe(picture):
    """Grey, median blur, blob detector. The blur is OpenCV's fast 5 x 5; a 7 x 7 costs double."""
    grey = cv2.medianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 5)
    return cv2.SimpleBlobDetector.create().detect(grey)
