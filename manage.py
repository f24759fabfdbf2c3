#!/usr/bin/env python
from ratings_office.cli import main

if __name__ == "__main__":
    main()
