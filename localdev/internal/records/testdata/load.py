"""Loads a CSV of decisions as docs/compare/records.md says to, and prints it as JSON."""

import json
import sys

import pandas as pd

TEXT = ["session", "name", "say", "note"]

frame = pd.read_csv(
    sys.argv[1],
    dtype=dict.fromkeys(TEXT, str),
    keep_default_na=False,
    na_values=[""],
    parse_dates=["at"],
)
for column in TEXT:
    frame[column] = frame[column].str.replace(r"(^|[;\t\r\n])'", r"\1", regex=True)
frame["args"] = frame["args"].fillna("{}").map(json.loads)

plain = pd.read_csv(sys.argv[1])
report = {
    "kinds": {name: dtype.kind for name, dtype in plain.dtypes.items()},
    "year": int(frame["at"].dt.year.min()),
    "worst_hand": int(plain["hand_net"].min()),
    "rows": frame[[*TEXT, "seq", "args"]].fillna("").to_dict("records"),
}
json.dump(report, sys.stdout)
