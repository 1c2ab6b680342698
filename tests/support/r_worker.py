"""A process that runs R through rpy2. It never imports Python's torch, whose LibTorch differs.

It reads JSON lines `[function, arguments]` and answers each with a JSON line. It needs no
package but rpy2, so any interpreter that has that can run it.
"""

import json
import os
import sys


def to_python(value):
    from rpy2 import rinterface

    if isinstance(value, rinterface.NULLType):
        return None
    if not isinstance(value, rinterface.ListSexpVector):
        return list(value)
    items = [to_python(item) for item in value]
    is_named = not isinstance(value.names, rinterface.NULLType)
    return dict(zip(value.names, items)) if is_named else items


def main():
    # R prints to standard output, so the answers get a descriptor of their own.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    from rpy2 import rinterface

    rinterface.initr()
    for line in sys.stdin:
        function, arguments = json.loads(line)
        try:
            answer = {"value": to_python(rinterface.evalr(function)(*arguments))}
        except rinterface.embedded.RRuntimeError as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
