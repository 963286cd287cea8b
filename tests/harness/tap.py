"""Report cases to meson in the Test Anything Protocol."""

import sys


def report(outcomes):
    """Print each (name, complaint) pair, a complaint of None being a pass, and exit."""
    count = failures = 0
    for count, (name, complaint) in enumerate(outcomes, 1):
        print(f"{'ok' if complaint is None else 'not ok'} {count} - {name}", flush=True)
        if complaint is not None:
            failures += 1
            print(f"{name}: {complaint}", file=sys.stderr)
    print(f"1..{count}")
    sys.exit(0 if count and not failures else 1)
