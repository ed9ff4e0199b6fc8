"""Looks up the characters at a `tray`."""


def figures(tray, name):
    (row,) = (row for row in tray.view().spotlight.status if row.title == name)
    return {stat.label: stat.value for stat in row.stats}


def id_of(tray, name):
    return next(each.id for each in tray.client.characters() if each.name == name)
