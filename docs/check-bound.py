#!/usr/bin/env python3
"""Checks the bound of `myrmex schedule --etc`, and shares no code with it.

usage: check-bound.py ETC_FILE OUT_DIR
The ETC file starts with a line "tasks machines". Exits 1 unless `certified_bound` is proven.
"""
import bisect, csv, gzip, itertools, json, math, os, sys

etc, out = sys.argv[1:]
with (gzip.open if etc.endswith(".gz") else open)(etc, "rt") as file:
    lines = [line.split("#")[0].split() for line in file]
header, *rows = [line for line in lines if line]
words = [word for row in rows for word in row]
tasks, machines = (int(word) if word.isdigit() else 0 for word in (header + ["0"])[:2])
if not words or len(words) != tasks * machines:
    sys.exit(f'{etc} must start with a line "tasks machines", and then have a time for each pair')
columns = [[float(word) for word in words[j::machines]] for j in range(machines)]
with open(os.path.join(out, "summary.json")) as file:
    bound = json.load(file)["certified_bound"]
limit = bound * (1 - 1e-9)  # Could a schedule end before the bound, by more than rounding?
thousandths = [round(t * 1000) for times in columns for t in times if t <= limit]
if [n / 1000 for n in thousandths] == [t for times in columns for t in times if t <= limit]:
    unit = math.gcd(*thousandths, 0) / 1000 or 1  # Every load is a multiple of this.
    limit = min(limit, math.floor(limit / unit) * unit * (1 + 1e-12))


def read_prices(name, count, kind):
    with open(os.path.join(out, name), newline="") as file:
        prices = [kind(row["bound_price"]) for row in csv.DictReader(file)]
    if len(prices) != count or not all(0 <= price < math.inf for price in prices):
        sys.exit(f"NOT proven: {name} must have {count} prices, none of them negative")
    return prices


def best_set_value(times, prices):
    """The most that one machine can collect within the limit: a knapsack."""
    items = [(t, p) for t, p in zip(times, prices) if t <= limit and p > 0]
    items.sort(key=lambda item: item[0] / item[1])
    time_of = [0, *itertools.accumulate(t for t, _ in items)]
    price_of = [0, *itertools.accumulate(p for _, p in items)]
    best, states = 0, [(0, 0)]
    for i, (time, price) in enumerate(items):
        both = states + [(t + time, p + price) for t, p in states if t + time <= limit]
        states, highest = [], -1
        for t, p in sorted(both):
            end = bisect.bisect(time_of, time_of[i + 1] + limit - t, i + 2) - 1
            filled = p + price_of[end] - price_of[i + 1]  # With the next items, while they fit.
            room = limit - t - time_of[end] + time_of[i + 1]
            best = max(best, filled)
            if p > highest and end < len(items) and filled + room * items[end][1] / items[end][0] > best:
                states.append((t, p))
            highest = max(highest, p)
    return best


if os.path.exists(os.path.join(out, "task-prices.csv")):
    prices = read_prices("task-prices.csv", tasks, int)
    collected = {times: best_set_value(times, prices) for times in set(map(tuple, columns))}
    proven = sum(collected[tuple(times)] for times in columns) < sum(prices)
else:
    prices = read_prices("machines.csv", machines, float)
    costs = ([p * t for p, t in zip(prices, row) if t <= limit] for row in zip(*columns))
    proven = sum(min(row, default=math.inf) for row in costs) > limit * sum(prices) or bound == 0
print(f"{'proven' if proven else 'NOT proven'}: no schedule is shorter than {bound}")
sys.exit(0 if proven else 1)
