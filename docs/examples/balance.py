"""Draw how crawl's life and monsters move the traveller's chance."""

from dicegames import crawl, sweep

result = sweep(crawl, {"life": range(2, 7), "monsters": range(2, 7)})
result.plot().savefig("balance.png")
