# A counter behind the batch protocol: one JSON request a line in, one JSON reply a line out.
import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    count = request["setup"]["start"]
    frames = [f"state: {count}"]  # One frame for the start, then one for each step.
    for verb, amount in request["script"]:
        count = count + amount if verb == "add" else max(0, count - amount)
        frames.append(f"result: {count}\nstate: {count}")
    print(json.dumps({"id": request["id"], "frames": frames}), flush=True)
