"""A magenta patch beside the tray, which stands for a hand or a face that must not be kept."""


def with_bystander(picture):
    marked = picture.copy()
    height, width = picture.shape[:2]
    marked[: height // 16, : width // 12] = (255, 0, 255)
    return marked


def shows_bystander(picture):
    blue, green, red = picture.transpose(2, 0, 1)
    return bool(((blue > 180) & (green < 80) & (red > 180)).any())
