import os
import sys

if __name__ == "__main__":
    # `python -m` puts the working directory first, where a repository's numpy.py would be run.
    sys.path[:] = [entry for entry in sys.path if entry not in ("", os.getcwd())]

    from rehint.cli.main import main

    main()
