"""The regulation's figures. A pair is the men's and then the women's."""

FLOOR = BASE = (2000, 1800)  # 2(3), 5(2)6
MAY_GO_INACTIVE = (2300, 2100)  # 2(2)
INACTIVE_YEARS, REMOVED_YEARS = 2, 4  # 2(1), 2(2)
RATED_OPPONENTS, FIRST_GAMES, POOL_YEARS = 3, 9, 2  # 2(5)
LOW_K, LOW_K_ABOVE, RESTORED_K = 10, (2400, 2200), 15  # 5(2)2
