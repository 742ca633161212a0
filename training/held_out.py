"""What the adapters never hear, so that the listener's decision can be fitted on it."""

# Children of speechocean762.
SPEAKERS = ("0053", "0070", "0075", "0103", "1042", "1044", "3046", "3049", "3088", "5195")
HOUSES = ("old-home", "ranch-house")
KITCHEN_FROM = 35  # seconds into the recording


def noises(folder, *folds):
    """Returns the paths of ESC-10's clips in those folds.

    The adapters hear folds 1 and 2, and the listener 3. The rest are for measuring.
    """
    paths = sorted((folder / "noises").iterdir())
    return [path for path in paths if int(path.stem.split("-")[-3]) in folds]
