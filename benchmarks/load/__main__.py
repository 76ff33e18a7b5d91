import argparse
import asyncio
import gc

from benchmarks.load import crash, one_class, practice, school
from oddice.app.server.network import allow_many_files

PARTS = ("class", "practice", "school", "crash")

parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
parser.add_argument("--only", choices=PARTS, help="run one part")
parser.add_argument("--rooms", type=int, default=20, help="of 30 students each (default: 20)")
parser.add_argument("--seconds", type=float, default=120, help="of clicking (default: 120)")
parser.add_argument("--no-voila", action="store_true", help="leave out stock Voilà")
options = parser.parse_args()

allow_many_files()
# A full collection in the clients would be counted as the server's delay.
gc.disable()
if options.only in (None, "class"):
    asyncio.run(one_class.run(with_voila=not options.no_voila))
if options.only in (None, "practice"):
    asyncio.run(practice.run(options.seconds))
if options.only in (None, "school"):
    asyncio.run(school.run(options.rooms, options.seconds))
if options.only in (None, "crash"):
    asyncio.run(crash.run(options.rooms))
