from pathlib import Path

RELEASES = sorted(p.parent for p in Path(__file__).parent.glob("*/metrics.json"))
