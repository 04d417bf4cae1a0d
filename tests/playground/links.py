"""Links that the Python and the browser tests share."""

import json
import re
from pathlib import Path

STORED = json.loads(Path(__file__).with_name("version1.json").read_text())
SCALED = json.loads(Path(__file__).with_name("version2.json").read_text("utf-8"))

PREPARED = sorted(
    {
        link
        for path in (Path(__file__).parents[2] / "chapters").glob("*.*")
        for link in re.findall(r"playground\.ipynb#([^)\s]*=[^)\s]*)\)", path.read_text("utf-8"))
    }
)

# Each damaged link, and a part of its message.
DAMAGED = {
    "data=xor": "does not say v=1",
    "v=3&data=xor": "does not say v=1",
    "v=2&data=xor": "cut short",
    "%%%": "does not say v=1",
    "v=1&data=cats": "data must be one of",
    "v=1&data=constructor": "data must be one of",
    "v=1&hidden=1000000": "hidden must be one of",
    "v=1&rate=": "rate must be one of",
    "v=1&rate=NaN": "rate must be one of",
    "v=1&rate=1&rate=3": "twice",
    "v=1&hiden=3": "no setting “hiden”",
    "v=1&__proto__=1": "no setting",
    "v=1&<img>=1": "no setting “<img>”",
    'v=1&loss=");print(1)': "loss must be one of",
    "v=1&data=xor&points=000": "both data and points",
    "v=1&points=": "cut short",
    "v=1&points=zzz007": "cut short",  # the right checksum, but a class that doesn't exist
    "v=1&points=" + "0" * 3006: "more than 1000 points",
    "v=1&x1=height": "no setting “x1”",
    "v=2&x1=&points=000": "a name must be",
    "v=2&class2=a%0Ab&points=000": "a name must be",
    f"v=2&label={'n' * 61}&points=000": "a name must be",
    "v=2&scale=0,1,0&points=000": "its scale",
    "v=2&scale=0,1,0,0&points=000": "its scale",
    "v=2&scale=0,1,0,1e999&points=000": "its scale",
    "v=2&scale=0,1,1e20,1&points=000": "its scale",
    "v=2&scale=0,1,,1&points=000": "its scale",
    SCALED["link"].replace("split=48", "split=4"): "its split",
    SCALED["link"].replace("split=48", "split=4g"): "its split",
    SCALED["link"].replace("split=48", "split=88"): "its split",  # all of class 0
    STORED["link"][:-1]: "cut short",
    STORED["link"][:-3]: "cut short",
    STORED["link"].replace("points=000", "points=001"): "altered",
}
