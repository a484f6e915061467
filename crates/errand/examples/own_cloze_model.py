"""Score a unigram model with errand: python3 own_cloze_model.py --train CHAINS"""

import json
import subprocess
import sys
from collections import Counter

cloze = ["errand", "scripts", "cloze", *sys.argv[1:]]
task = json.loads(subprocess.check_output([*cloze, "--write-items", "-"]))

answers = ""
for fold in range(task["folds"]):
    training = [story for story in task["stories"] if story["fold"] != fold]
    counts = Counter(e for s in training for chain in s["chains"] for e in chain)
    for item in task["items"]:
        if item["fold"] == fold:
            answers += json.dumps({"item": item["item"], "scores": counts}) + "\n"

cloze += ["--predictions", "-", "--per-item", "ranks.jsonl"]
subprocess.run(cloze, input=answers, text=True, check=True)
