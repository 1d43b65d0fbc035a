"""The client's half of a patch."""

import copy


def apply(value, patch):
    """As docs/protocol.md says."""
    root = {"": copy.deepcopy(value)}
    for path, *new in patch:
        *parents, last = ["", *path]
        place = root
        for key in parents:
            place = place[key]
        if new:
            place[last] = new[0]
        else:
            del place[last]
    return root[""]
