"""Ranks with too little address space for the stacks of their threads."""

from cli.client import has
from cluster import ranks
from cluster.wheels import wheels


def test_mail_is_stored_where_no_further_thread_can_be_had():
    _, _, *command = ranks.rank_command(2, wheels(), "--count-states", "--threads=3")
    confined = ("sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh")
    has(ranks.finish(ranks.start("-n", "2", *confined, *command)).stdout, f"states: {9**5}")
